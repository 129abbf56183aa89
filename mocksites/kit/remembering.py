"""Macros whose text is remembered. A file names them, before it defines them, in two lists.

The text of one in `pure_macros` depends only on its arguments, the site's root and the world id in its forms. One in
`field_macros` draws fields, and so depends on its form's name too, and on what was typed into a form that is refused.
Arguments are compared by content. A call with one that is no plain data, such as a `caller`, is drawn afresh.
"""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any

from jinja2 import Undefined
from markupsafe import Markup
from msgspec import msgpack

from mocksites.kit.answering import refusal_of
from mocksites.kit.forms import field_of
from mocksites.kit.serving import WORLD_FIELD, this_request, world_field
from mocksites.world import record_faults

Draw = Callable[..., Markup]
_MOST_BYTES, _LONGEST_TEXT, _ENTRY_BYTES = 6 * 2**20, 64_000, 200


def _marked(value: Any) -> msgpack.Ext:
    """`Markup` equals the text that it holds, yet is written differently."""
    if type(value) is Markup:
        return msgpack.Ext(1, value.encode())
    if type(value) is Undefined:
        return msgpack.Ext(2, b"")
    raise TypeError


_as_key = msgpack.Encoder(enc_hook=_marked).encode


class Texts:
    """What one site's macros have written. It forgets all when it is full."""

    def __init__(self) -> None:
        #: A text with forms is kept in the pieces between their world's fields.
        self._texts: dict[bytes, Markup | list[str]] = {}
        self._size = 0
        self._faults = os.environ.get(record_faults.VARIABLE)

    def pure(self, name: str, draw: Draw, form: str = "") -> Draw:
        def remembered(*args: Any, **kwargs: Any) -> Markup:
            try:
                key = _as_key((name, form, this_request().script_root, args, kwargs))
            except (TypeError, ValueError, OverflowError, RuntimeError):
                return draw(*args, **kwargs)
            if (kept := self._texts.get(key)) is None:
                return self._keep(key, draw(*args, **kwargs))
            text = Markup(str.join(world_field(), kept)) if isinstance(kept, list) else kept
            if self._faults and text != draw(*args, **kwargs):
                record_faults.write(self._faults, [f"{name} is remembered, but depends on more than its arguments"])
            return text

        return remembered

    def of_fields(self, name: str, draw: Draw) -> Draw:
        def remembered(*args: Any, **kwargs: Any) -> Markup:
            return (draw if refusal_of() else self.pure(name, draw, field_of("").form))(*args, **kwargs)

        return remembered

    def _keep(self, key: bytes, text: Markup) -> Markup:
        field = world_field()
        # A form that is drawn for no world has no field, and so nothing to show where another world's belongs.
        if len(key) + len(text) > _LONGEST_TEXT or (not field and "<form" in text):
            return text
        if self._size > _MOST_BYTES:
            self._texts, self._size = {}, 0
        self._texts[key] = str.split(text, field) if field and WORLD_FIELD in text else text
        self._size += len(key) + len(text) + _ENTRY_BYTES
        return text
