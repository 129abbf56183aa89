"""Finding what a user may read by the words in it, for the search page, the API and the filters of lists."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any

from mocksites.kit import Reader, Record, Rows, Table, decode_text
from mocksites.sites.gitlab.access import (
    actor,
    all_members,
    can,
    visible_groups,
    visible_projects,
)
from mocksites.sites.gitlab.git import history
from mocksites.sites.gitlab.namespaces import full_name, projects_in
from mocksites.sites.gitlab.planning import TABLES, milestones_of, notes_on, readable
from mocksites.sites.gitlab.repositories import open_repository, resolve
from mocksites.sites.gitlab.state import NOTES, USERS, WIKI_PAGES

LARGEST_SEARCHED_FILE = 1_000_000


def search_terms(text: str) -> list[str]:
    """Words, and phrases in double quotes."""
    return [(phrase or word).casefold() for phrase, word in re.findall(r'"([^"]+)"|(\S+)', text)]


def has_terms(terms: Sequence[str], *texts: str) -> bool:
    text = "\n".join(texts).casefold()
    return all(term in text for term in terms)


def project_matches(world: Reader, project: Record, terms: list[str]) -> bool:
    if not terms:
        return True
    return has_terms(terms, full_name(world, project), project["path_with_namespace"], project["description"])


def _folded(rows: Rows, fields: tuple[str, ...]) -> list[tuple[str, Record]]:
    return [("\n".join(row.get(field) or "" for field in fields).casefold(), row) for row in rows]


class Search:
    """One query, with a method for each scope. Each yields only what the viewer may read."""

    def __init__(self, world: Reader, text: str, within: Record | None) -> None:
        self.world, self.me, self.terms, self.within = world, actor(world), search_terms(text), within
        visible = visible_projects(world, self.me)
        inside = {each["id"] for each in (projects_in(world, within) if within else visible)}
        self.everywhere = [project for project in visible if project["id"] in inside]

    def _where(self, ability: str) -> list[Record]:
        return [project for project in self.everywhere if can(self.world, self.me, ability, project)]

    @cached_property
    def _readable(self) -> dict[str, list[Record]]:
        return {kind: readable(self.world, self.me, kind, self.everywhere) for kind in TABLES}

    def _having(self, table: Table, *fields: str) -> list[Record]:
        """The records whose `fields` hold every term, whoever may read them."""
        found = self.world[table].cached(_folded, fields)
        for term in self.terms:
            found = [pair for pair in found if term in pair[0]]
        return [record for _, record in found]

    def _issuables(self, kind: str) -> list[Record]:
        wanted = {each["id"] for each in self._having(TABLES[kind], "title", "description")}
        matches = [each for each in self._readable[kind] if each["id"] in wanted]
        return sorted(
            matches, key=lambda each: (has_terms(self.terms, each["title"]), each["created_at"]), reverse=True
        )

    def _lines(self, text: str) -> list[tuple[int, str]]:
        lines = enumerate(text.splitlines(), 1)
        return [(number, line[:300]) for number, line in lines if any(term in line.casefold() for term in self.terms)][
            :4
        ]

    def projects(self) -> list[Record]:
        matches = [project for project in self.everywhere if project_matches(self.world, project, self.terms)]
        return sorted(matches, key=lambda each: (not has_terms(self.terms, each["name"]), len(each["name"])))

    def groups(self) -> list[Record]:
        groups = visible_groups(self.world, self.me)
        return [each for each in groups if has_terms(self.terms, each["name"], each["full_path"])]

    def issues(self) -> list[Record]:
        return self._issuables("Issue")

    def merge_requests(self) -> list[Record]:
        return self._issuables("MergeRequest")

    def milestones(self) -> list[Record]:
        every = {each["id"]: each for project in self.everywhere for each in milestones_of(self.world, project)}
        return [each for each in every.values() if has_terms(self.terms, each["title"], each["description"])]

    def users(self) -> list[Record]:
        members = {member["user_id"] for member in all_members(self.world, self.within)} if self.within else None
        users = [user for user in self.world[USERS] if members is None or user["id"] in members]
        matches = [user for user in users if has_terms(self.terms, user["name"], f"@{user['username']}")]
        return sorted(matches, key=lambda user: user["name"])

    def notes(self) -> Iterator[Record]:
        matches = {note["id"]: note for note in self._having(NOTES, "body")}
        discussed = {(note["noteable_type"], note["noteable_id"]) for note in matches.values()}
        projects = {project["id"]: project for project in self.everywhere}
        for kind, issuables in self._readable.items():
            for issuable in (each for each in issuables if (kind, each["id"]) in discussed):
                for note in notes_on(self.world, self.me, projects[issuable["project_id"]], kind, issuable["id"]):
                    if note is matches.get(note["id"]):
                        yield {"note": note, "issuable": issuable, "lines": self._lines(note["body"])}

    def wiki_blobs(self) -> Iterator[Record]:
        for project in self._where("read_wiki"):
            for page in self.world[WIKI_PAGES].where(project_id=project["id"]):
                if has_terms(self.terms, page["title"], page["content"]):
                    yield {"project": project, "page": page, "lines": self._lines(page["content"])}

    def blobs(self) -> Iterator[Record]:
        for project in self._where("read_code"):
            repository, head = open_repository(self.world, project), resolve(self.world, project, None)
            for path, entry in repository.files(head.tree).items() if head else ():
                content = repository.content(entry)
                text = "" if b"\0" in content or len(content) > LARGEST_SEARCHED_FILE else decode_text(content)
                if has_terms(self.terms, path, text):
                    yield {"project": project, "path": path, "lines": self._lines(text)}

    def commits(self) -> Iterator[Record]:
        for project in self._where("read_code"):
            head = resolve(self.world, project, None)
            for commit in history.log(open_repository(self.world, project), head.sha) if head else ():
                if has_terms(self.terms, commit.message) or commit.sha.startswith(self.terms[0].ljust(7)):
                    yield {"project": project, "commit": commit}


SCOPES: dict[str, tuple[str, Callable[[Search], Any]]] = {
    "projects": ("Projects", Search.projects),
    "groups": ("Groups", Search.groups),
    "blobs": ("Code", Search.blobs),
    "issues": ("Issues", Search.issues),
    "merge_requests": ("Merge requests", Search.merge_requests),
    "wiki_blobs": ("Wiki", Search.wiki_blobs),
    "commits": ("Commits", Search.commits),
    "notes": ("Comments", Search.notes),
    "milestones": ("Milestones", Search.milestones),
    "users": ("Users", Search.users),
}
