"""A table that the agent is to deliver: how it is asked for, how a solution writes it, and its tree of checks."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from mocksites.seeds.company import Person
from mocksites.world.errors import Invalid
from mocksites.world.values import Record

_SPREADSHEET = {"matches": r"(?i)\.(csv|tsv|xlsx)$"}
_FILLED = {"matches": r"\w"}
# After a name: a footnote's mark, or brackets that say how the row came to be theirs and offer nobody else.
_REMARK = (
    r"\s*(\*+|†|\((?!.*(\?|\b(or|if|unless|maybe|perhaps|possibly)\b))"
    r"(swap|cover|replac|stand|stood|handed|instead of|in place of|for |from )[^()]*\))"
)


class Cell:
    """A value as the solution writes it, and other values or patterns that are as right."""

    def __init__(self, written: object, *others: Any) -> None:
        self.written = written
        self.others = others

    def __str__(self) -> str:
        return str(self.written)


@dataclass(frozen=True)
class Sheet:
    """Its first column tells the rows apart. A cell is text, a number, a date, a `Person` or a `Cell`.

    As text, it names its columns for an instruction.
    """

    columns: Sequence[str]
    rows: Sequence[Sequence[object]]

    def __post_init__(self) -> None:
        if len(self.columns) < 2 or not self.rows or any(len(row) != len(self.columns) for row in self.rows):
            raise Invalid("A sheet needs two columns or more, a row or more, and in each row a cell for each column.")
        if len({str(_cell(row[0])) for row in self.rows}) < len(self.rows):
            raise Invalid(f"Two rows have the same {self.columns[0]}. The first column must tell them apart.")

    def __str__(self) -> str:
        *first, last = (f"“{column}”" for column in self.columns)
        return f"columns headed exactly {', '.join(first)} and {last}"

    @property
    def csv(self) -> str:
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows([self.columns, *self._written])
        return text.getvalue()

    @property
    def markdown(self) -> str:
        lines = [self.columns, ["---"] * len(self.columns), *self._written]
        return "".join("| " + " | ".join(text.replace("|", r"\|") for text in line) + " |\n" for line in lines)

    def plus(self, *row: object) -> Sheet:
        """For a near miss: with this row, in place of any that has its first cell."""
        return replace(self, rows=[*(one for one in self.rows if str(_cell(one[0])) != str(_cell(row[0]))), row])

    def delivered(self, place: Record, hint: str, *, ordered: bool = False) -> Record:
        """Check it row by row, and as a whole. `place` is a `file` leaf that says where it must be."""
        file, key = place["file"], self.columns[0]
        if "table" in file and "field" not in file:
            file = {"name": _SPREADSHEET, **file}
        rows = [dict(zip(self.columns, map(_pattern, row), strict=True)) for row in self.rows]
        filled = [dict.fromkeys(self.columns, _FILLED) | {key: row[key]} for row in rows]

        def leaf(name: str, hint: str, **content: Any) -> Record:
            return {"name": name, "file": {**file, "key": key, **content}, "hint": hint}

        checks = [leaf(f"Row {n} is right", hint, rows=[row], other_rows=True) for n, row in enumerate(rows, 1)]
        whole = leaf("Has every row filled in, and no other", f"It needs {self}. Which rows belong?", rows=filled)
        checks.append({**whole, "weight": 2})
        if ordered:
            checks.append(leaf("Has them in order", "See what was asked.", rows=filled, other_rows=True, ordered=True))
        return {"all": checks}

    @property
    def _written(self) -> list[list[str]]:
        return [[str(_cell(value)) for value in row] for row in self.rows]


def _cell(value: object) -> Cell:
    if isinstance(value, Person):
        handle = f"@{value.username}"
        spellings = [f"{value.last}, {value.first}", handle, f"{value.name} ({handle})", value.email]
        return Cell(value.name, *spellings, {"matches": f"(?i)^{re.escape(value.name)}{_REMARK}$"})
    return value if isinstance(value, Cell) else Cell(str(value) if isinstance(value, date) else value)


def _pattern(value: object) -> Any:
    cell = _cell(value)
    if isinstance(value, date):
        # A date is found anywhere in a cell, and so also in a row that is commented out.
        return {"all_of": [cell.written], "not": {"matches": "^#"}}
    return {"one_of": [cell.written, *cell.others]} if cell.others else cell.written
