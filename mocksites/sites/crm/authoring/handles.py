"""What a story holds of the things that it has put in the CRM, or found there."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from mocksites.kit import Record
from mocksites.sites.crm.kinds import KINDS


@dataclass(frozen=True)
class Entry:
    """A record of some `kind`. `entry["amount"]` is a field as the set-up left it. In a text it reads as its name."""

    kind: str
    id: str
    record: Record = field(compare=False, repr=False)

    @property
    def name(self) -> str:
        return " ".join(self.record[name] for name in KINDS[self.kind].named_by)

    def __getitem__(self, name: str) -> Any:
        return self.record[name]

    def __str__(self) -> str:
        return self.name


class Shown(NamedTuple):
    """A post, a file, a report or a dashboard. A post's `name` is its text, and `on` is the record that it is on."""

    table: str
    id: str
    name: str
    on: Entry | None = None
