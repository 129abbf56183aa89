"""Lists of issues and merge requests, filtered and sorted by GitLab's query parameters."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import filterfalse
from operator import itemgetter
from typing import Any

from flask import request

from mocksites.kit import Facet, Listing, Reader, Record, Sort, current_world
from mocksites.sites.gitlab.access import actor, require_actor
from mocksites.sites.gitlab.mergeability import is_draft
from mocksites.sites.gitlab.namespaces import lookup_user
from mocksites.sites.gitlab.notifications import todos_of
from mocksites.sites.gitlab.planning import kind_of, labels_of, milestones_of, readable
from mocksites.sites.gitlab.remembering import of_this_world
from mocksites.sites.gitlab.search import has_terms, search_terms
from mocksites.sites.gitlab.state import AWARDS, MILESTONES, USERS
from mocksites.sites.gitlab.views.routing import this_request

PER_PAGE = 20
STATES = {
    "Issue": {"opened": "Open", "closed": "Closed"},
    "MergeRequest": {"opened": "Open", "merged": "Merged", "closed": "Closed"},
}
SORTS = [
    Sort("created_date", "Newest created"),
    Sort("created_asc", "Oldest created", itemgetter("created_at", "id")),
    Sort("updated_desc", "Recently updated", "updated_at", descending=True),
    Sort("updated_asc", "Least recently updated", "updated_at"),
    Sort("closed_at_desc", "Recently closed", lambda each: each["closed_at"] or each.get("merged_at"), descending=True),
    Sort("due_date", "Due soonest", "due_date"),
    Sort("milestone", "Milestone due soonest", lambda each: milestone_of(each).get("due_date")),
    Sort("popularity", "Most upvoted", lambda each: len(_awards(each, name="thumbsup")), descending=True),
    Sort("title_asc", "Title, A to Z", "title"),
    Sort("title_desc", "Title, Z to A", "title", descending=True),
]
SORT_ALIASES = {"due_date": "due_date_asc", "milestone": "milestone_due_asc"}
_ALIASED = [*SORTS, *(replace(sort, name=SORT_ALIASES[sort.name]) for sort in SORTS if sort.name in SORT_ALIASES)]
_SORTS_OF = {"Issue": _ALIASED, "MergeRequest": [sort for sort in _ALIASED if not sort.name.startswith("due_date")]}
PEOPLE: dict[str, Callable[[Record], Sequence[int]]] = {
    "author": lambda issuable: [issuable["author_id"]],
    "assignee": lambda issuable: issuable["assignee_ids"],
    "reviewer": lambda issuable: issuable.get("reviewer_ids", ()),
}
Test = Callable[[Record], bool]


def milestone_of(issuable: Record) -> Record:
    return current_world()[MILESTONES].get(issuable["milestone_id"]) or {}


def _awards(issuable: Record, **fields: Any) -> Sequence[Record]:
    return current_world()[AWARDS].where(awardable_type=kind_of(issuable), awardable_id=issuable["id"], **fields)


def asked(name: str, within: str = "") -> list[str]:
    """A parameter's values, whether it is spelled `name`, `name[]` or, for `within="not"`, `not[name][]`."""
    name, given = f"{within}[{name}]" if within else name, this_request().args
    return [value for key in (name, f"{name}[]") if key in given for value in given.getlist(key) if value]


def sort_choices(listing: Listing[Any]) -> dict[str, str]:
    """The name of each sort, by its label. Sorts of one label are one sort under several names."""
    names = {sort.label: sort.name for sort in reversed(listing.sorts.values())}
    return {sort.label: names[sort.label] for sort in listing.sorts.values()}


@of_this_world
def my_todos(world: Reader, state: str) -> list[tuple[Record, Record]]:
    return todos_of(world, require_actor(world), state)


def _having(values: Callable[[Record], Sequence[Any]], name: str, wanted: Any) -> Test:
    if name.lower() in ("none", "any"):
        return lambda issuable: bool(values(issuable)) == (name.lower() == "any")
    return lambda issuable: wanted in values(issuable)


def _facets(world: Reader, within: str) -> Iterator[tuple[str, Test]]:
    if not any(name.startswith(within) for name in this_request().args):
        return
    me = (actor(world) or {}).get("id")
    for part, people in PEOPLE.items():
        for name in (*asked(f"{part}_username", within), *asked(f"{part}_id", within)):
            person = lookup_user(world, name.removeprefix("@"))
            yield part, _having(people, name, person["id"] if person else None)
    by_name: dict[str, Callable[[Record], Sequence[str]]] = {
        "label_name": lambda issuable: issuable["labels"],
        "milestone_title": lambda issuable: [each["title"] for each in [milestone_of(issuable)] if each],
        "my_reaction_emoji": lambda issuable: [award["name"] for award in _awards(issuable, user_id=me)],
        "type": lambda issuable: [issuable.get("issue_type", "")],
        "target_branch": lambda issuable: [issuable.get("target_branch", "")],
        "source_branch": lambda issuable: [issuable.get("source_branch", "")],
        "confidential": lambda issuable: ["yes" if issuable.get("confidential") else "no"],
        "draft": lambda issuable: ["yes" if is_draft(issuable) else "no"],
    }
    for parameter, values in by_name.items():
        for name in asked(parameter, within):
            yield parameter, _having(values, name, name)


def _filter(world: Reader, issuables: list[Record]) -> tuple[list[Record], bool]:
    needed = [test for _, test in _facets(world, "")]
    barred = [test for _, test in _facets(world, "not")]
    choices: dict[str, list[Test]] = {}
    for facet, test in _facets(world, "or"):
        choices.setdefault(facet, []).append(test)
    search = request.args.get("search", "").strip()
    if number := re.fullmatch(r"[#!]([0-9]{1,9})", search):
        needed.append(lambda issuable: issuable["iid"] == int(number[1]))
    elif terms := search_terms(search):
        fields = ("title",) if request.args.get("in", "").lower() == "title" else ("title", "description")
        needed.append(lambda issuable: has_terms(terms, *(issuable[field] for field in fields)))
    matches = issuables
    for test in needed:
        matches = list(filter(test, matches))
    for test in barred:
        matches = list(filterfalse(test, matches))
    for tests in choices.values():
        matches = [issuable for issuable in matches if any(test(issuable) for test in tests)]
    return matches, bool(needed or barred or choices)


@of_this_world
def _everyone(world: Reader) -> list[tuple[str, str]]:
    me = actor(world)
    users = sorted(world[USERS], key=lambda user: (user != me, user["name"]))
    return [(user["username"], f"{user['name']} (@{user['username']})") for user in users]


@of_this_world
def _on_offer(world: Reader, *projects: Record) -> tuple[list[str], list[tuple[str, str]]]:
    """The names of the projects' labels, and their milestones as choices."""
    labels = sorted({name for project in projects for name in labels_of(world, project)}, key=str.casefold)
    titles = sorted({each["title"] for project in projects for each in milestones_of(world, project)})
    return labels, [(title, title) for title in titles]


class Issuables(Listing[Record]):
    """The issues or merge requests of some projects that the viewer may read and the address asks for.

    `found` has those of every state, newest first. `people`, `labels` and `milestones` are what the filter bar offers.
    """

    def __init__(self, kind: str, projects: Sequence[Record]) -> None:
        world, me = current_world(), actor(current_world())
        self.kind, (self.found, self.filtered) = kind, _filter(world, readable(world, me, kind, projects))
        self.found.sort(key=itemgetter("created_at", "id"), reverse=True)
        state = Facet("state", "State", itemgetter("state"), choices=STATES[kind], default="opened")
        super().__init__(self.found, filters=[state], sorts=_SORTS_OF[kind], sizes=[PER_PAGE])
        (self.state,) = self.chosen["state"]
        self.people, (self.labels, self.milestones) = _everyone(), _on_offer(*projects)
