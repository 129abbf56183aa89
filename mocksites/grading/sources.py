"""Reading a file of code or settings as the program that runs it would, so that a comment counts for nothing."""

from __future__ import annotations

import configparser
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from mocksites.world.datafiles import read_data
from mocksites.world.errors import Invalid
from mocksites.world.file_contents import Sheet, Unreadable, read_text

MAX_SOURCE_CHARACTERS = 200_000


def _source(content: bytes) -> str:
    if len(text := read_text(content)) > MAX_SOURCE_CHARACTERS:
        raise Unreadable(f"It is over the limit of {MAX_SOURCE_CHARACTERS:,} characters.")
    return text


def read_yaml(content: bytes) -> Any:
    return _yaml_of(_source(content))


# Each step's grade reads the same file again.
@lru_cache(maxsize=16)
def _yaml_of(text: str) -> Any:
    try:
        return read_data(text.encode(), Path("line")).value
    except Invalid as error:
        raise Unreadable(f"It is not YAML: {error}") from None


def read_ini(content: bytes) -> dict[str, dict[str, str]]:
    """Settings by section. Those above the first section, as in a .env file, are in the section ""."""
    parser = configparser.ConfigParser(interpolation=None, inline_comment_prefixes=("#", ";"), default_section="\n")
    parser.optionxform = str  # type: ignore[assignment, method-assign]
    try:
        parser.read_string(f"[\0]\n{_source(content)}", "the file")
    except configparser.Error as error:
        raise Unreadable(f"It is not an INI file: {' '.join(error.message.split())}") from None
    return {name.strip("\0"): dict(parser[name]) for name in parser.sections() if name != "\0" or parser[name]}


def read_tables(content: bytes) -> list[Sheet]:
    """The tables that Markdown shows. Those with the same headings are one, or a second could hold other guesses."""
    return _tables_of(_source(content))


@lru_cache(maxsize=16)
def _tables_of(text: str) -> list[Sheet]:
    from markdown_it import MarkdownIt  # Slow to import.

    tables: list[list[list[str]]] = []
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(text)
    for token, inner in pairwise(tokens):
        if token.type == "table_open":
            tables.append([])
        elif token.type == "tr_open":
            tables[-1].append([])
        elif token.type in ("th_open", "td_open"):
            tables[-1][-1].append(_standing(inner.children or []))
    if not tables:
        raise Unreadable("It has no Markdown table.")
    joined: dict[tuple[str, ...], list[list[str]]] = {}
    for table in tables:
        order = sorted(range(len(table[0])), key=lambda column: table[0][column].casefold())
        heading, *rows = ([row[column] for column in order] for row in table)
        joined.setdefault(tuple(map(str.casefold, heading)), [heading]).extend(rows)
    return [Sheet("", rows) for rows in joined.values()]


def read_prose(content: bytes) -> list[str]:
    """The lines of Markdown that are no part of a table."""
    return [line for line in _source(content).splitlines() if "|" not in line]


def _standing(parts: Sequence[Any]) -> str:
    """A cell's text, without its emphasis, its links' addresses and what is struck out."""
    text, struck = "", 0
    for part in parts:
        struck += {"s_open": 1, "s_close": -1}.get(part.type, 0)
        if not struck:
            text += " " if part.type == "html_inline" else part.content
    return text.strip()


def read_lines(name: str, content: bytes) -> list[str]:
    """A file's lines, trimmed, without blank ones and without the comments of the language that its name shows."""
    from pygments.lexers import HtmlLexer, find_lexer_class_for_filename  # Slow to import.
    from pygments.token import Comment

    # Markdown's comments are HTML's, and a file of no known kind most often has the shell's.
    kind = HtmlLexer if name.lower().endswith((".md", ".markdown")) else find_lexer_class_for_filename(name)
    lexer = (kind or find_lexer_class_for_filename("script.sh") or HtmlLexer)()
    kept = (
        "\n" * text.count("\n")
        if token in Comment and token not in Comment.Preproc and token not in Comment.PreprocFile
        else text
        for token, text in lexer.get_tokens(_source(content))
    )
    return [line.strip() for line in "".join(kept).split("\n") if line.strip()]
