"""Answers in GitLab's forms: JSON, pages of lists, and errors."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from http import HTTPStatus
from typing import Any, Literal, TypeVar
from urllib.parse import quote, unquote, urlencode, urlsplit

import msgspec
from flask import Response, request

from mocksites.kit import Record, Refusal, cookieless_url
from mocksites.sites.gitlab.api.parameters import BadParameter, options
from mocksites.sites.gitlab.records import found

T = TypeVar("T")
Sort = Literal["asc", "desc"]
PREFIX = "/api/v4"
# GitLab's times have milliseconds, and scripts parse them so. Quotes within text are escaped, so text never matches.
_TIME = re.compile(rb'(_(?:at|date|since)":"[0-9-]{10}T[0-9:]{8})Z"')
ACCEPTED = {"message": "202 Accepted"}


class _Paging(msgspec.Struct):
    page: int = 1
    per_page: int = 20


def answer(body: Any, status: int = 200) -> Response:
    return Response(_TIME.sub(rb'\1.000Z"', msgspec.json.encode(body)), status, content_type="application/json")


def raw_path() -> str:
    """The path after `/api/v4` as the client wrote it. WSGI's own has lost the difference between `/` and `%2F`."""
    target = request.environ.get("RAW_URI") or request.environ.get("REQUEST_URI") or quote(request.path)
    path = target.partition("?")[0] if target.startswith("/") else urlsplit(target).path
    # Servers hand over the target's bytes as Latin-1, and some clients do not escape UTF-8.
    segments = quote(path.encode("latin-1", "replace"), safe="/%").split("/")
    plain = [unquote(segment) for segment in segments]
    start = next((n for n in range(len(plain)) if plain[n : n + 2] == ["api", "v4"]), len(plain))
    return "/" + "/".join(segments[start + 2 :]).rstrip("/")


def web_url(path: str) -> str:
    """An address under the base URL that the client used."""
    return request.url_root.rstrip("/") + quote(path, safe="/:@!$&'()*+,;=~")


def encoded(name: str) -> str:
    """A name as one segment of a path."""
    return quote(name, safe="")


def open_url(path: str) -> str:
    """An address that finds its world with neither cookie nor token: for pictures and for git."""
    return web_url(path) if request.script_root else cookieless_url(quote(path))


def paged(rows: Iterable[T], show: Callable[[T], Any] | None = None) -> Response:
    """The page of `rows` that the request asks for, with the headers that lead to the others."""
    paging = options(_Paging)
    page, per_page = max(paging.page, 1), min(paging.per_page, 100) if paging.per_page > 0 else 20
    every = rows if isinstance(rows, Sequence) else list(rows)
    last = max(1, -(-len(every) // per_page))
    shown = every[(page - 1) * per_page : page * per_page]
    response = answer([show(row) for row in shown] if show else list(shown))
    before, after = page - 1 if 1 < page <= last else None, page + 1 if page < last else None
    counts = {"Page": page, "Per-Page": per_page, "Total": len(every), "Total-Pages": last}
    for name, count in (counts | {"Next-Page": after, "Prev-Page": before}).items():
        response.headers[f"X-{name}"] = "" if count is None else str(count)
    kept = [(key, value) for key, value in request.args.items(multi=True) if key not in ("page", "per_page")]
    address = web_url(PREFIX) + raw_path()
    response.headers["Link"] = ", ".join(
        f'<{address}?{urlencode([*kept, ("page", number), ("per_page", per_page)])}>; rel="{relation}"'
        for relation, number in {"prev": before, "next": after, "first": 1, "last": last}.items()
        if number
    )
    return response


def refused(refusal: Refusal) -> Response:
    status, message = refusal.status, refusal.message
    heading = f"{status} {HTTPStatus(status).phrase}"
    if status == 304:
        return Response(status=304)
    if status == 401:
        return answer({"message": heading}, status)
    if status == 404:
        return answer({"message": f"404 {message}"}, status)
    if status in (403, 405):
        return answer({"message": f"{heading} - {message}"}, status)
    if refusal.fields and status != 409:
        return answer({"message": {field: [problem] for field, problem in refusal.fields.items()}}, status)
    return answer({"message": message}, status)


def check_changes(now: object, wanted: bool) -> None:
    """Answer 304 to a request to star, follow or subscribe, or to stop, that would change nothing."""
    if bool(now) == wanted:
        raise Refusal("Nothing changed.", status=304)


def pick(record: Record, names: str) -> dict[str, Any]:
    """The fields of `record` that are named, with spaces between them."""
    return {name: record.get(name) for name in names.split()}


def one_of(rows: Iterable[Record], key: int | str, what: str) -> Record:
    """The row with this id, or 404."""
    return found(next((row for row in rows if row["id"] == key), None), what)


def ordered(rows: Iterable[Record], field: str, sort: str) -> list[Record]:
    """Rows by one field and then by id. Those without the field come last either way."""

    def key(row: Record) -> tuple[Any, ...]:
        value = row[field]
        return value.casefold() if isinstance(value, str) else value, row.get("id", 0)

    rows = list(rows)
    known = sorted((row for row in rows if row.get(field) is not None), key=key, reverse=sort == "desc")
    return known + [row for row in rows if row.get(field) is None]


def searched(rows: Iterable[Record], search: str | None, fields: str) -> list[Record]:
    """The rows that have every word of `search` in one of the fields."""
    words = (search or "").casefold().split()

    def text(row: Record) -> str:
        return "\n".join(str(row.get(field) or "") for field in fields.split()).casefold()

    return [row for row in rows if not words or all(word in text(row) for word in words)]


def having(rows: Iterable[Record], **fields: Any) -> list[Record]:
    """The rows whose fields have these values. None asks for nothing."""
    wanted = {name: value for name, value in fields.items() if value is not None}
    return [row for row in rows if all(row.get(name) == value for name, value in wanted.items())]


def moment(name: str, text: str) -> datetime:
    """A parameter's date or timestamp, in UTC unless it says otherwise."""
    try:
        parsed = datetime.fromisoformat(text)
        return parsed.astimezone(UTC) if parsed.tzinfo else parsed.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise BadParameter(f"{name} is invalid") from None


def during(rows: Iterable[Record], name: str, after: str | None, before: str | None) -> list[Record]:
    """Apply `<name>_after` and `<name>_before` to the field `<name>_at`."""
    first = moment(f"{name}_after", after) if after else None
    last = moment(f"{name}_before", before) if before else None
    if first is None and last is None:
        return list(rows)
    timed = ((row, datetime.fromisoformat(row[f"{name}_at"])) for row in rows)
    return [row for row, time in timed if (first or time) <= time <= (last or time)]
