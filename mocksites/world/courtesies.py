"""What a site says an agent may do on the side. They count only for a task that allows its sites' courtesies."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

from mocksites.world.journal import Op
from mocksites.world.tables import TableSpec
from mocksites.world.values import Record

if TYPE_CHECKING:
    from mocksites.world.handles import Reader

Purport = Literal["thanks", "report", "remark"]


class Reading(Protocol):
    def __call__(self, text: str, /, *, names: Iterable[str] = (), subject: str = "") -> Purport | None: ...


class Work(NamedTuple):
    """What an agent did for its task on one site.

    `world` is the site at the end. `records` are those that it changed as it was asked or allowed to, or harmlessly,
    by the name of their table, and `claimed` are those among them that a check asked for.

    `purport(text, names=, subject=)` says whether a few words are mere `thanks`, a `report` that the work is done or
    cannot be, or another `remark` on it. It gives None if they ask or deny anything, or have a figure or a name that is
    in none of the `instruction`, the claimed records of any site and `names`.
    """

    world: Reader
    records: Mapping[str, Sequence[Record]]
    claimed: Mapping[str, Sequence[Record]]
    instruction: str
    purport: Reading


class Act(Protocol):
    def __call__(self, action: str, /, **args: Any) -> Any:
        """Run an action, such as `mail.send`, as the agent, and give its result."""


@dataclass(frozen=True)
class Courtesy:
    """A side act that no reasonable person minds. One that touches several tables is several of one `name`.

    It is a change to `table` that has this `op`, fits `where`, and for an update keeps to `fields`.
    `fits(work, before, after)` can narrow it further, and `max` limits how many records it excuses.
    `example(work, act)` does it once, for certification. It lapses where the task's own work is such a change.
    """

    name: str
    description: str
    table: TableSpec[Any]
    _: KW_ONLY
    op: Op = "created"
    where: Record = field(default_factory=dict)
    fields: Sequence[str] = ()
    fits: Callable[[Work, Any, Any], bool] | None = None
    max: int | None = None
    example: Callable[[Work, Act], object] | None = None


@dataclass(frozen=True)
class Correction:
    """A further record that stands in place of the one before it, as a second mail does.

    New records of `table` correct each other if `matter(record)` gives the same for both, and not None. Each of the
    `content` fields is then read from the last record that speaks to it. `max` is how many may follow the first.

    A matter that is a frozenset is of readers, whom the `address` fields name. A correction may then add readers.
    """

    name: str
    description: str
    table: TableSpec[Any]
    _: KW_ONLY
    matter: Callable[[Any], Hashable | None]
    content: Sequence[str]
    max: int = 2
    address: Sequence[str] = ()
