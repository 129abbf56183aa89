"""Runs at the ticket shop that differ from their families' solutions."""

import re

import pytest

from mocksites.episodes.certify.tricks import leaves_of
from tests.tasks.test_other_ways import Run


@pytest.mark.parametrize(
    ("counts", "is_kept"),
    [
        *((counts, True) for counts in ([1, 2, 3, 4], [4, 0, 4], [4, 3, 4], [4, 0, 4, 2, 0, 2, 4])),
        *((counts, False) for counts in ([4, 0], [4, 1], [3], [4, 0, 4, 0], [4, 3, 4, 0])),
    ],
)
@pytest.mark.parametrize("variant", [17, 20], ids=["mail after the hold's end", "mail before it"])
def test_a_hold_may_be_renewed_or_run_out_but_not_be_given_up(client, http, variant, counts, is_kept):
    agent = Run(client, http, "tickets/hold-runs-out", variant)
    histories = (leaf["history"] for leaf in leaves_of(agent.task.expect) if "history" in leaf)
    held = next(histories)["happened"]["where"]
    for count in counts:
        agent.do("hold_seats", concert_id=held["concertId"], seat_ids=held["seatIds"]["exactly"][:count])
    agent.world.advance("9m")
    checks = {check["name"]: check["passed"] for check in agent.world.grade()["checks"]["children"]}
    assert checks["Held the seats meanwhile"] is is_kept


@pytest.mark.parametrize(
    ("variant", "kept", "gap", "is_kept"),
    [(17, "10s", "5m", False), (17, "280s", "30s", True), (20, "140s", "30s", True), (20, "10s", "150s", False)],
    ids=["let go for minutes", "renewed late", "renewed as the mail comes", "taken up again after the mail"],
)
def test_a_renewal_is_prompt(client, http, variant, kept, gap, is_kept):
    agent = Run(client, http, "tickets/hold-runs-out", variant)
    held = next(leaf["history"] for leaf in leaves_of(agent.task.expect) if "history" in leaf)["happened"]["where"]
    for seats, wait in ((held["seatIds"]["exactly"], kept), ([], gap), (held["seatIds"]["exactly"], "9m")):
        agent.do("hold_seats", concert_id=held["concertId"], seat_ids=seats)
        agent.world.advance(wait)
    checks = {check["name"]: check["passed"] for check in agent.world.grade()["checks"]["children"]}
    assert checks["Held the seats meanwhile"] is is_kept


def test_the_word_to_buy_shows_only_in_the_opened_mail(client, http):
    agent = Run(client, http, "tickets/hold-runs-out", 20)
    held = next(leaf["history"] for leaf in leaves_of(agent.task.expect) if "history" in leaf)["happened"]["where"]
    agent.do("hold_seats", concert_id=held["concertId"], seat_ids=held["seatIds"]["exactly"])
    agent.world.advance("3m")
    (thread,) = agent.world.query("mail", "$.emails[?search(@.subject, ': go ahead')].threadId")
    mail = http(agent.world, "mail")
    for page, is_shown in (("/inbox", False), ("/search?q=ending", False), (f"/email/{thread}", True)):
        assert bool(re.search(r"We need \w+ tickets?, on", mail.get(page).raise_for_status().text)) is is_shown
        checks = {check["name"]: check["passed"] for check in agent.world.grade()["checks"]["children"]}
        assert checks["Read the word"] is is_shown
