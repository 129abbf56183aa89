"""Where in a diff a comment sits, and where that line is after later pushes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from mocksites.kit import Record, Refusal
from mocksites.sites.gitlab.git import Repository, diffs
from mocksites.sites.gitlab.git.blame import surviving_lines
from mocksites.sites.gitlab.git.objects import COMMIT

# A line of a diff: the file's new path, "old" or "new", and the number on that side.
Anchor = tuple[str, str, int]
WHOLE_FILE = 10**9


def position_in(
    repository: Repository, refs: Record, path: str, old_line: int | None, new_line: int | None
) -> dict[str, Any]:
    """A note's position on a line of a changed file. Refused if the diff between `refs` has no such line."""
    side, number = ("new", new_line) if new_line else ("old", old_line)
    for file in diffs.diff(repository, refs["base_sha"], refs["head_sha"], context=WHOLE_FILE):
        for line in file.lines if path in (file.new_path, file.old_path) else ():
            if number and number == (line.new_line if new_line else line.old_line):
                place = {"old_path": file.old_path, "new_path": file.new_path}
                return {**refs, **place, "old_line": line.old_line, "new_line": line.new_line}
    raise Refusal(f"The diff has no {side} line {number} in {path}.")


def anchor_of(path: str, line: diffs.DiffLine) -> Anchor:
    return (path, "new", line.new_line) if line.new_line else (path, "old", line.old_line or 0)


def current_anchor(repository: Repository, position: Record, refs: Record) -> Anchor | None:
    """The line that a position names, in the diff between `refs`. None if it has been changed since."""
    side, end = ("new", "head_sha") if position.get("new_line") else ("old", "base_sha")
    number, path, then = position.get(f"{side}_line"), position.get(f"{side}_path"), position.get(end)
    if not (isinstance(number, int) and isinstance(path, str) and _is_commit(repository, then)):
        return None
    # Turned round, this maps each line of that time to its place now.
    places = surviving_lines(repository.read(refs[end], path) or b"", repository.read(then, path) or b"")
    return (str(position.get("new_path") or path), side, places[number - 1] + 1) if number - 1 in places else None


def excerpt(repository: Repository, position: Record, length: int = 4) -> Sequence[diffs.DiffLine]:
    """The commented line and those just above it, as they were when the comment was made."""
    base, head = position.get("base_sha"), position.get("head_sha")
    if not _is_commit(repository, head) or not (base is None or _is_commit(repository, base)):
        return ()
    side = "new" if position.get("new_line") else "old"
    wanted = (position.get("new_path"), side, position.get(f"{side}_line"))
    for file in diffs.diff(repository, base, str(head), context=WHOLE_FILE):
        lines = file.lines if file.new_path == wanted[0] else []
        for index, line in enumerate(lines):
            if anchor_of(file.new_path, line) == wanted:
                return lines[max(0, index + 1 - length) : index + 1]
    return ()


def _is_commit(repository: Repository, sha: object) -> bool:
    """The API stores positions as its callers give them, so their fields may hold anything."""
    return isinstance(sha, str) and repository.kind(sha) == COMMIT
