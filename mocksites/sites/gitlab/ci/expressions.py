"""Variables in text, and the conditions of `rules:if`."""

from __future__ import annotations

import re
from collections.abc import Mapping

from mocksites.kit import Invalid, OverLimit, matches
from mocksites.sites.gitlab.ci.document import ConfigError

Variables = Mapping[str, str]
MAX_TOKENS, MAX_TEXT = 200, 2000

_VARIABLE = re.compile(r"\$(?:\{(\w+)\}|(\w+))")
_PATTERN = re.compile(r"/((?:\\.|[^/\\])+)/([ims]*)")
_TOKEN = re.compile(rf"""{_VARIABLE.pattern}|"[^"]*"|'[^']*'|{_PATTERN.pattern}|null|==|!=|=~|!~|&&|\|\||\S""")


def expand(text: str, variables: Variables) -> str:
    return _VARIABLE.sub(lambda found: variables.get(found[1] or found[2], "")[:MAX_TEXT], text[:MAX_TEXT])[:MAX_TEXT]


def is_pattern(text: str) -> bool:
    return len(text) > 2 and text.startswith("/") and text.rstrip("ims").endswith("/")


def searches(pattern: str, text: str) -> bool:
    """Whether `/a pattern/i` occurs in the text."""
    source, _, flags = pattern[1:].rpartition("/")
    try:
        return matches({"matches": f"(?{flags}){source}" if flags else source}, text)
    except (Invalid, OverLimit) as error:
        raise ConfigError(f"{pattern}: {error.message.removesuffix('.')}") from None


def holds(expression: str, variables: Variables) -> bool:
    """Evaluate a condition. All of it is read, so any mistake shows whatever the variables are."""
    return _Condition(expression, variables).value()


class _Condition:
    def __init__(self, expression: str, variables: Variables) -> None:
        self._tokens = [found[0] for found in _TOKEN.finditer(expression[:MAX_TEXT])][::-1]
        self._variables = variables
        self._mistake = ConfigError(f"invalid expression syntax: {expression[:200]}")
        if len(self._tokens) > MAX_TOKENS or len(expression) > MAX_TEXT:
            raise self._mistake

    def value(self) -> bool:
        value = self._either()
        if self._tokens:
            raise self._mistake
        return value

    def _take(self, *tokens: str) -> str | None:
        return self._tokens.pop() if self._tokens and self._tokens[-1] in tokens else None

    def _either(self) -> bool:
        value = self._both()
        while self._take("||"):
            value |= self._both()
        return value

    def _both(self) -> bool:
        value = self._comparison()
        while self._take("&&"):
            value &= self._comparison()
        return value

    def _comparison(self) -> bool:
        if self._take("!"):
            return not self._comparison()
        if self._take("("):
            value = self._either()
            if not self._take(")"):
                raise self._mistake
            return value
        left = self._operand()
        if (operator := self._take("==", "!=", "=~", "!~")) is None:
            return bool(left)
        right = self._operand()
        if operator in ("==", "!="):
            return (left == right) == (operator == "==")
        return (right is not None and is_pattern(right) and searches(right, left or "")) == (operator == "=~")

    def _operand(self) -> str | None:
        token = self._tokens.pop() if self._tokens else ""
        if found := _VARIABLE.fullmatch(token):
            return self._variables.get(found[1] or found[2])
        if token == "null":
            return None
        if len(token) < 2 or token[0] not in "\"'/":
            raise self._mistake
        return token if token[0] == "/" else token[1:-1]
