"""A diff as a page shows it: inline or side by side, with threads and a comment form on its lines."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import sha1
from itertools import groupby, zip_longest
from typing import Any, NamedTuple

from flask import request
from markupsafe import Markup

from mocksites.kit import Paged, Record, paginate
from mocksites.sites.gitlab.git import Repository, diffs
from mocksites.sites.gitlab.git.changes import Change
from mocksites.sites.gitlab.highlighting import coloured_lines
from mocksites.sites.gitlab.planning import discussions
from mocksites.sites.gitlab.positions import WHOLE_FILE, Anchor, anchor_of, current_anchor
from mocksites.sites.gitlab.records import as_number, not_found

FILES_PER_PAGE, COLLAPSE_ABOVE, LINES_PER_PAGE = 20, 1500, 5000


class Cell(NamedTuple):
    line: diffs.DiffLine
    html: Markup
    anchor: Anchor


class Row(NamedTuple):
    """One line of an inline diff, or the two sides of a parallel one, with the threads that hang below it."""

    cells: Sequence[Cell | None]
    threads: Sequence[Sequence[Record]]
    has_form: bool


class ShownFile(NamedTuple):
    id: str
    diff: diffs.FileDiff
    hunks: Sequence[tuple[str, Sequence[Row]]]
    expanded: bool
    collapsed: bool


class ShownDiff(NamedTuple):
    """One page of a diff. `chosen` is the line for which the address asks for a comment form."""

    all: Sequence[diffs.FileDiff]
    page: Paged[diffs.FileDiff]
    files: Sequence[ShownFile]
    parallel: bool
    chosen: Anchor | None
    form_placed: bool


def chosen_line(text: str) -> Anchor | None:
    """Read `new:12:src/app.py`, the value of a line's comment button."""
    side, _, rest = text.partition(":")
    digits, _, path = rest.partition(":")
    return (path, side, number) if side in ("old", "new") and (number := as_number(digits)) else None


def line_arguments() -> dict[str, Any]:
    """The arguments that tell a commenting action which line the posted form is for."""
    if (line := chosen_line(request.form.get("line", ""))) is None:
        raise not_found("Line")
    return {"path": line[0], f"{line[1]}_line": line[2], "body": request.form.get("body", "")}


def file_id(path: str) -> str:
    return f"diff-{sha1(path.encode(), usedforsecurity=False).hexdigest()[:12]}"


def diff_query() -> dict[str, Any]:
    """What the address says about how its diff is shown, for coming back to it after a comment."""
    return {name: request.args.getlist(name) for name in ("view", "page", "diff_id", "opened", "expanded")}


def page_showing(files: Sequence[diffs.FileDiff], path: str) -> int | None:
    """The `page` of a diff that has this file, if that is not the first."""
    place = next((place for place, file in enumerate(files) if file.new_path == path), 0)
    return place // FILES_PER_PAGE + 1 if place >= FILES_PER_PAGE else None


def show_diff(
    repository: Repository, files: Sequence[diffs.FileDiff], refs: Record | None = None, notes: Iterable[Record] = ()
) -> ShownDiff:
    """Lay out a diff as the address asks: `view=parallel`, `page`, `opened` and `expanded` files, and a `line`."""
    threads: dict[Anchor, list[Sequence[Record]]] = {}
    for thread in discussions(notes):
        if refs and thread[0]["position"] and (anchor := current_anchor(repository, thread[0]["position"], refs)):
            threads.setdefault(anchor, []).append(thread)
    page, parallel = paginate(files, FILES_PER_PAGE), request.args.get("view") == "parallel"
    chosen = chosen_line(request.values.get("line", ""))
    shown, room = [], LINES_PER_PAGE
    for file in page:
        shown.append(_show_file(repository, file, parallel, threads, chosen, room))
        # Only what the page shows unasked takes room, so that opening one file never closes another.
        if (length := len(file.lines)) <= min(room, COLLAPSE_ABOVE):
            room -= length
    placed = any(row.has_form for file in shown for _, rows in file.hunks for row in rows)
    return ShownDiff(files, page, shown, parallel, chosen, placed)


def _show_file(
    repository: Repository,
    file: diffs.FileDiff,
    parallel: bool,
    threads: Mapping[Anchor, Sequence[Sequence[Record]]],
    chosen: Anchor | None,
    room: int,
) -> ShownFile:
    path = file.new_path
    discussed = {anchor for anchor in threads if anchor[0] == path}
    expanded = path in request.args.getlist("expanded") or not discussed <= {
        anchor_of(path, each) for each in file.lines
    }
    if expanded:
        file = diffs.diff_file(repository, Change(file.old_path, path, file.old, file.new), WHOLE_FILE)
    elif len(file.lines) > min(room, COLLAPSE_ABOVE) and not (discussed or path in request.args.getlist("opened")):
        return ShownFile(file_id(path), file, (), expanded=False, collapsed=True)
    old = coloured_lines(repository, file.old_path, file.old) if file.deletions else ()
    new = coloured_lines(repository, path, file.new) if file.hunks else ()

    def cell(line: diffs.DiffLine) -> Cell:
        return Cell(
            line, new[line.new_line - 1] if line.new_line else old[(line.old_line or 0) - 1], anchor_of(path, line)
        )

    def row(cells: Sequence[Cell | None]) -> Row:
        anchors = dict.fromkeys(each.anchor for each in cells if each)
        return Row(cells, [thread for anchor in anchors for thread in threads.get(anchor, ())], chosen in anchors)

    arrange = _side_by_side if parallel else lambda cells: ([each] for each in cells)
    hunks = [(hunk.header, [row(cells) for cells in arrange(map(cell, hunk.lines))]) for hunk in file.hunks]
    return ShownFile(file_id(path), file, hunks, expanded, collapsed=False)


def _side_by_side(cells: Iterable[Cell]) -> Iterator[Sequence[Cell | None]]:
    for unchanged, group in groupby(cells, lambda cell: cell.line.sign == " "):
        run = list(group)
        sides = ([cell for cell in run if unchanged or cell.line.sign == sign] for sign in "-+")
        yield from zip_longest(*sides)
