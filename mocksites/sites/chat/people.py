"""The people of a workspace, and how a text mentions them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from mocksites.kit import Reader, Record, Refusal, text_of
from mocksites.sites.chat.state import OWNER, USERS

#: What may follow an `@` to reach a whole conversation.
EVERYBODY = ("channel", "here", "everyone")
_CODE = re.compile(r"```.*?```|`[^`\n]*`", re.DOTALL)


@dataclass(frozen=True)
class Member:
    """A stored user, however sparse."""

    id: str
    record: Record

    def __getitem__(self, field: str) -> str:
        return text_of(self.record.get(field))

    @property
    def name(self) -> str:
        return (self["fullName"] or self["displayName"] or self["name"]).strip() or self.id or "Unknown"

    @property
    def first_name(self) -> str:
        return self.name.partition(" ")[0]

    @property
    def is_active(self) -> bool:
        return self["status"] in ("online", "active")

    def local_time(self, now: datetime) -> datetime | None:
        """What their clock shows, if their zone is known."""
        try:
            return now.astimezone(ZoneInfo(self["timeZone"])).replace(tzinfo=None)
        except (ZoneInfoNotFoundError, ValueError, OSError):
            return None


class People:
    """Everybody in a workspace. `owner` is the one whose browser this is."""

    def __init__(self, world: Reader) -> None:
        own = world[OWNER].get()
        key = text_of(own.get("userId")) or "user_1"
        self._by_id = {one: Member(one, record) for one, record in world[USERS].items()}
        self.owner = self._by_id[key] = Member(key, {**own, **(world[USERS].get(key) or {})} or {"fullName": "You"})

    def __getitem__(self, key: str) -> Member:
        """A sender need not be among the users, and is then known by their id."""
        return self._by_id.get(key) or Member(key, {})

    def __iter__(self) -> Iterator[Member]:
        return iter(sorted(self._by_id.values(), key=lambda member: member.name.casefold()))

    def require(self, key: str) -> Member:
        if key not in self._by_id:
            raise Refusal(f"There is nobody with the id {key!r} in this workspace.", status=404)
        return self._by_id[key]

    @cached_property
    def _by_name(self) -> dict[str, Member]:
        members = self._by_id.values()
        firsts = Counter(member.first_name.lower() for member in members)
        names = {member.first_name.lower(): member for member in members if firsts[member.first_name.lower()] == 1}
        names |= {member["displayName"].lower(): member for member in members if member["displayName"]}
        return names | {member.name.lower(): member for member in members}

    @cached_property
    def mention(self) -> re.Pattern[str]:
        """Finds `@Full Name`, `@displayName`, a first name that only one person has, `<@id>` and `@channel`."""
        return _mention_of((*self._by_name, *EVERYBODY))

    def named(self, found: re.Match[str]) -> Member | None:
        """Whom a match of `mention` means, or None for everybody."""
        return self[found["id"]] if found["id"] else self._by_name.get(found["name"].lower())

    def mentioned(self, text: str) -> list[str]:
        """The ids of those whom `text` mentions by name, each once."""
        return list(dict.fromkeys(member.id for member in self._reached(text) if member))

    def calls_owner(self, text: str) -> bool:
        return any(member is None or member.id == self.owner.id for member in self._reached(text))

    def _reached(self, text: str) -> list[Member | None]:
        return [self.named(found) for found in self.mention.finditer(_CODE.sub("", text))] if "@" in text else []


@lru_cache(maxsize=32)
def _mention_of(names: tuple[str, ...]) -> re.Pattern[str]:
    choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.compile(rf"<@(?P<id>[\w.-]+)>|(?<![\w@/])@(?P<name>{choices})(?![\w@]|[.-]\w)", re.IGNORECASE)
