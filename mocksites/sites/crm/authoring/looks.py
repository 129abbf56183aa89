"""The checks of `story.crm` that the agent has looked at something."""

import re
from typing import Any

from mocksites.kit import Record
from mocksites.sites.crm.authoring.handles import Entry, Shown
from mocksites.sites.crm.authoring.scene import Scene
from mocksites.sites.crm.fields import Field
from mocksites.sites.crm.kinds import KINDS
from mocksites.sites.crm.narrowing import filters_of
from mocksites.tasks import Person, Stage, finding

EDITS = ["crm.edit", "crm.edit_many"]
_API = "^/api/crm/"
_SIZES = (25, 10, 50, 100)
_POSTS = (15,)


class Looks(Stage):
    @property
    def _scene(self) -> Scene:
        return Scene.of(self.story)

    def saw(self, *things: Entry | Shown) -> Record:
        """Opened a page that shows one of these in full, or read the API. A list does not show a record in full."""
        opened = self.visited("|".join([*filter(None, map(_page_of, things)), _API]))
        posts = [one for one in things if isinstance(one, Shown) and one.table == "chatterPosts"]
        return {"any": [opened, *map(self._saw_in_the_feed, posts)]} if posts else opened

    def _saw_in_the_feed(self, shown: Shown) -> Record:
        told = [args["record"] for args in self.told("put") if args["table"] == "chatterPosts"]
        posts = {one["postId"]: one for one in (*self._scene.seed["chatterPosts"], *told)}
        post = posts[shown.id]
        said = [text for one in (post, *post["comments"]) for text in (one["content"], self._name_of(one["userId"]))]
        filters: dict[str, Any] = {"q": finding(*said, shown.on.name if shown.on else "")}
        filters["from"] = {"matches": "."} if post["userId"] in self._scene.seed["following"] else {"not": "following"}
        above = sum(_place(one) > _place(post) for one in posts.values())
        return self.visited("^/chatter$", self._showing(filters, above=[above], total=len(posts), sizes=_POSTS))

    def saw_lock(self, entry: Entry) -> Record:
        """Check that the agent learned of a record's lock: on its page, in a list or on the board, or by a refusal."""
        created, records = entry.record.get("createdDate", ""), self._scene.entries(entry.kind)
        newer = sum(one.record.get("createdDate", "") > created for one in records)
        filters, ranges = self._filters_for(entry)
        refused = {"refused": [*EDITS, "crm.delete", "crm.merge"], "where": {"message": {"contains": "is locked"}}}
        listed = self._showing(filters, ranges, above=[newer], total=len(records), sizes=_SIZES)
        ways = [self.saw(entry), self.visited(f"^/{entry.kind}$", listed), {"history": {"happened": refused}}]
        if entry.kind == "opportunities":
            ways.append(self.visited("^/board$", self._showing(filters, ranges)))
        return {"any": ways}

    def _filters_for(self, entry: Entry) -> tuple[dict[str, Any], dict[tuple[str, str], list[Any]]]:
        """What lets a record through its list's search and filters, and its value in each range."""
        kind, offered = KINDS[entry.kind], filters_of(KINDS[entry.kind])
        texts = {one: self._text_of(entry, one) for one in kind.fields.values() if not (one.is_number or one.is_time)}
        filters: dict[str, Any] = {"q": finding(*texts.values())}
        for field, text in texts.items():
            if field.parameter in offered:
                fitting = {"contains": text} if field.type in ("choice", "user") else finding(text)
                filters[field.parameter] = fitting if text else ""
        ranges = {
            (f"{name}_from", f"{name}_to"): [value[:10] if field.is_time else value]
            for name, field in kind.fields.items()
            if f"{name}_from" in offered and (value := entry.record.get(name))
        }
        return filters, ranges

    def _text_of(self, entry: Entry, field: Field) -> str:
        """With a name in place of an id."""
        value = str(entry.record.get(field.name) or "")
        if field.type == "link":
            return next(
                (one.name for kind in field.targets for one in self._scene.entries(kind) if one.id == value), ""
            )
        return self._name_of(value) if field.type == "user" else value

    def _name_of(self, user_id: str) -> str:
        users = self._scene.seed["users"]
        return next((f"{one['firstName']} {one['lastName']}" for one in users if one["userId"] == user_id), "")

    def saw_who_is_active(self, person: Person | None = None) -> Record:
        """Opened the people's pages, or one that offers a choice of owners, or read the API.

        Given a `person`, one of the people's pages must show them.
        """
        kinds, owners = "|".join(KINDS), "|".join(sorted({kind.owner.name for kind in KINDS.values()}))
        ways = [
            self.visited(f"^/(new/|edit/|({kinds})$)|{_API}"),
            self.visited(f"^/({kinds})/", {"edit": {"matches": rf"^({owners})\."}}),
        ]
        if person is None:
            return {"any": [*ways, self.visited("^/people")]}
        user = next(one for one in self._scene.seed["users"] if one["email"] == person.email)
        listed = self._showing({"q": finding(person.name, user["title"], user["department"])})
        return {"any": [*ways, self.visited(f"^/people/{user['userId']}$"), self.visited("^/people$", listed)]}


def _place(post: Record) -> tuple[bool, str]:
    return post.get("isPinned") is True, post["createdDate"]


def _page_of(thing: Entry | Shown) -> str:
    if isinstance(thing, Entry) or thing.table in ("reports", "dashboards"):
        return re.escape(thing.id)
    if thing.table == "files":
        return f"^/files/(show|download)/{thing.id}"
    return f"^/{thing.on.kind}/{thing.on.id}" if thing.on else ""
