"""Flask and Jinja with shorter ways through what a page does hundreds of times. What they write is the same."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, MutableMapping
from functools import cached_property
from inspect import CO_COROUTINE
from types import FunctionType
from typing import Any

from flask import Flask, has_request_context
from flask.templating import Environment
from jinja2 import Undefined
from markupsafe import Markup, escape

from mocksites.kit.compiling import QuickContext, QuickGenerator, QuickMacro
from mocksites.kit.remembering import Texts
from mocksites.kit.serving import this_request
from mocksites.world.values import FrozenDict

_find_special = re.compile("[&<>'\"]").search
_PLAIN = frozenset({str, int, type(None)})
_MOST_ADDRESSES, _LONGEST_ADDRESS = 8_192, 300
_OF_DICT = frozenset(dir(FrozenDict))


def escaped(value: Any) -> str:
    """As `escape`, but what needs no escaping is not made into `Markup`, which costs several times as much."""
    kind = type(value)
    if kind is Markup or (kind is str and not _find_special(value)):
        return value  # type: ignore[no-any-return]
    return "" if kind is Undefined else str(value) if kind is int else escape(value)


class QuickEnvironment(Environment):
    code_generator_class = QuickGenerator
    context_class = QuickContext
    macro_class = QuickMacro
    escaped = staticmethod(escaped)

    @cached_property
    def texts(self) -> Texts:
        return Texts()

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Every render, include and import copies a template's globals, which is slow through a `ChainMap`."""
        return super().make_globals(d) if d else self.globals

    def getattr(self, obj: Any, attribute: str) -> Any:
        """Jinja finds a record's field only after failing, with an exception, to find an attribute of that name."""
        kind = type(obj)
        if (kind is FrozenDict or kind is dict) and attribute not in _OF_DICT:
            return obj[attribute] if attribute in obj else self.undefined(obj=obj, name=attribute)
        try:
            return getattr(obj, attribute)
        except AttributeError:
            pass
        try:
            return obj[attribute]
        except (TypeError, LookupError, AttributeError):
            return self.undefined(obj=obj, name=attribute)


class QuickFlask(Flask):
    jinja_environment = QuickEnvironment
    # A site has only so many templates, and a page asks for a dozen. Keeping their order of use would cost a lock each.
    jinja_options = {"cache_size": -1}

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """Flask asks this of every hook in every request, by a search through wrappers that a plain function lacks."""
        is_plain = type(func) is FunctionType and not func.__dict__ and not func.__code__.co_flags & CO_COROUTINE
        return func if is_plain else super().ensure_sync(func)

    @cached_property
    def _addresses(self) -> dict[Hashable, str]:
        return {}

    def url_for(self, endpoint: str, /, **values: Any) -> str:  # type: ignore[override]
        """Remembered from the site's root on, where nothing else about the request can play a part."""
        if not has_request_context() or (values and not _PLAIN.issuperset(map(type, values.values()))):
            return super().url_for(endpoint, **values)
        root, key = this_request().script_root, (endpoint, *values.items()) if values else endpoint
        if (rest := self._addresses.get(key)) is not None:
            return root + rest
        address = super().url_for(endpoint, **values)
        if address.startswith(f"{root}/") and len(address) <= _LONGEST_ADDRESS and self._is_built_plainly(endpoint):
            if len(self._addresses) >= _MOST_ADDRESSES:
                self._addresses.clear()
            self._addresses[key] = address.removeprefix(root)
        return address

    def _is_built_plainly(self, endpoint: str) -> bool:
        steps = endpoint.split(".")
        owners = {None, *(".".join(steps[:length]) for length in range(1, len(steps)))}
        return bool(steps[0]) and not self.url_build_error_handlers and owners.isdisjoint(self.url_default_functions)
