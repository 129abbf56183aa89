"""The `history` and `page` leaves."""

from __future__ import annotations

import math
import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import Any, NamedTuple
from urllib.parse import parse_qs, unquote, urlsplit

from mocksites.grading.evidence import Evidence, Finding, mismatch, quoted, summary
from mocksites.grading.expectations import Happening, HistoryCheck, PageCheck, listed
from mocksites.grading.writings import texts_written
from mocksites.world.clock import parse_duration
from mocksites.world.episode import Episode
from mocksites.world.journal import Entry
from mocksites.world.matchers import matches

#: The kinds of entry that stand for a request.
REQUESTS = ("visit", "action", "refusal", "upload")
# A site serves //cart as it does /cart.
_SLASHES = re.compile(r"//+")
_WORLD_PREFIX = re.compile(r"^/_w/[^/]+")


class _Period(NamedTuple):
    """The part of the journal between two seqs, and with `starts`, within so many `seconds` of the latest of those."""

    evidence: Evidence
    after: float = 0
    before: float = math.inf
    starts: Sequence[Entry] | None = None
    seconds: float = 0

    def find(self, happening: Happening) -> Sequence[Entry]:
        self.evidence.sought.append(happening)
        found = self.evidence.entries.select(
            (happening, self.after, self.before),
            lambda entry: self.after < entry.seq < self.before and fits(happening, entry, self.evidence.episode),
        )
        if (starts := self.starts) is None:
            return found
        return [
            entry
            for entry in found
            if (earlier := bisect_left(starts, entry.seq, key=lambda start: start.seq))
            and (entry.time - starts[earlier - 1].time).total_seconds() <= self.seconds
        ]


def check_history(leaf: HistoryCheck, evidence: Evidence) -> Finding:
    period = _period(leaf, evidence)
    when = " in that period" if leaf.before or leaf.after or leaf.of else ""
    if leaf.order:
        return _check_order(leaf.order, period, when)
    happening = leaf.happened or leaf.never
    assert happening is not None
    found = list(period.find(happening))
    count = 0 if leaf.never else {"gte": 1} if leaf.count is None else leaf.count
    reason = None
    if not matches(count, len(found)):
        often = {0: "never happened", 1: "happened once"}.get(len(found), f"happened {len(found)} times")
        reason = f"It {often}{when}{'' if leaf.count is None else f'; expected {quoted(count)}'}."
    return Finding(reason, found, found[0].describe() if found else None, found[: _asked(count, len(found))])


def _asked(count: int | dict[str, Any], found: int) -> int:
    """Only as many irreversible acts are claimed as were asked for."""
    if isinstance(count, int):
        return count if count <= found else 0
    return next((number for number in range(1, found + 1) if matches(count, number)), 0)


def _check_order(steps: list[Happening], period: _Period, when: str) -> Finding:
    found: list[Entry] = []
    for number, step in enumerate(steps, start=1):
        if not (fitting := period.find(step)):
            reason = f"Step {number} did not happen{f' after step {number - 1}' if found else ''}{when}."
            return Finding(reason, found, claims=found)
        found.append(fitting[0])
        period = period._replace(after=fitting[0].seq)
    return Finding(None, found, list(map(summary, found)), found)


def _period(leaf: HistoryCheck, evidence: Evidence) -> _Period:
    """What `before`, `after` and `within` leave."""

    def marks(mark: str | Happening) -> Sequence[Entry]:
        return _Period(evidence).find(Happening(event=mark) if isinstance(mark, str) else mark)

    period = _Period(evidence)
    if leaf.before and (ends := marks(leaf.before)):
        period = period._replace(before=ends[0].seq)
    if leaf.after:
        starts = marks(leaf.after)
        period = period._replace(after=starts[0].seq if starts else math.inf)
    if leaf.of:
        period = period._replace(starts=marks(leaf.of), seconds=parse_duration(leaf.within))
    return period


def fits(happening: Happening, entry: Entry, episode: Episode) -> bool:
    if happening.event:
        is_kind = entry.kind in ("action", "disturbance") and entry.event == happening.event
    elif entry.actor != happening.actor:
        return False
    elif happening.visit:
        page = PageCheck(happening.visit) if isinstance(happening.visit, str) else happening.visit
        is_kind = entry.kind == "visit" and page.site in (None, entry.site)
        is_kind = is_kind and matches(_pattern(page), _address(entry.site, **entry.args))
    elif not (happening.action or happening.refused):
        # A question to the user is an action of no site.
        is_kind = entry.kind in REQUESTS if happening.wrote is None else entry.kind == "action" and bool(entry.site)
    else:
        kind = "action" if happening.action else "refusal"
        is_kind = entry.kind == kind and entry.name in listed(happening.action or happening.refused)
    outcome = {"message": entry.error} if entry.kind == "refusal" else entry.result
    return (
        is_kind
        and entry.via in (listed(happening.via) or [entry.via])
        and (happening.where is None or matches(happening.where, outcome))
        and (happening.args is None or matches(happening.args, entry.args))
        and not any(fits(other, entry, episode) for other in happening.but)
        and (happening.wrote is None or any(matches(happening.wrote, text) for text in texts_written(entry, episode)))
    )


def check_page(leaf: PageCheck, evidence: Evidence) -> Finding:
    evidence.is_of_the_moment = True
    last = evidence.episode.head.facts.get("url") or {}
    if not (url := evidence.url or last.get("address")):
        return Finding("The agent opened no page.")
    try:
        address = _locate(url, last.get("site"), evidence.episode)
    except ValueError:
        return Finding("The last address is no URL.", url)
    if address["site"] is None:
        return Finding("The last page is on none of the sites.", url)
    return Finding(mismatch("The last page", _pattern(leaf), address), address, address)


def _locate(url: str, last_site: str | None, episode: Episode) -> dict[str, Any]:
    parts, sites = urlsplit(url), episode.library.sites
    parts = parts._replace(path=_SLASHES.sub("/", parts.path))
    hosts = {host: site.name for site in sites.values() for host in (site.name, *getattr(site, "aliases", ()))}
    if parts.scheme not in ("", "http", "https"):
        return _address(None, parts.path, parts.query)
    site = hosts.get(parts.hostname.partition(".")[0]) if parts.hostname else last_site
    path = _WORLD_PREFIX.sub("", parts.path)
    if site is None and path != parts.path:
        name, _, rest = path.removeprefix("/").partition("/")
        site, path = hosts.get(name), f"/{rest}"
    address = _address(site, unquote(path), parts.query)
    # An export does not know its server's name, and anybody's host may begin with "mail".
    may_be_outside = path == parts.path and not (parts.hostname or ".localhost").endswith(".localhost")
    return address | {"site": None} if may_be_outside and not _was_served(address, episode) else address


def _was_served(address: dict[str, Any], episode: Episode) -> bool:
    """The query is left out, since a page's script may have rewritten it."""
    served = episode.entries.tally("served", frozenset[tuple[str, str]](), _add_pages)
    return (address["site"], address["path"]) in served


def _add_pages(pages: frozenset[tuple[str, str]], entries: Sequence[Entry]) -> frozenset[tuple[str, str]]:
    visits = (_address(entry.site, **entry.args) for entry in entries if entry.kind == "visit")
    return pages | {(visit["site"], visit["path"]) for visit in visits}


def _address(site: str | None, path: str, query: str, **_others: Any) -> dict[str, Any]:
    parameters = {name: values[0] if len(values) == 1 else values for name, values in parse_qs(query).items()}
    return {"site": site, "path": _SLASHES.sub("/", path).rstrip("/") or "/", "query": parameters}


def _pattern(page: PageCheck) -> dict[str, Any]:
    path = (unquote(page.path).rstrip("/") or "/") if isinstance(page.path, str) else page.path
    # Parameters are text, though `page: 2` is the natural way to write one.
    query = page.query and {name: str(value) if type(value) is int else value for name, value in page.query.items()}
    return {key: part for key, part in (("site", page.site), ("path", path), ("query", query)) if part is not None}
