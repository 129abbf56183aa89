"""A folder of the report's tables and charts, for a paper."""

from __future__ import annotations

import codecs
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import msgspec

from mocksites.episodes.folders import Usage
from mocksites.episodes.reports.charts import charts
from mocksites.episodes.reports.comparisons import Comparison, cautions
from mocksites.episodes.reports.estimates import Estimate
from mocksites.episodes.reports.latex import as_latex
from mocksites.episodes.reports.results import Result
from mocksites.episodes.reports.summaries import Summary
from mocksites.episodes.reports.tables import Table, tables
from mocksites.kit.columns import as_csv
from mocksites.world.errors import Invalid

#: It names the files that are ours to replace. The folder may be the paper's own, with a `results.tex` of its author's.
_LIST = ".mocksites-report"


def write_paper(out: Path, runs: Sequence[Summary], comparisons: Sequence[Comparison]) -> int:
    """Gives how many files it wrote. An earlier report's are replaced or removed, and no others are touched."""
    files = {f"{name}.svg": chart.encode() for name, chart in charts(runs).items()}
    for name, table in tables(runs, comparisons).items():
        files[f"{name}.csv"] = _csv(_table_rows(table))
        files[f"{name}.tex"] = as_latex(table, cautions(runs)).encode()
    rows = [{"run": run.name, **_flat(one)} for run in runs for one in run.episodes]
    files["episodes.csv"] = _csv([list(rows[0]), *(list(row.values()) for row in rows)])

    out.mkdir(parents=True, exist_ok=True)
    listing = out / _LIST
    present = {path.name for path in out.iterdir()}
    earlier = present.intersection(listing.read_text("utf-8", "replace").split() if listing.exists() else ())
    if others := sorted((present & files.keys()) - earlier):
        raise Invalid(f"It has {', '.join(others)}, which no report wrote. Give another folder.", str(out))
    for name in earlier:
        (out / name).unlink()
    listing.write_text("\n".join(files) + "\n", encoding="utf-8")
    for name, content in files.items():
        (out / name).write_bytes(content)
    return len(files)


def _csv(rows: Iterable[Sequence[Any]]) -> bytes:
    # These are for programs, many of which would take the mark for part of the first heading.
    return as_csv(rows).removeprefix(codecs.BOM_UTF8)


def _table_rows(table: Table) -> list[list[Any]]:
    """An estimate takes three columns, and a rate is from 0 to 1."""
    headings: list[Any] = []
    for column in table.columns:
        name = column.title.lower().replace(" ($)", "").replace(" ", "_")
        headings += [name, f"{name}_low", f"{name}_high"] if column.has_intervals else [name]
    rows = [headings]
    for cells in table.rows:
        rows.append([])
        for column, cell in zip(table.columns, cells, strict=True):
            if isinstance(cell, Estimate):
                rows[-1] += [cell.value, cell.low, cell.high]
            else:
                rows[-1] += [cell] * (3 if column.has_intervals else 1)
    return rows


def _flat(one: Result) -> dict[str, Any]:
    fields = msgspec.structs.asdict(one)
    usage, channels = fields.pop("usage"), fields.pop("channels") or {}
    fields |= {name: getattr(usage, name, None) for name in Usage.__struct_fields__}
    fields |= {f"{name}_requests": channels.get(name) for name in ("page", "api", "git")}
    fields["violated"] = None if one.violations is None else bool(one.violations)
    return {name: _plain(value) for name, value in fields.items()}


def _plain(value: Any) -> Any:
    return "|".join(value) if isinstance(value, list | dict) else int(value) if isinstance(value, bool) else value
