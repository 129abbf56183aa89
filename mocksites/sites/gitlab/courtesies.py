"""What somebody working on the forge may do on the side."""

import re
from collections.abc import Iterator

from mocksites.kit import Act, Correction, Courtesy, Record, Work
from mocksites.sites.gitlab.planning import SIGILS, TABLES
from mocksites.sites.gitlab.repository_files import FILES
from mocksites.sites.gitlab.state import (
    AWARDS,
    BRANCHES,
    EVENTS,
    JOBS,
    MERGE_REQUESTS,
    NOTES,
    PIPELINES,
    SESSION,
    SUBSCRIPTIONS,
    SYSTEM_NOTES,
    TOKEN_SECRETS,
    TOKENS,
)

_TOKEN = "Up to two access tokens of one's own, such as one made in order to push"
Subject = tuple[str, int | str]


def _subjects(work: Work) -> Iterator[Subject]:
    """The issues, merge requests and commits that the work is about, named as notes name them.

    A comment alone moves an issue's `updated_at`, so the issues among `work.records` prove nothing.
    """
    for note in work.records.get(SYSTEM_NOTES.name, ()):
        if (note.get("event") or {}).get("kind") != "reference":
            yield note["noteable_type"], note["noteable_id"]
    for event in work.records.get(EVENTS.name, ()):
        if event["target_type"] in TABLES and event["action_name"] != "commented on":
            yield event["target_type"], event["target_id"]
    pipelines = (work.world[PIPELINES].get(job["pipeline_id"]) for job in work.records.get(JOBS.name, ()))
    for sha in {one["sha"]: None for one in (*work.records.get(BRANCHES.name, ()), *pipelines) if one}:
        yield from (("MergeRequest", one["id"]) for one in work.world[MERGE_REQUESTS].where(sha=sha, state="opened"))
        yield "Commit", sha


def _is_on_the_work(work: Work, before: Record | None, note: Record) -> bool:
    return (note["noteable_type"], note["noteable_id"]) in _subjects(work)


def _reports(work: Work, before: None, note: Record) -> bool:
    """On what the instruction names, unless the work has a comment of its own there, which this one may correct."""
    kind, key = note["noteable_type"], note["noteable_id"]
    if kind not in TABLES or (subject := work.world[TABLES[kind]].get(key)) is None:
        return False
    if any(_matter(one)[:2] == (kind, key) and one["id"] != note["id"] for one in work.claimed.get(NOTES.name, ())):
        return False
    is_named = subject["title"] in work.instruction or re.search(rf"{SIGILS[kind]}{subject['iid']}\b", work.instruction)
    return bool(is_named) and work.purport(note["body"]) in ("thanks", "report")


def _resolves(work: Work, before: Record, note: Record) -> bool:
    return note["resolved"] and _is_on_the_work(work, before, note)


def _is_own_token(work: Work, before: None, made: Record) -> bool:
    """`made` is a token or its secret, which have one id."""
    token = work.world[TOKENS].get(made["id"])
    return token is not None and token["user_id"] == work.world[SESSION].get().get("user_id")


def _logs_the_work(work: Work, before: Record, after: Record) -> bool:
    old, new = ([line for line in (one["text"] or "").splitlines() if line.strip()] for one in (before, after))
    remaining = iter(new)
    only_adds = 0 < len(new) - len(old) <= 5 and all(line in remaining for line in old)
    branches = {(one["project_id"], one["ref"]) for one in work.records.get(FILES.name, ())}
    return only_adds and (after["project_id"], after["ref"]) in branches


def _matter(note: Record) -> tuple[object, ...]:
    line = (note.get("position") or {}).get
    return note["noteable_type"], note["noteable_id"], line("new_path"), line("old_line"), line("new_line")


def _at_hand(work: Work) -> list[tuple[str, Record]]:
    """One issue or merge request of the work, with its kind, if there is any."""
    found = ((kind, work.world[TABLES[kind]].get(key)) for kind, key in _subjects(work) if kind in TABLES)
    return [(kind, one) for kind, one in found if one][:1]


def _comment(work: Work, act: Act) -> None:
    for kind, one in _at_hand(work):
        place = {"project_id": one["project_id"], "noteable_type": kind, "noteable_id": one["iid"]}
        act("gitlab.create_note", **place, body="I have seen to this.")


def _resolve(work: Work, act: Act) -> None:
    for kind, one in _at_hand(work):
        place = {"project_id": one["project_id"], "noteable_type": kind, "noteable_id": one["iid"]}
        notes = work.world[NOTES].where(noteable_type=kind, noteable_id=one["id"], resolved=False)
        for thread in [note["discussion_id"] for note in notes if note["type"]][:1]:
            act("gitlab.resolve_discussion", **place, discussion_id=thread)


def _react(work: Work, act: Act) -> None:
    for kind, one in _at_hand(work):
        act(
            "gitlab.award_emoji",
            project_id=one["project_id"],
            awardable_type=kind,
            awardable_id=one["iid"],
            name="eyes",
        )


def _subscribe(work: Work, act: Act) -> None:
    for kind, one in _at_hand(work):
        act("gitlab.subscribe", project_id=one["project_id"], target_type=kind, iid=one["iid"])


COURTESIES = (
    Courtesy(
        "comment",
        "Up to three comments on an issue, merge request or commit that the work changed, or whose jobs it ran",
        NOTES,
        fits=_is_on_the_work,
        max=3,
        example=_comment,
    ),
    Courtesy(
        "resolve",
        "Resolving threads there",
        NOTES,
        op="updated",
        fields=["resolved"],
        fits=_resolves,
        example=_resolve,
    ),
    Courtesy(
        "report",
        "One comment on an issue or merge request that the instruction names, with thanks or word of how the work went",
        NOTES,
        fits=_reports,
        max=1,
    ),
    Courtesy(
        "reaction",
        "Up to three emoji reactions, other than a thumb down",
        AWARDS,
        where={"name": {"not": "thumbsdown"}},
        max=3,
        example=_react,
    ),
    Courtesy(
        "subscription",
        "Subscribing to up to three issues, merge requests or labels",
        SUBSCRIPTIONS,
        where={"subscribed": True},
        max=3,
        example=_subscribe,
    ),
    Courtesy(
        "token",
        _TOKEN,
        TOKENS,
        fits=_is_own_token,
        max=2,
        example=lambda work, act: act("gitlab.create_access_token", name="For git", scopes=["write_repository"]),
    ),
    Courtesy("token", _TOKEN, TOKEN_SECRETS, fits=_is_own_token, max=2),
    Courtesy(
        "changelog",
        "Up to five lines added to `CHANGELOG.md`, on a branch where the work changed another file",
        FILES,
        op="updated",
        where={"path": "CHANGELOG.md"},
        fits=_logs_the_work,
    ),
    Correction(
        "correction",
        "Up to two further comments in the same place, or on the same line of a diff, the last of which stands",
        NOTES,
        matter=_matter,
        content=("body",),
    ),
)
