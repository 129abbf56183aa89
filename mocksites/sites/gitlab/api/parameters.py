"""Reading parameters as GitLab does: from the query and any kind of body at once, forgiving their types."""

from __future__ import annotations

import inspect
import re
import typing
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, NamedTuple, TypeVar

import msgspec
from flask import Request, g, request
from msgspec import inspect as types
from werkzeug.datastructures import FileStorage, ImmutableMultiDict, MultiDict, iter_multi_items

from mocksites.kit import Action, Record, act_on_json, save_upload

R = TypeVar("R")

_BOOLEANS = dict.fromkeys(("true", "t", "yes", "y", "on", "1"), True)
_BOOLEANS |= dict.fromkeys(("false", "f", "no", "n", "off", "0"), False)
_NESTED = re.compile(r"([^\[\]]+)((?:\[[^\[\]]*\]){1,4})")
_MAX_DEPTH = 20


class BadParameter(Exception):
    """Answered with 400 and `{"error": "title is missing"}`."""


class Expected(NamedTuple):
    name: str
    kind: types.Type
    required: bool


class _Pairs(ImmutableMultiDict[str, Any]):
    """Remembers the order across names, on which the meaning of `actions[][action]` depends."""

    def __init__(self, mapping: Any = None) -> None:
        self.pairs = list(iter_multi_items(mapping or ()))
        super().__init__(self.pairs)


class OrderedRequest(Request):
    parameter_storage_class = _Pairs


def parameters() -> dict[str, Any]:
    """The query's parameters, overridden by the body's. A parameter that is given twice becomes a list."""
    if "api_parameters" not in g:
        g.api_parameters = _nest(request.args) | _nest(request.form) | _json_body()
    found: dict[str, Any] = g.api_parameters
    return found


def _json_body() -> dict[str, Any]:
    # Clients label every request as JSON, including those without a body.
    if not request.is_json or not (raw := request.get_data().strip()):
        return {}
    try:
        body = msgspec.json.decode(raw)
    except (msgspec.MsgspecError, UnicodeDecodeError, RecursionError):
        raise BadParameter("The body is not valid JSON") from None
    if not isinstance(body, dict) or _deeper_than(body, _MAX_DEPTH):
        raise BadParameter(f"The body must be a JSON object, nested at most {_MAX_DEPTH} levels deep")
    return body


def _deeper_than(value: Any, levels: int) -> bool:
    inside = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return any(levels == 0 or _deeper_than(item, levels - 1) for item in inside)


def _nest(fields: MultiDict[str, str]) -> dict[str, Any]:
    root: dict[str, Any] = {}
    for key, value in fields.pairs if isinstance(fields, _Pairs) else fields.items(multi=True):
        nested = _NESTED.fullmatch(key)
        _place(root, [nested[1], *nested[2][1:-1].split("][")] if nested else [key], value, key)
    return root


def _place(holder: dict[str, Any], steps: list[str], value: str, key: str) -> None:
    """Store `value` under `a`, `a[]`, `a[b]` or `a[][b]`. In the last, a repeated `b` starts the next object."""
    name, *rest = steps
    if not rest:
        earlier = holder.get(name)
        holder[name] = value if earlier is None else [*(earlier if isinstance(earlier, list) else [earlier]), value]
        return
    inner = holder.setdefault(name, {} if rest[0] else [])
    if not isinstance(inner, dict if rest[0] else list):
        raise BadParameter(f"{key} is invalid")
    if isinstance(inner, dict):
        _place(inner, rest, value, key)
    elif len(rest) == 1:
        inner.append(value)
    else:
        if not inner or not isinstance(inner[-1], dict) or rest[1] in inner[-1]:
            inner.append({})
        _place(inner[-1], rest[1:], value, key)


@cache
def expected_by(target: Callable[..., Any], keywords_only: bool = False) -> tuple[Expected, ...]:
    """The parameters of a function, or the fields of a Struct, by their names in a request."""
    if isinstance(target, type):
        return tuple(_fields(types.type_info(target)))
    hints = typing.get_type_hints(target, include_extras=True)
    return tuple(
        Expected(each.name.removesuffix("_"), types.type_info(hints[each.name]), each.default is each.empty)
        for each in inspect.signature(target).parameters.values()
        if each.kind is each.KEYWORD_ONLY or (each.kind is each.POSITIONAL_OR_KEYWORD and not keywords_only)
        if each.name != "world"
    )


def _fields(struct: types.Type) -> list[Expected]:
    assert isinstance(struct, types.StructType | types.TypedDictType)
    return [Expected(field.encode_name, field.type, field.required) for field in struct.fields]


def take(expected: Iterable[Expected], given: Record | None = None, prefix: str = "") -> dict[str, Any]:
    """The expected parameters that are present, each as its type. Nulls and unknown names are ignored."""
    given = parameters() if given is None else given
    taken, missing = {}, []
    for name, kind, required in expected:
        label = f"{prefix}[{name}]" if prefix else name
        if given.get(name) is not None and (value := _coerce(given[name], kind, label)) is not None:
            taken[name] = value
        elif required:
            missing.append(f"{label} is missing")
    if missing:
        raise BadParameter(", ".join(missing))
    return taken


def _coerce(value: Any, kind: types.Type, name: str) -> Any:
    """`value` as JSON of that type, or None for empty text where that means nothing."""
    match kind:
        case types.Metadata():
            return _coerce(value, kind.type, name)
        case types.UnionType():
            return _coerce_to_any(value, [each for each in kind.types if not isinstance(each, types.NoneType)], name)
        case types.ListType():
            items = [part.strip() for part in value.split(",") if part.strip()] if isinstance(value, str) else value
            items = items if isinstance(items, list) else [items]
            coerced = (_coerce(item, kind.item_type, name) for item in items if item is not None)
            return [item for item in coerced if item is not None]
        case types.StructType() | types.TypedDictType() if isinstance(value, dict):
            return take(_fields(kind), value, name)
        case types.DictType() if isinstance(value, dict):
            return {key: _coerce(item, kind.value_type, name) for key, item in value.items() if item is not None}
        case types.AnyType():
            return value
    if isinstance(value, list) and value:
        value = value[-1]
    if value is None or isinstance(value, dict | list):
        raise BadParameter(f"{name} is invalid")
    return _coerce_scalar(str(value).lower() if isinstance(value, bool) else str(value), kind, name)


def _coerce_to_any(value: Any, kinds: list[types.Type], name: str) -> Any:
    *first, last = sorted(kinds, key=lambda kind: isinstance(kind, types.StrType))
    for kind in first:
        try:
            if (coerced := _coerce(value, kind, name)) is not None:
                return coerced
        except BadParameter:
            continue
    return _coerce(value, last, name)


def _coerce_scalar(text: str, kind: types.Type, name: str) -> Any:
    match kind:
        case types.StrType():
            return text
        case types.LiteralType() if text in (choices := {str(choice): choice for choice in kind.values}):
            return choices[text]
        case _ if not text:
            return None
        case types.LiteralType():
            raise BadParameter(f"{name} does not have a valid value")
        case types.BoolType() if text.lower() in _BOOLEANS:
            return _BOOLEANS[text.lower()]
        case types.IntType() if re.fullmatch(r"-?[0-9]{1,18}", text):
            return int(text)
        case types.FloatType() if re.fullmatch(r"-?[0-9]{1,18}(\.[0-9]+)?", text):
            return float(text)
    raise BadParameter(f"{name} is invalid")


def options(struct: type[R]) -> R:
    """The request's parameters as the fields of a Struct."""
    fields: Callable[..., R] = struct
    return msgspec.convert(take(expected_by(fields)), struct)


def perform(action: Action[..., R], /, **fixed: Any) -> R:
    """Run an action on `fixed`, and on whichever of its other arguments the request gives."""
    offered = take(each for each in expected_by(action.function) if each.name not in fixed)
    return act_on_json(action, offered | {name: value for name, value in fixed.items() if value is not None})


def uploaded(field: str) -> FileStorage:
    if (upload := request.files.get(field)) is None:
        raise BadParameter(f"{field} is invalid" if parameters().get(field) else f"{field} is missing")
    return upload


def avatar_change() -> str | None:
    """The stored name of a new picture, empty text to remove the old one, or None to keep it."""
    if parameters().get("avatar") == "":
        return ""
    if "avatar" not in request.files and parameters().get("avatar") is None:
        return None
    return str(save_upload(uploaded("avatar"))["filename"])
