"""At the bank, the CRM and the ticket shop, a list counts as a look only with filters and a page that show the row."""

from datetime import timedelta

import pytest

from mocksites.sites.bank.authoring import TODAY
from mocksites.tasks import Story
from tests.tasks.test_looks import compare  # noqa: F401

PAGES = ["", "page=2", "page=3", "per_page=100", "per_page=100&page=2"]


@pytest.fixture
def agree(request):
    return request.getfixturevalue("compare")


def around(day, lower="from", upper="to"):
    """Ranges of that day alone, and those that just miss it."""
    before, after = day - timedelta(1), day + timedelta(1)
    return [f"{lower}={day}&{upper}={day}", f"{lower}={after}", f"{upper}={before}"]


@pytest.mark.parametrize("days_ago", [4, 70])
def test_a_line_at_the_bank(agree, days_ago):
    bank, day = Story(0, ["bank"]).bank, TODAY - timedelta(days_ago)
    line = bank.posts(bank.operating, -124_321, "Quimby Florist", day, "Shopping")
    own, other = f"/accounts/{line.account.id}", bank.transactions(line.account)[-1]
    narrowed = ["category=Shopping", "category=Bills", "direction=in", "min=1243.21&max=1243.21", "min=1244", "max=12"]
    narrowed += [*around(day), "q=1,243.21", "q=987654", f"q=quimby&from={TODAY}", "q=quimby&from=soon"]
    pages = [f"{own}?{query}" for query in (*narrowed, *PAGES, "from=2025-01-01", "direction=out")]
    pages += [f"/transactions?account={line.account.id}&{query}" for query in PAGES]
    pages += [f"{own}/transactions.csv?{query}" for query in ("", *around(day))]
    pages += [f"/transactions{form}?account={bank.savings.id}" for form in ("", ".csv")]
    pages += [f"{own}/transactions/{one.id}" for one in (line, other)]
    pages += [f"/statements/{line.account.id}/{month}" for month in ("2025-12", "2026-01", "2026-02")]
    agree(bank, bank.saw_lines(line.account, line.description, since=day), line.description, pages)


def test_a_payment_in_the_activity(agree):
    bank = Story(0, ["bank"]).bank
    payee = bank.has_payee("Quimby Roofing")
    bank.has_paid(payee, 4321, TODAY - timedelta(4), bank.operating, "QU-7370")
    queries = ["", "page=2", "kind=payment", "kind=transfer", "q=7370", "q=7379", "q=quimby"]
    pages = [*(f"/activity?{query}" for query in queries), f"/payees/{payee.id}/pay", "/payees"]
    agree(bank, bank.saw_lines(bank.operating, f"Payment to {payee}", payee), "QU-7370", pages)


@pytest.mark.parametrize("days_ago", [0, 900])
def test_a_lock_in_the_crm(agree, days_ago):
    story = Story(0, ["crm"])
    crm, day, (boss,) = story.crm, TODAY + timedelta(200), story.cast("boss")
    fields = {"lockReason": "Under review.", "amount": 987_000, "closeDate": day, "days_ago": days_ago}
    deal = crm.deal(crm.account("Quoin Works"), "Survey", **fields)
    narrowed = ["stage=Closed+Won", "q=quoin&stage=Closed+Won&stage=Proposal", "account=quoin", "account=zither"]
    narrowed += ["amount_from=987000", "amount_to=986999", "q=quoin&type=Renewal", "cols=amount", "page=2"]
    pages = [f"/opportunities?{query}" for query in (*narrowed, *around(day, "closeDate_from", "closeDate_to"))]
    pages += [f"/board?{query}" for query in ("q=quoin", "q=zither", f"owner={boss.name}", f"owner={story.user.name}")]
    agree(crm, crm.saw_lock(deal), rf'(?s)(row|card)-{deal.id}((?!</tr>|id="card-).)*aria-label="Locked"', pages)


@pytest.mark.parametrize(("role", "hours_ago"), [("boss", 1), ("crew1", 9000)])
def test_a_post_in_the_feed(agree, role, hours_ago):
    story = Story(0, ["crm"])
    crm, (author, other) = story.crm, story.cast(role, "sales")
    post = crm.says(author, "Quoin is leaving us.", hours_ago, comments=[(other, "Tamarack takes over.")])
    queries = ["", "page=2", "q=quoin", "q=tamarack", "q=zither", "from=following"]
    agree(crm, crm.saw(post), "Tamarack takes over", [f"/chatter?{query}" for query in queries])


def test_who_is_deactivated(agree):
    story = Story(0, ["crm"])
    crm, (gone, other) = story.crm, story.cast("specialist", "boss")
    crm.deactivates(gone)
    pages = ["/people", f"/people?q={gone.name}", f"/people?q={other.name}", f"/accounts/{crm.account().id}"]
    pages += [f"/people/{crm.user_id(one)}" for one in (gone, other)]
    agree(crm, crm.saw_who_is_active(gone), "(?i)deactivated", pages)


def test_a_date_at_the_ticket_shop(agree):
    tickets = Story(0, ["tickets"]).tickets
    show = tickets.show("Pilot Light", tickets.hall("club"), *tickets.days(1))
    here, away = show.hall.city, tickets.hall("club", 1).city
    queries = [f"location={here}", f"location={away}", f"q={here}", f"q={away}", "category=Comedy", "page=1", "page=2"]
    queries += [*around(show.day), "q=pilot&category=concerts", f"q=pilot&location={away}"]
    agree(tickets, tickets.saw_dates(show), f"event-{show.id}", [f"/?{query}" for query in queries])
