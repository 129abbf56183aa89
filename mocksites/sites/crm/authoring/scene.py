"""What a story knows of its CRM: the seed, and what its steps have put there so far."""

from __future__ import annotations

from datetime import date, datetime
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from mocksites.kit import Record, format_time
from mocksites.sites.crm.authoring import strangers
from mocksites.sites.crm.authoring.handles import Entry
from mocksites.sites.crm.fields import midnight
from mocksites.sites.crm.kinds import KINDS
from mocksites.tasks import Person, seeded

if TYPE_CHECKING:
    from mocksites.tasks import Story

_SCENES: WeakKeyDictionary[Story, Scene] = WeakKeyDictionary()
_SHORT = {"owner": "ownerId", "account": "accountId", "contact": "contactId", "reports_to": "reportsToId"}


class Scene:
    """A story has one, which the stages of all its moments share."""

    def __init__(self, story: Story) -> None:
        self.seed: Record = seeded("crm", story.variant, "company").data
        self.added: dict[str, Entry] = {}
        self.users = {user["email"]: user["userId"] for user in self.seed["users"]}
        self.last_names = story.pick(strangers.LAST_NAMES, len(strangers.LAST_NAMES))
        self.stems = story.pick(strangers.STEMS, len(strangers.STEMS))

    @classmethod
    def of(cls, story: Story) -> Scene:
        if story not in _SCENES:
            _SCENES[story] = cls(story)
        return _SCENES[story]

    def entries(self, kind: str) -> list[Entry]:
        key = KINDS[kind].key
        found = {record[key]: Entry(kind, record[key], record) for record in self.seed[kind]}
        return list((found | {one.id: one for one in self.added.values() if one.kind == kind}).values())

    def stored(self, kind: str, fields: Record) -> dict[str, Any]:
        """A story's fields as the site keeps them: people and entries as ids, and days and times as text."""
        names = _SHORT | {"owner": KINDS[kind].owner.name, "on": "relatedToId"}
        return {names.get(name, name): self.value(value) for name, value in fields.items()}

    def value(self, value: Any) -> Any:
        if isinstance(value, Person):
            return self.users[value.email]
        if isinstance(value, date):
            return format_time(value) if isinstance(value, datetime) else midnight(value)
        return value.id if isinstance(value, Entry) else value
