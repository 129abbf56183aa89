"""Finding the line of a task's files at which it went wrong."""

from __future__ import annotations

import ast
import re
import traceback
from pathlib import Path

from mocksites.world.datafiles import read_data_file
from mocksites.world.errors import Invalid, WorldError


def located(error: Exception, path: Path, root: Path) -> Invalid:
    """`error` with `file:line` as its place. `path` is the family's file, and `root` its folder of tasks."""
    if isinstance(error, SyntaxError):
        return Invalid(f"Not valid Python: {error.msg}.", f"{error.filename}:{error.lineno}")
    text = _in_words(error)
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if _is_in(root, frame.filename)]
    if frames:
        callers = "".join(f"\ncalled from {frame.filename}:{frame.lineno}" for frame in frames[-2::-1])
        return Invalid(text.rstrip() + callers, f"{frames[-1].filename}:{frames[-1].lineno}")
    if not isinstance(error, WorldError):
        return Invalid(text, str(path))
    if path.suffix != ".py":
        return read_data_file(path).locate(error)
    return Invalid(text, f"{path}:{_line_in_source(path.read_bytes(), error)}")


def _is_in(root: Path, filename: str) -> bool:
    return Path(filename).is_relative_to(root) and "site-packages" not in filename[len(str(root)) :]


def _in_words(error: Exception) -> str:
    return str(error) if isinstance(error, WorldError) else f"{type(error).__name__}: {error}"


def _line_in_source(source: bytes, error: WorldError) -> int:
    """Where a family's source has the word at fault, or else the last key of the fault's place."""
    mentions: list[tuple[int, object]] = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Constant | ast.keyword):
            mentions.append((node.lineno, node.arg if isinstance(node, ast.keyword) else node.value))
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and node.name == "task":
            mentions.append((node.lineno, node.name))
    keys = re.findall(r"[^\W\d]\w*", error.path)
    section = min((line for line, word in mentions if keys and word == keys[0]), default=0)
    for wanted in filter(None, [error.unknown, *reversed(keys)]):
        if lines := [line for line, word in mentions if word == wanted]:
            return min(lines, key=lambda line: (line < section, line))
    return 1
