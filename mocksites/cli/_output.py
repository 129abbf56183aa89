"""What commands print: tables for people, and JSON with `--json`."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable, Sequence

import click
import msgspec
from rich.console import Console
from rich.table import Table
from rich.text import Text

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def print_json(value: object) -> None:
    click.echo(msgspec.json.format(msgspec.json.encode(value), indent=2))


def brief(value: object, width: int = 80) -> str:
    """A value on one line. Text from a world must not steer the terminal, so control characters are shown escaped."""
    text = "" if value is None else value if isinstance(value, str) else msgspec.json.encode(value).decode()
    text = re.sub(r"[\x00-\x1f\x7f-\x9f]", lambda found: repr(found[0])[1:-1], text[: width + 1])
    return text if len(text) <= width else f"{text[: width - 1]}…"


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]], *, empty: str) -> None:
    """Only the last column wraps, so that ids and addresses can be copied."""
    table = Table(box=None, pad_edge=False, header_style="bold")
    for column in columns:
        table.add_column(column.upper(), overflow="fold", no_wrap=column != columns[-1])
    for row in rows:
        table.add_row(*(Text(brief(cell, 400)) for cell in row))
    if not table.row_count:
        click.echo(empty)
    elif sys.stdout.isatty():
        Console().print(table)
    else:
        console = Console(width=10_000)
        with console.capture() as captured:
            console.print(table)
        click.echo("\n".join(line.rstrip() for line in captured.get().splitlines()))
