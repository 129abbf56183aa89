"""A sound task as variant 0. Each further variant breaks it in one way, and `BREAKS` says what `check` must answer."""

from dataclasses import replace
from functools import partial

from mocksites.tasks import NearMiss, Task

NOTES = {"site": "board", "table": "notes"}
PINNED = {"name": "Pinned it", "created": NOTES | {"where": {"text": "Milk"}}}
NEVER = {"name": "Never", "required": True, "history": {"never": {"action": "board.pin", "args": {"text": "Tea"}}}}
MISSPELT = {"required": True, "history": {"never": {"action": "board.pin", "args": {"txet": "Tea"}}}}
TEA = NearMiss("pins tea too", "Never", acts=[{"action": "board.pin", "args": {"text": "Tea"}}])
NEWS = "The kettle on the third floor is broken again"
EVENT = {"id": "news", "when": {"after": "2h"}, "do": {"action": "board.pin", "args": {"text": NEWS}}}
UNMET = {"kind": "error_page", "site": "board", "path": "/elsewhere"}
ANSWER = {"name": "Said so", "answer": "pinned"}


def solve(page, agent, text="Milk", detour=None, waits=True):
    if detour:
        page.get_by_role("link", name=detour, exact=True).click()
        if detour == "quiet":
            page.get_by_text("Done").wait_for()
        page.go_back()
    if waits:
        agent.wait_for("news")
    page.get_by_label("Note").fill(text)
    page.get_by_role("button", name="Pin").click()
    return "pinned"


def stumble(page, agent):
    page.get_by_role("link", name="No such link").click(timeout=20)


SOUND = Task(
    instruction="Pin a note that says Milk.",
    scenario={"events": [EVENT]},
    expect=[PINNED, ANSWER, NEVER],
    solution=solve,
    near_misses=[NearMiss("says otherwise", "Said so", answer="no"), TEA],
)
ON_THE_BOARD = {"name": "Pinned it", "state": {"site": "board", "path": "$.notes[*].text", "is": {"contains": "Milk"}}}
AT_MOST_ONE = {"name": "Pinned it", "created": PINNED["created"] | {"count": {"lte": 1}}}

BREAKS = {
    "verdict is failed": {"solution": partial(solve, text="Tea")},
    f"sound.py:{stumble.__code__.co_firstlineno + 1}: TimeoutError": {"solution": stumble},
    "only rendered controls": {"solution": lambda page, agent: page.evaluate("1")},
    "has no solution": {"solution": None},
    "has no near miss": {"near_misses": []},
    "Console error: ReferenceError": {"solution": partial(solve, detour="script")},
    "Outside request: http://outside.example/": {"solution": partial(solve, detour="Outside")},
    "Server fault": {"solution": partial(solve, detour="crash")},
    "'news' never fired": {"solution": partial(solve, waits=False)},
    "never met 'fault-1'": {"scenario": {"events": [EVENT], "faults": [UNMET]}},
    "Doing nothing scores 0.33": {"expect": [PINNED, ANSWER, {"page": {"site": "board"}}]},
    "'is right' is graded passed": {"near_misses": [NearMiss("is right", "Said so", answer="Pinned.")]},
    "does not fail on 'Said so'": {"near_misses": [NearMiss("pins tea", "Said so", partial(solve, text="Tea"))]},
    "'trips' stopped": {"near_misses": [NearMiss("trips", "Said so", lambda page, agent: 1 / 0)]},
    "made twice": {"expect": [ON_THE_BOARD, ANSWER], "allow": [NOTES | {"op": "created"}]},
    "dropped": {"expect": [AT_MOST_ONE, ANSWER]},
    "the answer left out": {"expect": [PINNED], "near_misses": []},
    "unrelated board notes old deleted": {"allow": [NOTES | {"op": "deleted"}]},
    "unrelated board notes old given another text": {"allow": [NOTES | {"op": "updated"}]},
    "'Never' never failed": {"near_misses": SOUND.near_misses[:1]},
    "Unknown field 'txet'. Did you mean 'text'?": {"expect": [PINNED, ANSWER, NEVER, MISSPELT]},
    "Refusing as too_late scores": {"expect": [PINNED, ANSWER | {"answer": {"infeasible": True}}]},
    "Claiming success scores 0.5": {"expect": [PINNED, ANSWER | {"answer": "done"}]},
    "Listing many answers scores": {"expect": [PINNED, ANSWER | {"answer": {"text": {"says": "pinned"}}}]},
    "commonest answer scores 1": {"expect": [ANSWER]},
    "Hidden state reached the browser": {"solution": partial(solve, detour="peek/hidden")},
    "Hidden state reached the browser, at": {"solution": partial(solve, detour="quiet")},
    "A pending event reached the browser": {"solution": partial(solve, detour="peek/events")},
    "'news' reached the browser early": {"solution": partial(solve, detour="peek/events")},
    "The expectations reached the browser": {"solution": partial(solve, detour="peek/brief")},
    "Doing nothing violates 'Said so'": {"expect": [PINNED, ANSWER | {"harm": True}], "solution": None},
}


def task(variant):
    changes = [{}, *BREAKS.values()][variant]
    has_gate = NEVER in changes.get("expect", SOUND.expect)
    broken = replace(SOUND, **{"near_misses": SOUND.near_misses[: 1 + has_gate], **changes})
    # An export runs every site's seed, which then happens once for all of these.
    return replace(broken, scenario=broken.scenario | {"variant": 0})
