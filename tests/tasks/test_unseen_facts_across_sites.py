"""A fact with few possible values counts as learnt only from a page that shows it."""

import re

import pytest

from mocksites.sites.mail.messages import Message
from tests.tasks.test_looks_across_sites import guess, steps_of, unmet_gates
from tests.tasks.test_other_ways import CATALOGUE
from tests.tasks.test_other_ways_across_sites import start

pytestmark = pytest.mark.slow
# A family, its gate, a site, the pages that do not show the fact, and one that does.
LOOKS = [
    ("leave-balances", "Looked at all the leave", "calendar", ["/week/2026-02-16"], "/month/2026-02-02"),
    ("leaver", "Read the checklist", "gitlab", [], "/search?scope=wiki_blobs&search=Leavers"),
    ("make-up-session", "Looked at who was invited", "calendar", ["/week/2026-02-23"], "/calendars/export/c1"),
    ("new-starter", "Compared the keyboards", "shop", [], "/catalogsearch/result/?q=keyboard"),
    ("notice-periods", "Looked at the shutdown", "calendar", ["/week/2026-03-09"], "/search?q=shutdown"),
    ("org-chart", "Looked at who has which job", "crm", ["/search?q=Buyer"], "/search?q=Head of"),
    ("org-chart", "Looked at who has which job", "crm", ["/contacts?q=Buyer"], "/contacts"),
    ("outage-timeline", "Looked at when the call began", "calendar", ["/search?q=review"], "/week/2026-02-23"),
    ("pay-by-the-hour", "Looked at the lessons", "calendar", ["/week/2026-02-09"], "/agenda/2026-02-01"),
    ("talk-ratings", "Read who gave each talk", "calendar", ["/month/2026-02-02"], "/calendars/export/c1"),
    ("ticket-money", "Read who took which seat", "chat", ["/channel/random", "/threads"], "/search?q=seat"),
    ("visitor-list", "Read who is coming to each meeting", "calendar", ["/month/2026-03-02"], "/calendars/export/c1"),
    ("who-still-owes", "Read how the accounts pay", "crm", ["/accounts"], "/accounts?cols=phone&cols=description"),
    ("who-still-owes", "Looked at what left the account", "bank", ["/transactions?direction=in"], "/transactions"),
]


@pytest.mark.parametrize(("family", "gate", "name", "blind", "evidence"), LOOKS)
def test_a_gate_takes_only_a_page_that_shows_its_fact(client, http, family, gate, name, blind, evidence):
    agent, site = start(client, http, family, 0)
    for path in ("/", *blind):
        site(name).get(path).raise_for_status()
    assert gate in unmet_gates(agent)
    site(name).get(evidence).raise_for_status()
    assert gate not in unmet_gates(agent)


@pytest.mark.parametrize("variant", range(3))
def test_the_next_meeting_is_not_on_the_calendars_front_page(client, http, variant):
    agent, site = start(client, http, "sticky-notes", variant)
    group, calendar = re.search("“(.+?)”", agent.task.instruction)[1], site("calendar")
    due = guess(agent, "Guesses the day")[0]["due_date"]
    assert group not in calendar.get("/").text
    assert group in calendar.get("/week/2026-02-23").text
    assert agent.status() == "failed"
    assert group in calendar.get(f"/day/{due}").text
    assert agent.status() == "passed"


@pytest.mark.parametrize(("family", "fact"), [("outage-timeline", "Your line"), ("pay-by-the-hour", "You have just")])
def test_a_mail_that_must_be_opened_has_no_fact_in_its_preview(family, fact):
    (mail,) = (
        one for one in steps_of(CATALOGUE.families[f"cross/{family}"].build(0), "mail.deliver") if fact in one["body"]
    )
    assert fact not in Message("", mail).snippet
