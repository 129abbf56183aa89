"""Checking expectations whole, so that a slip is an error with a place and never a check that quietly passes."""

from __future__ import annotations

import difflib
import re
from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Any

import msgspec

from mocksites.grading.answers.leaf import check_answer
from mocksites.grading.expectations import (
    BRANCHES,
    LEAVES,
    Allowance,
    Check,
    Expectations,
    FileCheck,
    Happening,
    HistoryCheck,
    PageCheck,
    RecordCheck,
    StateCheck,
    UpdateCheck,
    listed,
)
from mocksites.grading.sheets import CELL_ADDRESS
from mocksites.world.clock import parse_duration
from mocksites.world.errors import Invalid, unknown
from mocksites.world.jsonpath import check_jsonpath
from mocksites.world.library import action_names
from mocksites.world.matchers import MATCHER_NAMES, check_pattern, is_reference
from mocksites.world.references import check_reference, references, split
from mocksites.world.sites import SiteRules
from mocksites.world.values import Record, convert

_ALLOWANCE_KEYS = {
    "table": {"site", "table", "op", "where", "fields", "to", "max"},
    "action": {"action", "args", "max"},
    "courtesies": {"courtesies", "except"},
}
CHECK_REFERENCE = re.compile(r"\.([\w-]+)(.*)", re.DOTALL)


def read_expectations(
    written: Record, sites: Mapping[str, SiteRules], events: Collection[str], steps: Collection[str] = ()
) -> Expectations:
    """The `expect`, `allow` and `pass_above` of `written`. A list under `expect` is short for `all`."""
    given = {key: written[key] for key in Expectations.__struct_fields__ if written.get(key) is not None}
    is_short = isinstance(given.get("expect"), list)
    try:
        expectations = convert(given | {"expect": {"all": given["expect"]}} if is_short else given, Expectations)
        reviewer = _Reviewer(sites, events, steps)
        reviewer.check(expectations.expect, "expect")
        for position, allowance in enumerate(expectations.allow):
            reviewer.allowance(allowance, f"allow[{position}]")
    except Invalid as error:
        path = re.sub(r"^expect\.all", "expect", error.path) if is_short else error.path
        raise Invalid(error.message, path, unknown=error.unknown) from None
    return expectations


def check_brief(
    written: Record, sites: Mapping[str, SiteRules], events: Collection[str], steps: Collection[str] = ()
) -> None:
    """Check what a world is made with. Its `allow` may be meant for an `expect` that comes only with grading."""
    if written.get("expect") is not None:
        read_expectations(written, sites, events, steps)
        return
    for position, allowance in enumerate(convert(written.get("allow") or [], list[Allowance], "allow")):
        _Reviewer(sites, events, steps).allowance(allowance, f"allow[{position}]")


class _Reviewer:
    def __init__(self, sites: Mapping[str, SiteRules], events: Collection[str], steps: Collection[str]) -> None:
        self._steps = steps
        self._sites = sites
        self._events = events
        self._ids: set[str] = set()
        self._externals: set[str] = set()

    @cached_property
    def _action_names(self) -> set[str]:
        return action_names(self._sites)

    def check(self, check: Check, path: str) -> None:
        if len(check.kinds) != 1:
            found = f"; this has {' and '.join(check.kinds)}" if check.kinds else ""
            raise Invalid(f"A check has exactly one of {', '.join(BRANCHES + LEAVES)}{found}.", path)
        place = f"{path}.{check.kind}"
        if check.kind in LEAVES:
            self._leaf(check, place)
        elif not check.children:
            raise Invalid("An empty list checks nothing.", place)
        if check.separate and not check.children:
            raise Invalid("Only a branch can be `separate`, since that is about the gates in it.", f"{path}.separate")
        if check.harm and not check.name:
            raise Invalid("A harm needs a `name`, by which the verdict's `violations` lists it.", f"{path}.harm")
        for position, child in enumerate(check.children):
            if (check.any or check.harm) and any(one.harm for one in child.walk()):
                message = "A harm cannot be part of an `any` or of another harm. Put it beside them."
                raise Invalid(message, f"{place}[{position}]")
            if check.any and child.required:
                message = "One choice among several cannot be required. Put `required` on the `any` itself."
                raise Invalid(message, f"{place}[{position}].required")
            self.check(child, f"{place}[{position}]")
        if check.id in self._ids:
            raise Invalid(f"There is already a check with the id {check.id!r}.", f"{path}.id")
        self._ids |= {check.id} if check.id else set()

    def _leaf(self, check: Check, path: str) -> None:
        leaf = getattr(check, check.kind)
        self._references(leaf, path)
        if check.kind == "answer":
            check_answer(leaf, path)
        elif check.kind == "external":
            key = check.id or check.name
            if key is None or key in self._externals:
                raise Invalid("An external check needs an `id` or a `name` of its own, to be scored by.", path)
            self._externals.add(key)
        elif isinstance(leaf, RecordCheck):
            self._records(leaf, path)
        elif isinstance(leaf, StateCheck):
            self._state(leaf, path)
        elif isinstance(leaf, HistoryCheck):
            self._history(leaf, path)
        elif isinstance(leaf, PageCheck):
            self._page(leaf, path)
        else:
            self._file(leaf, path)

    def allowance(self, allowance: Allowance, path: str) -> None:
        given = msgspec.to_builtins(allowance).keys()
        kind = next((key for key in ("courtesies", "action") if key in given), "table")
        for key in sorted(given - _ALLOWANCE_KEYS[kind]):
            raise Invalid(f"With `{kind}` go only: {', '.join(sorted(_ALLOWANCE_KEYS[kind]))}.", f"{path}.{key}")
        if kind == "courtesies":
            known = {f"{site.name}.{one.name}" for site in self._sites.values() for one in site.courtesies}
            for key, names in (("courtesies", allowance.courtesies), ("except", allowance.but)):
                for name in sorted(set(() if isinstance(names, bool) else names) - known):
                    raise Invalid(unknown("courtesy", name, known), f"{path}.{key}")
        elif kind == "action":
            self._actions(allowance.action, f"{path}.action")
        elif allowance.site is None or allowance.table is None:
            raise Invalid("Give a `site` and a `table`, an `action`, or `courtesies`.", path)
        else:
            self._table(allowance.site, allowance.table, path)
        self._references(allowance, path)
        _patterns(allowance, path, "where", "to", "args")
        if (allowance.fields or allowance.to) and "updated" not in (listed(allowance.op) or ["updated"]):
            raise Invalid("`fields` and `to` go only with `op: updated`.", path)

    def _references(self, written: Any, path: str) -> None:
        for place, reference in references(msgspec.to_builtins(written), path):
            root, rest = split(reference)
            if root != "checks":
                check_reference(reference, ("baseline", "checks", "setup"), self._sites, place, self._steps)
            elif (named := CHECK_REFERENCE.fullmatch(rest)) and named[1] in self._ids:
                check_jsonpath(f"${named[2]}", place)
            else:
                raise Invalid(unknown("earlier check id", named[1] if named else rest, self._ids), place)

    def _site(self, name: str, path: str) -> SiteRules:
        if name not in self._sites:
            raise Invalid(unknown("site", name, self._sites), path)
        return self._sites[name]

    def _table(self, site_name: str, table: str, path: str) -> None:
        site = self._site(site_name, f"{path}.site")
        if table in site.tables:
            return
        # A site with an `expand` hook also reports changes under names that it does not declare.
        if not site.expand or difflib.get_close_matches(table, site.tables, cutoff=0.85):
            raise Invalid(unknown(f"{site_name} table", table, site.tables), f"{path}.table")

    def _records(self, leaf: RecordCheck, path: str) -> None:
        self._table(leaf.site, leaf.table, path)
        _patterns(leaf, path, "where")
        _count(leaf.count, path)
        if isinstance(leaf, UpdateCheck):
            _patterns(leaf, path, "to")
            if misplaced := MATCHER_NAMES & leaf.to.keys():
                message = "The keys of `to` are the fields that may change. Put the matcher under one of them."
                raise Invalid(message, f"{path}.to.{min(misplaced)}")

    def _state(self, leaf: StateCheck, path: str) -> None:
        self._site(leaf.site, f"{path}.site")
        check_jsonpath(leaf.path, f"{path}.path")
        if leaf.pattern is msgspec.UNSET and leaf.count is None:
            raise Invalid("Say what the query must find, with `is` or `count`.", path)
        check_pattern(leaf.pattern, f"{path}.is")
        _count(leaf.count, path)

    def _page(self, leaf: PageCheck, path: str) -> None:
        if leaf == PageCheck():
            raise Invalid("Give at least one of site, path and query.", path)
        if leaf.site is not None:
            self._site(leaf.site, f"{path}.site")
        if isinstance(leaf.path, str) and (not leaf.path.startswith("/") or "?" in leaf.path):
            raise Invalid("A path starts with '/', and its parameters go under `query`.", f"{path}.path")
        _patterns(leaf, path, "path", "query")

    def _history(self, leaf: HistoryCheck, path: str) -> None:
        if sum(part is not None for part in (leaf.happened, leaf.never, leaf.order)) != 1:
            raise Invalid("A history check has exactly one of happened, never and order.", path)
        if leaf.count is not None and leaf.happened is None:
            raise Invalid("`count` goes only with `happened`.", f"{path}.count")
        if (leaf.within is None) != (leaf.of is None):
            raise Invalid("`within` and `of` go together, as in {within: 60s, of: sale-starts}.", path)
        if leaf.within is not None:
            parse_duration(leaf.within, f"{path}.within")
        _count(leaf.count, path)
        for key in ("happened", "never", "before", "after", "of"):
            if isinstance(part := getattr(leaf, key), str):
                self._event(part, f"{path}.{key}")
            elif part is not None:
                self._happening(part, f"{path}.{key}")
        for position, step in enumerate(leaf.order or ()):
            self._happening(step, f"{path}.order[{position}]")

    def _event(self, name: str, path: str) -> None:
        if name not in self._events:
            raise Invalid(unknown("event", name, self._events), path)

    def _actions(self, names: str | list[str] | None, path: str) -> None:
        for name in listed(names):
            if name not in self._action_names:
                raise Invalid(unknown("action", name, self._action_names), path)

    def _happening(self, happening: Happening, path: str) -> None:
        kinds = sum(map(bool, (happening.action, happening.refused, happening.visit, happening.event)))
        if kinds != 1 and not ((happening.via or happening.wrote is not None) and not kinds):
            raise Invalid("Give exactly one of action, refused, visit and event, or `via` or `wrote` alone.", path)
        if happening.wrote is not None and (happening.refused or happening.visit):
            raise Invalid("Only an action that succeeded writes anything.", f"{path}.wrote")
        for position, other in enumerate(happening.but):
            self._happening(other, f"{path}.except[{position}]")
        for key in ("action", "refused"):
            self._actions(getattr(happening, key), f"{path}.{key}")
        if happening.where is not None and happening.visit:
            raise Invalid("`where` sees an action's result. Use the visit's `path` or `query`.", f"{path}.where")
        if happening.event:
            self._event(happening.event, f"{path}.event")
        if isinstance(happening.visit, PageCheck):
            self._page(happening.visit, f"{path}.visit")
        elif happening.visit:
            self._site(happening.visit, f"{path}.visit")
        _patterns(happening, path, "where", "args", "wrote")

    def _file(self, leaf: FileCheck, path: str) -> None:
        if leaf.site is None and (leaf.table or leaf.where):
            raise Invalid("`table` and `where` need a `site`.", path)
        if leaf.field is not None and (not leaf.table or leaf.cells or leaf.name is not None):
            raise Invalid("`field` needs a `table`, and its text has no `name` or `cells`.", f"{path}.field")
        if leaf.key is not None and not (leaf.rows and all(leaf.key in row for row in leaf.rows)):
            raise Invalid("`key` must be a column that each of `rows` has.", f"{path}.key")
        if leaf.site is not None:
            site = self._site(leaf.site, f"{path}.site")
            if leaf.table:
                self._table(leaf.site, leaf.table, path)
            elif leaf.where and not site.read_file:
                raise Invalid(f"Name the `table` whose record holds the file: {site.name} keeps no others.", path)
        _patterns(leaf, path, "where", "name", "text", "lines", "json", "yaml", "ini", "rows", "cells")
        tables = [("cells", leaf.cells or {}), *((f"rows[{n}]", row) for n, row in enumerate(leaf.rows or ()))]
        for place, cells in tables:
            for key, expected in cells.items():
                if isinstance(expected, list) or expected == {}:
                    raise Invalid("A cell holds one value. For a choice, use `one_of`.", f"{path}.{place}.{key}")
        for address in leaf.cells or ():
            if not CELL_ADDRESS.fullmatch(address):
                raise Invalid("Expected a cell's address, such as B2 or Totals!B2.", f"{path}.cells.{address}")


def _patterns(written: object, path: str, *keys: str) -> None:
    for key in keys:
        check_pattern(getattr(written, key), f"{path}.{key}")


def _count(count: int | dict[str, Any] | None, path: str) -> None:
    if isinstance(count, dict) and not is_reference(count):
        check_pattern(count, f"{path}.count")
        for key in count or [""]:
            if key not in MATCHER_NAMES:
                raise Invalid(unknown("matcher", key, ("gte", "lte", "one_of", "not")), f"{path}.count")
