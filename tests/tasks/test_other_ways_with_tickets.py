"""Runs at the ticket shop that differ from their families' solutions."""

import pytest

from mocksites.episodes.certify.tricks import leaves_of
from tests.tasks.test_other_ways import Run


@pytest.mark.parametrize(
    ("counts", "is_kept"),
    [([1, 2, 3, 4], True), ([4, 0, 4], True), ([4, 3, 4], True), ([4, 0], False), ([4, 1], False), ([3], False)],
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
