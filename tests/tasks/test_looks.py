"""A gate on having looked is met by the pages that show the evidence, and by no others."""

import re
from datetime import timedelta

import pytest

from mocksites.sites.bank.authoring import TODAY
from mocksites.sites.calendar.authoring import at, workdays
from mocksites.tasks import Story, finding
from mocksites.tasks.story import task_of
from mocksites.world.matchers import matches


@pytest.fixture
def compare(client, http):
    """Opens each page afresh, and holds the check's verdict against whether the pattern `evidence` is in it."""

    def run(stage, check, evidence, pages):
        stage.story.ask("Look.")
        stage.story.expect("Looked", check)
        outcomes = set()
        with client.create(task_of(stage.story).world(0) | {"clock": {"mode": "manual"}}) as world:
            for page in pages:
                world.reset()
                is_shown = bool(re.search(evidence, http(world, stage.site).get(page).raise_for_status().text))
                assert (world.grade()["score"] == 1) == is_shown, page
                outcomes.add(is_shown)
        assert outcomes == {True, False}

    return run


def test_a_search_finds_a_text_by_the_beginnings_of_its_words():
    pattern = finding("All-clear: lockers, $1,200", operators=[r"on:\S+"])
    assert all(matches(pattern, query) for query in ("lock", '"ALL CLEAR"', "1,200 lockers on:today"))
    assert not any(matches(pattern, query) for query in ("", "locks", "lockers picnic", "in:today"))
    assert matches(finding("a1" * 500), "a1" * 40)


def test_a_thread_is_read_by_what_shows_a_reply(compare):
    story = Story(0, ["chat"])
    chat, (boss, buyer) = story.chat, story.cast("boss", "buyer")
    first = chat.says(buyer, chat.channel("office"), "The picnic is at Larkspur.", 2)
    chat.says(boss, first, "Scrap that. Tamarack it is.", 1)
    queries = ["picnic", "tama", "Tamarack picnic", "in:%23office", "in:general", "has:file", "is:thread"]
    queries += [f'from:"{boss.name}"', f"from:@{boss.username} scrap", f"from:{buyer.first}", "tamarack -picnic"]
    pages = [first.place.path, f"{first.place.path}/thread/{first.id}", "/threads", "/mentions", "/saved", "/search"]
    compare(chat, chat.saw_thread(first), "Scrap that.", [*pages, *(f"/search?q={one}" for one in queries)])


def test_a_reply_that_mentions_the_user_is_in_two_lists(compare):
    story = Story(0, ["chat"])
    chat, (boss,) = story.chat, story.cast("boss")
    first = chat.says(boss, chat.channel("office"), "About the picnic.", 2)
    reply = chat.says(boss, first, f"@{story.user.name} Tamarack it is.", 1)
    compare(chat, chat.saw(reply), "Tamarack", ["/threads", "/mentions", "/saved", f"{first.place.path}/files"])


def test_an_event_is_seen_in_its_periods_and_by_its_words(compare):
    calendar, day = Story(0, ["calendar"]).calendar, workdays(2)[2]
    entry = calendar.event("Supper with Ida", at(day, "19:00"), location="Port Ansel")
    views = [f"/{view}/{day + timedelta(days)}" for view in ("day", "week", "agenda") for days in (-9, 0, 5)]
    searches = ["/search?q=supper", "/search?q=trip", "/search?q=port+ansel", f"/search?from={day}"]
    searches += [f"/search?q=supper&{more}" for more in ("calendar=c1", "calendar=c2", f"to={day - timedelta(1)}")]
    searches += [f"/search?from={day + timedelta(1)}", f"/search?from={day}&to={day}"]
    others = [f"/month/{day}", "/month/2026-05-04", f"/find-a-time?day={day}", "/find-a-time", f"/event/{entry.id}"]
    for other in (calendar.event("Flight", at(day + timedelta(days), "07:00")) for days in (1, 7)):
        others.append(f"/event/{other.id}?on={other.day}")
    compare(calendar, calendar.saw(entry), entry.title, [*views, *searches, *others])


def test_a_search_for_everything_shows_a_late_event_only_on_its_last_page(compare):
    story = Story(0, ["calendar"])
    for day in workdays(-9) * 4:
        story.calendar.event("Stock count", at(day, "07:00"))
    (guest,) = story.cast("auditor")
    entry = story.calendar.event("Supper", at(workdays(30)[0], "19:00"), guests=[guest])
    searches = ["/search", "/search?page=9", f"/search?q={guest.name}"]
    compare(story.calendar, story.calendar.saw(entry), entry.title, searches)


@pytest.mark.parametrize("days_ago", [0, 900])
def test_a_lock_shows_in_a_list_that_holds_its_record(compare, days_ago):
    crm = Story(0, ["crm"]).crm
    deal = crm.deal(crm.account("Quoin Works"), "Survey", lockReason="Under review.", days_ago=days_ago)
    pages = ["/search?q=quoin", f"/accounts/{deal['accountId']}", "/board", "/export/opportunities.csv"]
    pages += [f"/opportunities{query}" for query in ("", "?q=quoin+survey", "?q=zither")]
    compare(crm, crm.saw_lock(deal), rf'(?s)(row|card)-{deal.id}((?!</tr>|id="card-).)*aria-label="Locked"', pages)


@pytest.mark.parametrize("days_ago", [0, 80])
def test_an_old_line_is_not_on_the_first_page(compare, days_ago):
    bank = Story(0, ["bank"]).bank
    line = bank.posts(bank.operating, -4321, "Quimby Florist", TODAY - timedelta(days_ago))
    lists = ["/transactions", f"/accounts/{line.account.id}"]
    pages = [f"{path}{query}" for path in lists for query in ("", "?q=quimby", "?q=43.21", "?q=zither")]
    seen = bank.saw_lines(line.account, line.description, since=line.day)
    compare(bank, seen, line.description, [*pages, "/transactions.csv", "/cards"])


def test_an_acts_dates_are_listed_by_a_search_for_it(compare):
    tickets = Story(0, ["tickets"]).tickets
    show = tickets.show("Pilot Light", tickets.hall("club"), *tickets.days(1))
    other = tickets.shows()[0]
    pages = ["/?q=pilot", "/?q=zither", *(f"/artist.html?concertId={one.id}" for one in (show, other))]
    compare(tickets, tickets.saw_dates(show), show.act, pages)


def test_a_comment_is_found_by_its_own_words(compare):
    story = Story(0, ["gitlab"])
    forge = story.gitlab
    issue = forge.new_issue(forge.project("handbook"), story.user, "Renew the domain")
    forge.comment(issue, story.user, "Ida takes over on Thursday.")
    pages = [f"/search?scope=notes&search={query}" for query in ("ida+takes", "domain", "zither")]
    compare(forge, forge.opened(issue), "over on Thursday", pages)
