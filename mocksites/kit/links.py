"""Addresses. State never holds a host name, so that a world can move between servers."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import starmap
from typing import Any
from urllib.parse import quote, urlencode

from flask import request

from mocksites.kit.serving import this_request, visitor

_STORED = re.compile(r"https://([a-z][a-z0-9-]*)\.sites\.example(?![\w-]|\.\w)")
_LONGEST_REMEMBERED = 500


def site_link(site: str, path: str = "/") -> str:
    """A link to a page of any site that can be kept in the state. `resolve_links` makes it work."""
    return f"https://{site}.sites.example{path}"


def resolve_links(text: str) -> str:
    """`text` with each `site_link` pointing to this server and this world."""
    return _STORED.sub(lambda found: visitor().site_url(found[1]), text)


def cookieless_url(path: str = "") -> str:
    """An absolute address on this site that names its world, for git and other clients that keep no cookies."""
    current = visitor()
    return current.site_url(current.site.name, cookieless=True) + path


def sandbox_url(host: str, path: str = "/") -> str:
    """An absolute address on one of the site's `sandboxes`, in this world."""
    return visitor().site_url(host, cookieless=True) + path


def quote_path(path: str) -> str:
    """A request's decoded path, as a browser writes it."""
    return quote(path, safe="/:@!$&'()*+,;=")


def url_with(**changes: Any) -> str:
    """This page's address with some query parameters changed. None removes one, and a list repeats it."""
    asked = this_request()
    pairs: list[tuple[str, str | bytes]] = [pair for pair in asked.args.items(multi=True) if pair[0] not in changes]
    for name, value in changes.items():
        for one in value if isinstance(value, list | tuple) else (value,):
            if one is not None:
                pairs.append((name, one if type(one) is bytes else str(one)))
    path = _quoted_path(asked.script_root + asked.path)
    if not pairs:
        return path
    is_long = len(asked.query_string) > _LONGEST_REMEMBERED
    return f"{path}?{urlencode(pairs) if is_long else '&'.join(starmap(_parameter, pairs))}"


# A list's links repeat its own path and parameters dozens of times.
_quoted_path = lru_cache(maxsize=16)(quote_path)


@lru_cache(maxsize=1024)
def _parameter(name: str, value: str | bytes) -> str:
    return urlencode([(name, value)])


def local_url(address: str | None, fallback: str) -> str:
    """`address` if it is on this site, else `fallback`. For a form's return address, or `request.referrer`."""
    address = (address or "").removeprefix(request.host_url.rstrip("/"))
    return address if re.fullmatch(r"/(?![/\\])[^\x00-\x20]*", address) else fallback
