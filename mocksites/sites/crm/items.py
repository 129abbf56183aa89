"""Records of any kind as pages, reports and rules see them, and the people who own them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from mocksites.kit import Reader, Record, Rows, text_of
from mocksites.sites.crm.fields import Field, Value
from mocksites.sites.crm.kinds import KINDS, Kind
from mocksites.sites.crm.state import USER, USERS

GONE = "(deleted)"
_NOBODY: Record = {"userId": "user-1", "firstName": "Leadwick", "lastName": "User"}


@dataclass(frozen=True)
class Item:
    world: Reader
    kind: Kind
    key: str
    record: Record

    @cached_property
    def name(self) -> str:
        parts = (text_of(self.record.get(name)) for name in self.kind.named_by)
        return " ".join(filter(None, parts)) or f"Unnamed {self.kind.noun}"

    @property
    def lock(self) -> str:
        return text_of(self.record.get("lockReason"))

    @property
    def is_converted(self) -> bool:
        marks = ("isConverted", "convertedDate", "convertedAccountId", "convertedContactId", "convertedOpportunityId")
        return any(map(self.record.get, marks)) or self.record.get("status") == "Converted"

    @property
    def detail(self) -> str:
        """What tells it from a namesake."""
        name = next((name for name in ("company", "billingCity", "accountId") if name in self.kind.fields), None)
        return str(self.shown(name) or "") if name else ""

    def value(self, name: str) -> Value:
        return self.kind.fields[name].read(self.record.get(name))

    def linked(self, name: str) -> Item | None:
        return find(self.world, self.value(name), self.kind.fields[name].targets)

    def shown(self, name: str) -> Value:
        """A field's value, with a name in place of an id."""
        return shown(self.world, self.kind.fields[name], self.record.get(name))


def shown(world: Reader, field: Field, stored: object) -> Value:
    value = field.read(stored)
    if value is None or field.type not in ("user", "link"):
        return value
    if field.type == "user":
        return user_name(world, value)
    target = find(world, value, field.targets)
    return target.name if target else GONE


def items(world: Reader, kind: Kind) -> list[Item]:
    return [Item(world, kind, key, record) for key, record in world[kind.table].items()]


def require(world: Reader, kind: Kind, key: str) -> Item:
    gone = f"There is no such {kind.noun}. It may have been deleted, or merged into another."
    return Item(world, kind, key, world[kind.table].require(key, gone))


def find(world: Reader, key: object, among: Iterable[str] = KINDS) -> Item | None:
    for kind in (KINDS[name] for name in among) if text_of(key) else ():
        if (record := world[kind.table].get(str(key))) is not None:
            return Item(world, kind, str(key), record)
    return None


def referring(item: Item) -> list[tuple[Item, Field]]:
    """The records that link to this one, each with the field that does."""
    links = [(kind, field) for kind in KINDS.values() for field in kind.editable if item.kind.name in field.targets]
    return [
        (other, field)
        for kind, field in links
        for other in items(item.world, kind)
        if text_of(other.record.get(field.name)) == item.key
    ]


def choices_of(world: Reader, kind: Kind, field: Field) -> list[str]:
    """A field's own choices, and any others that a given state uses."""
    return list(dict.fromkeys([*field.choices, *world[kind.table].cached(_in_use, field.name)]))


def _in_use(rows: Rows, name: str) -> list[str]:
    return sorted({text for record in rows if (text := text_of(record.get(name)))})


def me(world: Reader) -> Record:
    """Who is acting: the colleague whom an event names, or else the signed-in user."""
    return world[USERS].get(world.user) or {**_NOBODY, **world[USER].get()}


def my_id(world: Reader) -> str:
    return text_of(me(world).get("userId")) or text_of(_NOBODY["userId"])


def people(world: Reader) -> dict[str, Record]:
    """Everybody by their id, the user included even if a given state does not list them."""
    return {my_id(world): me(world), **dict(world[USERS].items())}


def name_of(user: Record) -> str:
    return " ".join(filter(None, map(text_of, (user.get("firstName"), user.get("lastName"))))) or "Unnamed user"


def user_name(world: Reader, key: object) -> str:
    user = world[USERS].get(text_of(key)) or (me(world) if text_of(key) == my_id(world) else None)
    return name_of(user) if user else "Unknown user"


def is_active(user: Record) -> bool:
    return user.get("isActive") is not False
