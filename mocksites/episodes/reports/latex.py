"""A table as LaTeX that needs only the package booktabs."""

from __future__ import annotations

import re
import unicodedata

from mocksites.episodes.reports.estimates import Estimate
from mocksites.episodes.reports.tables import Cell, Column, Table

_SPELT = {
    **{sign: f"\\{sign}" for sign in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    # The usual font has other glyphs in these places.
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "`": r"\textasciigrave{}",
    # At the start of a row, these would belong to the command that ends the row before.
    "[": "{[}",
    "*": "{*}",
}


def escaped(text: str) -> str:
    visible = "".join(" " if unicodedata.category(sign) in ("Cc", "Cs", "Zl", "Zp") else sign for sign in text)
    spelt = "".join(_SPELT.get(sign, sign) for sign in visible)
    # Doubled, these would join into one glyph.
    return re.sub(r"([-',])(?=\1)", r"\1{}", spelt)


def as_latex(table: Table, cautions: list[str]) -> str:
    """A `tabular` alone, so that the paper gives it a place and a caption."""
    remarks = [f"{table.title}. {table.note}".strip(), "Brackets hold 95% confidence intervals.", *cautions]
    heading = " & ".join(escaped(column.heading) for column in table.columns)
    rows = [" & ".join(map(_cell, table.columns, row)) for row in table.rows]
    lines = [
        *(f"% {' '.join(remark.split())}".encode("unicode_escape").decode() for remark in remarks),
        rf"\begin{{tabular}}{{{''.join('r' if column.form else 'l' for column in table.columns)}}}",
        r"\toprule",
        rf"{heading} \\",
        r"\midrule",
        *(rf"{row} \\" for row in rows),
        r"\bottomrule",
        r"\end{tabular}",
    ]
    return "\n".join(lines) + "\n"


def _cell(column: Column, cell: Cell) -> str:
    def number(value: float) -> str:
        return f"${column.written(value).replace(',', '{,}')}$"

    if isinstance(cell, Estimate):
        return rf"{number(cell.value)} {{\scriptsize [{number(cell.low)}, {number(cell.high)}]}}"
    return "--" if cell is None else escaped(cell) if isinstance(cell, str) else number(cell)
