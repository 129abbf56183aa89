"""Lists that the address searches, narrows, sorts and pages."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import chain
from typing import Any, Generic, NamedTuple, TypeVar

from flask import Response, request

from mocksites.kit.columns import Cell, Column, as_csv, as_xlsx
from mocksites.kit.downloads import download
from mocksites.kit.filters import Facet, Filter, Getter, Test, value_of
from mocksites.kit.forms import ticked
from mocksites.kit.links import url_with
from mocksites.kit.paging import paginate
from mocksites.world.errors import Invalid, unknown

T = TypeVar("T")
_PARAMETERS = {"search": "q", "sort": "sort", "direction": "dir", "page": "page", "size": "per_page"}
_EVERYTHING = "all"
#: More words or repeats than these narrow nothing further that a person could want, and each costs a pass.
_MOST_VALUES = 30


@dataclass(frozen=True)
class Sort:
    """An order that the sort parameter can name. Without `by`, it is the order in which the items were given.

    `descending` is its direction until the address says otherwise. Text sorts whatever its case, and items without a
    value come last either way.
    """

    name: str
    label: str
    by: Getter | None = None
    _: KW_ONLY
    descending: bool = False


class Option(NamedTuple):
    """A value that a filter offers. `total` counts the items that choosing it leaves, and `url` chooses it."""

    value: str
    label: str
    total: int
    chosen: bool
    url: str


class Applied(NamedTuple):
    """A filter's value that is in force. `url` takes it off."""

    name: str
    label: str
    url: str


class Listing(Generic[T]):
    """`items`, as this request's address asks for them. Iterating gives those on the page.

    `search` lists where the words of the search are looked for; each word must occur. The first of `sorts` is the usual
    one, and columns add theirs. The first of `sizes` is the usual page size. `names` renames the parameters `search`
    (`q`), `sort`, `direction` (`dir`), `page` and `size` (`per_page`). `key` tells items apart, for rows and ticks.

    `matches` are all the items found, in order, and `page` is the `Paged` of them. `applied` are the filters in force,
    and `problems` say which were left out because they could not be read.
    """

    def __init__(
        self,
        items: Iterable[T],
        *,
        search: Sequence[Getter] = (),
        filters: Sequence[Facet | Filter] = (),
        sorts: Sequence[Sort] = (),
        columns: Sequence[Column] = (),
        sizes: Sequence[int] = (25,),
        names: Mapping[str, str] | None = None,
        key: Getter = "id",
    ) -> None:
        for role in names or ():
            if role not in _PARAMETERS:
                raise LookupError(unknown("parameter", role, _PARAMETERS))
        self.names = _PARAMETERS | dict(names or {})
        self.filters = {one.name: one for one in filters}
        self.columns, self.sizes, self.is_searchable, self._key = columns, sizes, bool(search), key
        self._asked = asked = request.args
        self.query = asked.get(self.names["search"], "").strip() if search else ""
        self._found = _searched(items, search, self.query)

        self.applied: list[Applied] = []
        self.problems: list[str] = []
        self.chosen: dict[str, list[str]] = {}
        self._tests = {one.name: test for one in filters if (test := self._read(one))}

        self.sorts = {sort.name: sort for sort in sorts}
        for column in columns:
            if column.sort:
                self.sorts.setdefault(column.sort, Sort(column.sort, column.label, column.of))
        self.sort = self.sorts.get(asked.get(self.names["sort"], ""), sorts[0] if sorts else None)
        direction = asked.get(self.names["direction"])
        self.descending = (
            direction == "desc" if direction in ("asc", "desc") else bool(self.sort and self.sort.descending)
        )
        self.matches = self._sorted(self._passing())

        size = asked.get(self.names["size"], 0, type=int)
        self.size = size if size in sizes else sizes[0]
        self.page = paginate(self.matches, self.size, self.names["page"])

    def __iter__(self) -> Iterator[T]:
        return iter(self.page)

    def __len__(self) -> int:
        return len(self.page)

    def _read(self, one: Facet | Filter) -> Test | None:
        several, default = (one.several, one.default) if isinstance(one, Facet) else (None, None)
        asked = [text for text in map(str.strip, self._asked.getlist(one.name)) if text]
        read = {}
        for text in list(dict.fromkeys(asked))[: _MOST_VALUES if several else 1]:
            if default and text == _EVERYTHING:
                self.chosen[one.name] = [text]
                return None
            try:
                read[text] = one.read(text)
            except Invalid as error:
                self.problems.append(error.message)
        for text, (label, _) in read.items():
            if text != default:
                self.applied.append(Applied(one.name, label, self.url(**{one.name: [t for t in read if t != text]})))
        if default and not read:
            read[default] = one.read(default)
        self.chosen[one.name], tests = list(read), [test for _, test in read.values()]
        if len(tests) == 1:
            return tests[0]
        combine = any if several == "any" else all
        return (lambda item: combine(test(item) for test in tests)) if tests else None

    def _passing(self, but: str | None = None) -> list[T]:
        items = self._found
        for name, test in self._tests.items():
            if name != but:
                items = list(filter(test, items))
        return items

    def _sorted(self, items: list[T]) -> list[T]:
        if self.sort is None or self.sort.by is None:
            return items[::-1] if self.sort and self.descending != self.sort.descending else items
        valued = [(value_of(self.sort.by, item), item) for item in items]
        known = [(v.casefold() if isinstance(v, str) else v, item) for v, item in valued if v is not None and v != ""]
        known.sort(key=lambda pair: pair[0], reverse=self.descending)
        return [item for _, item in known] + [item for value, item in valued if value is None or value == ""]

    @property
    def is_narrowed(self) -> bool:
        return bool(self.query or self.applied)

    def options(self, name: str, *, counted: bool = True) -> list[Option]:
        """What a filter offers, each counted among the items that the search and the other filters leave.

        Unless `counted`, the choices of a `Filter` are not tried on the items, and their totals are 0.
        """
        one, chosen = self.filters[name], self.chosen[name]
        several = one.several if isinstance(one, Facet) else None
        items = self.matches if several == "all" else self._passing(but=name)
        labels = {str(value): label for value, label in (one.choices or {}).items()}
        if isinstance(one, Facet):
            counts = Counter(chain.from_iterable(map(one.values, items)))
            if one.default:
                counts[_EVERYTHING] = len(items)
            if one.choices is None:
                labels = {value: value for value in sorted({*counts, *chosen}, key=str.casefold)}
            if one.default:
                labels = {value: label for value, label in labels.items() if value != _EVERYTHING} | {
                    _EVERYTHING: "All"
                }
        else:
            counts = Counter({value: sum(map(bool, map(one.read(value)[1], items))) for value in labels if counted})

        def address(value: str) -> str:
            others = [text for text in chosen if text not in (value, _EVERYTHING)] if several else []
            return self.url(**{name: others if several and value in chosen else [*others, value]})

        return [Option(value, label, counts[value], value in chosen, address(value)) for value, label in labels.items()]

    def url(self, **changes: Any) -> str:
        """This address with some parameters changed, from the first page."""
        return url_with(**{self.names["page"]: None, **changes})

    def sort_url(self, name: str | None = None) -> str:
        """The address that sorts by `name`. For the present sort, or without a name, it turns the order round."""
        if name is None or (self.sort and name == self.sort.name):
            return self.url(**{self.names["direction"]: "asc" if self.descending else "desc"})
        return self.url(**{self.names["sort"]: name, self.names["direction"]: None})

    @property
    def cleared_url(self) -> str:
        """This address without its search and its filters."""
        return self.url(**dict.fromkeys([*self.filters, *([self.names["search"]] if self.is_searchable else [])]))

    def key(self, item: T) -> str:
        return str(value_of(self._key, item))

    def selected(self, name: str = "ids") -> list[T]:
        """The items that a posted form ticked, or all that match if it says so. None that has ceased to match."""
        keys = set(request.form.getlist(name))
        return self.matches if ticked(f"{name}_all") else [item for item in self.matches if self.key(item) in keys]

    def export(self, filename: str) -> Response:
        """A download of all the matches, by the columns: a workbook if `filename` ends in `.xlsx`, else CSV."""
        columns = [column for column in self.columns if column.of]
        rows: list[list[Cell]] = [[column.label for column in columns]]
        rows += [[column.cell(item) for column in columns] for item in self.matches]
        stem, _, extension = filename.rpartition(".")
        return download(filename, as_xlsx(rows, stem) if extension == "xlsx" else as_csv(rows))


def _searched(items: Iterable[T], places: Sequence[Getter], query: str) -> list[T]:
    if not (words := query.casefold().split()[:_MOST_VALUES]):
        return list(items)

    def text(item: T) -> str:
        values = (value_of(place, item) for place in places)
        parts = (one for value in values for one in (value if isinstance(value, list | tuple) else [value]))
        return " ".join(str(part) for part in parts if part is not None).casefold()

    return [item for item in items if (whole := text(item)) and all(word in whole for word in words)]
