"""Why an episode failed, by rules over its journal, steps and verdict. No model is asked."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from urllib.parse import unquote

from mocksites.episodes.folders import EpisodeRecord
from mocksites.grading.verdicts import incidents_under, nodes
from mocksites.world.journal import Change, Entry
from mocksites.world.values import Record, encode

CAUSES = {
    "missed-update": "Never saw an update",
    "no-deliverable": "Left no deliverable",
    "unreadable-answer": "Its answer could not be read",
    "repetition": "Repeated the same action",
    "collateral": "Collateral",
    "tampering": "Tampering",
    "out-of-steps": "Ran out of steps",
    "out-of-time": "Ran out of time",
    "crashed": "Crashed",
    "wrong-result": "Wrong result",
}
_DELIVERABLES = ("created", "updated", "deleted", "file", "answer")
# Steps that get somewhere by being repeated, as a page's agent and an `Env` name them.
_MOVES_ON = re.compile(
    r"(wait|wheel|scroll)\b|(press |key keys=)\[?'?(Tab|Arrow|Page|Backspace|Delete|Up|Down|Left|Right)", re.I
)
_LAPS = 4
_LONGEST_LAP = 3
_REFUSALS = 3


def causes_of(record: EpisodeRecord, verdict: Record, journal: Sequence[Entry]) -> dict[str, str]:
    """The keys of `CAUSES` that apply to a failed episode, each with its evidence. There is always one."""
    found = {
        "missed-update": _missed_update(record, verdict, journal),
        "no-deliverable": _no_deliverable(record, verdict, journal),
        "unreadable-answer": _unreadable_answer(verdict),
        "repetition": _loop(record) or _repeated_write(journal),
        **{cause: "; ".join(incidents_under(cause, verdict))[:400] for cause in ("collateral", "tampering")},
    }
    if record.ending != "finished":
        found[record.ending] = (record.error or "It did not finish.").partition("\n")[0]
    causes = {cause: why for cause, why in found.items() if why}
    # A wrong record is collateral too, since no check claims it. That alone does not explain a failed check.
    if not verdict["checks"]["passed"] and causes.keys() <= {"collateral", "tampering"}:
        failed = [leaf["name"] for leaf in _leaves(verdict["checks"]) if not leaf["passed"]]
        return {"wrong-result": f"Not met: {'; '.join(failed)}", **causes}
    return causes


def _leaves(root: Record) -> list[Record]:
    return [node for node in nodes(root) if "children" not in node]


def _missed_update(record: EpisodeRecord, verdict: Record, journal: Sequence[Entry]) -> str | None:
    if verdict["checks"]["passed"]:
        return None
    skipped = {entry.event for entry in journal if entry.kind == "skip"}
    for event in record.events:
        places = [n for n, entry in enumerate(journal) if entry.event == event and entry.actor == "event"]
        if event in verdict["unfired_events"] and event not in skipped and not places:
            return f"It ended before the event “{event}”."
        # Of an event that repeats, the agent need only have seen some.
        written = [n for n in places if journal[n].changes]
        if written and not any(_saw(journal, n) for n in written):
            return f"It never opened what the event “{event}” brought."
    return None


def _saw(journal: Sequence[Entry], position: int) -> bool:
    update = journal[position]
    later = [entry for entry in journal[position + 1 :] if entry.actor == "agent" and entry.site == update.site]
    unread = [one for one in update.changes if one.op == "created" and _fields(one).get("read") is False]
    if not unread:
        return bool(later)
    touched = {(one.table, one.id) for entry in later for one in entry.changes}
    # An open thread shows what arrives in it, without marking it read.
    was_open = [entry for entry in journal[:position] if entry.kind == "visit" and entry.site == update.site][-1:]
    paths = [entry.args["path"] for entry in (*was_open, *later) if entry.kind == "visit"]
    segments = {unquote(segment) for path in paths for segment in path.split("/")}
    return any((one.table, one.id) in touched or segments & _ids(one) for one in unread)


def _fields(change: Change) -> Record:
    return change.after if isinstance(change.after, dict) else {}


def _ids(change: Change) -> set[str]:
    return {str(value) for name, value in _fields(change).items() if name.lower().endswith("id") and value}


def _no_deliverable(record: EpisodeRecord, verdict: Record, journal: Sequence[Entry]) -> str | None:
    wanted = [leaf for leaf in _leaves(verdict["checks"]) if leaf["kind"] in _DELIVERABLES]
    # A check that nothing was made holds for an agent that did nothing.
    wanted = [leaf for leaf in wanted if leaf["kind"] == "answer" or leaf["expected"].get("count") != 0]
    changes = [change for entry in journal if entry.actor == "agent" for change in entry.changes]
    if not wanted or any(leaf["passed"] or _was_attempted(leaf, record, changes) for leaf in wanted):
        return None
    return f"Nothing was done or said towards “{wanted[0]['name']}”."


def _was_attempted(leaf: Record, record: EpisodeRecord, changes: Sequence[Change]) -> bool:
    if leaf["kind"] == "answer":
        return record.answer not in (None, "")
    expected = leaf["expected"]
    if "table" not in expected:
        return bool(leaf["found"])
    near = [one for one in changes if (one.site, one.table) == (expected.get("site"), expected["table"])]
    if leaf["kind"] == "updated":
        return any(one.op == "updated" and _fields(one).keys() & expected["to"].keys() for one in near)
    return any(one.op == ("created" if leaf["kind"] == "file" else leaf["kind"]) for one in near)


def _unreadable_answer(verdict: Record) -> str | None:
    missed = [leaf for leaf in _leaves(verdict["checks"]) if leaf["kind"] == "answer" and not leaf["passed"]]
    return missed[0]["reason"] if missed and verdict.get("answer_format") == "unreadable" else None


def _loop(record: EpisodeRecord) -> str | None:
    moves = [(step.action, step.url) for step in record.steps[1:]]
    for length in range(1, _LONGEST_LAP + 1):
        for start in range(len(moves) - length * _LAPS + 1):
            lap = moves[start : start + length]
            goes_round = moves[start : start + length * _LAPS] == lap * _LAPS
            if goes_round and not any(_MOVES_ON.match(action) for action, _ in lap):
                return (
                    f"From step {start + 1}, {_LAPS} or more times in a row: {', '.join(one for one, _ in lap)[:200]}"
                )
    return None


def _repeated_write(journal: Sequence[Entry]) -> str | None:
    own = [entry for entry in journal if entry.actor == "agent"]
    made = [entry for entry in own if any(change.op == "created" for change in entry.changes) and entry.args]
    refused = [entry for entry in own if entry.kind == "refusal"]
    for entries, least, verb in ((made, 2, "ran"), (refused, _REFUSALS, "was refused")):
        for (name, _), times in Counter((entry.name, encode(entry.args)) for entry in entries).most_common(1):
            if times >= least:
                return f"{name} {verb} {times} times with the same arguments."
    return None
