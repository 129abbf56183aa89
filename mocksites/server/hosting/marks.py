"""The query parameters that the kit puts at the end of a page's address. A site never sees them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from mocksites.kit.serving import this_request

#: Its value is a form's key: the address shows the page that answered that form.
SENT = "_sent"
#: Its value is a signature: an open page has moved here by itself, which is no visit by the agent.
MOVED = "_moved"
KEY = re.compile(r"[A-Za-z0-9_-]{8,64}")
_IN_QUERY = re.compile(rf"(?:^|&)({SENT}|{MOVED})=({KEY.pattern})$")
_IN_ADDRESS = re.compile(rf"[?&](?:{SENT}|{MOVED})={KEY.pattern}$")


def without_marks(app: WSGIApplication) -> WSGIApplication:
    """`app`, with the mark taken out of each request's address and referrer, and kept for `mark`."""

    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if found := _IN_QUERY.search(query := environ.get("QUERY_STRING", "")):
            environ["QUERY_STRING"] = query[: found.start()]
            if environ["REQUEST_METHOD"] == "GET":
                environ[f"mocksites.mark.{found[1]}"] = found[2]
        if "HTTP_REFERER" in environ:
            environ["HTTP_REFERER"] = _IN_ADDRESS.sub("", environ["HTTP_REFERER"])
        return app(environ, start_response)

    return serve


def mark(name: str) -> str | None:
    found: str | None = this_request().environ.get(f"mocksites.mark.{name}")
    return found


def with_mark(address: str, name: str, value: str) -> str:
    address, sign, fragment = address.partition("#")
    return f"{address}{'&' if '?' in address else '?'}{name}={value}{sign}{fragment}"
