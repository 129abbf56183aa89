"""Names in patterns that no record or action has. Such a pattern never fits, so a gate made of it never fails."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from mocksites.grading.expectations import Allowance, Expectations, Happening, listed
from mocksites.world.episode import Episode
from mocksites.world.errors import join_path, unknown
from mocksites.world.matchers import is_matcher, is_reference
from mocksites.world.schemas import Schema
from mocksites.world.tables import Table
from mocksites.world.values import Record

_REFUSAL: Schema = {"type": "object", "properties": {"message": {"type": "string"}}}


class _Shape(NamedTuple):
    """What a value may be, by its type and by the values in the solved world, which may hold further fields."""

    schemas: list[Schema]
    definitions: Record
    samples: list[Any]

    @classmethod
    def of(cls, schemas: Sequence[Schema | None], samples: list[Any]) -> _Shape:
        known = [schema or {} for schema in schemas]
        return cls(known, {name: one for schema in known for name, one in schema.get("$defs", {}).items()}, samples)

    def choices(self, schemas: Sequence[Schema] | None = None) -> Iterator[Schema]:
        for schema in self.schemas if schemas is None else schemas:
            if "$ref" in schema:
                yield from self.choices([self.definitions[schema["$ref"].rpartition("/")[2]]])
            elif others := schema.get("anyOf") or schema.get("oneOf"):
                yield from self.choices(others)
            else:
                yield schema

    @property
    def names(self) -> set[str] | None:
        """None if any name may occur."""
        if not self.schemas or any(map(_is_open, self.choices())):
            return None
        typed = {name for one in self.choices() for name in one.get("properties", ())}
        return typed | {name for sample in self.samples if isinstance(sample, dict) for name in sample}

    def field(self, name: str) -> _Shape:
        schemas = [one.get("properties", {}).get(name) or ({} if _is_open(one) else None) for one in self.choices()]
        samples = [one[name] for one in self.samples if isinstance(one, dict) and name in one]
        return _Shape([one for one in schemas if one is not None], self.definitions, samples)

    def item(self) -> _Shape:
        schemas = [one.get("items") or {} for one in self.choices() if one.get("type", "array") == "array"]
        samples = [item for one in self.samples if isinstance(one, list) for item in one]
        return _Shape(schemas, self.definitions, samples)


def _is_open(schema: Schema) -> bool:
    is_object = "enum" not in schema and schema.get("type", "object") == "object"
    return is_object and ("properties" not in schema or isinstance(schema.get("additionalProperties"), dict))


def _strays(pattern: Any, shape: _Shape, path: str) -> Iterator[str]:
    if isinstance(pattern, list):
        for position, part in enumerate(pattern):
            yield from _strays(part, shape.item(), f"{path}[{position}]")
    if not isinstance(pattern, dict) or is_reference(pattern):
        return
    for key, part in pattern.items():
        place = join_path(path, key)
        if key in ("not", "all_of", "one_of"):
            for one in [part] if key == "not" else listed(part):
                yield from _strays(one, shape, place)
        elif key in ("contains", "exactly"):
            for one in [part] if key == "contains" else listed(part):
                yield from _strays(one, shape.item(), place)
        elif is_matcher(key, part) or (key == "tolerance" and "approx" in pattern):
            continue
        elif (names := shape.names) is not None and key not in names:
            yield f"{place}: {unknown('field', key, names)}"
        else:
            yield from _strays(part, shape.field(key), place)


class Names:
    """Holds a task's patterns to the sites' types and to the solved `episode`. What has no type is not checked."""

    def __init__(self, episode: Episode) -> None:
        self._episode = episode

    def unknown_in(self, expectations: Expectations, scenario: Record) -> Iterator[str]:
        for check in expectations.expect.walk():
            leaf, path = getattr(check, check.kind), f"{check.name or check.id or 'expect'}: {check.kind}"
            if getattr(leaf, "table", None):
                yield from self._of_table(leaf, path)
            for key in ("happened", "never", "order", "before", "after", "of") if check.history else ():
                for happening in listed(getattr(leaf, key)):
                    if isinstance(happening, Happening):
                        yield from self._of_happening(happening, f"{path}.{key}")
        for position, allowance in enumerate(expectations.allow):
            if allowance.table:
                yield from self._of_table(allowance, f"allow[{position}]")
            yield from self._of_actions(listed(allowance.action), None, allowance.args, f"allow[{position}]")
        for position, event in enumerate(scenario.get("events", ())):
            for when in event["when"].get("any") or [event["when"]]:
                yield from self._of_actions(
                    listed(when.get("action")), when.get("where"), None, f"events[{position}].when"
                )

    def _of_table(self, written: Any, path: str) -> Iterator[str]:
        site = self._episode.library.site(written.site)
        table = site.tables.get(written.table) or site.derived.get(written.table)
        if table is None:
            if site.derived:
                yield f"{path}.table: {unknown('table', written.table, [*site.tables, *site.derived])}"
            return
        is_stored = isinstance(table, Table) and table.name in site.tables
        records = list(self._episode.reader(site.name)[table]) if is_stored and isinstance(table, Table) else []
        shape = _Shape.of([table.fields], records)
        for key in ("where", "to"):
            yield from _strays(getattr(written, key, None), shape, f"{path}.{key}")
        if isinstance(written, Allowance):
            yield from _strays(dict.fromkeys(written.fields or ()), shape, f"{path}.fields")

    def _of_happening(self, happening: Happening, path: str) -> Iterator[str]:
        for position, other in enumerate(happening.but):
            yield from self._of_happening(other, f"{path}.except[{position}]")
        if happening.refused:
            yield from _strays(happening.where, _Shape.of([_REFUSAL], []), f"{path}.where")
            yield from self._of_actions(listed(happening.refused), None, happening.args, path)
        else:
            yield from self._of_actions(listed(happening.action), happening.where, happening.args, path)

    def _of_actions(self, names: list[str], where: Any, args: Any, path: str) -> Iterator[str]:
        actions = [self._episode.library.action(name)[1] for name in names]
        entries = [entry for entry in self._episode.entries if entry.name in names]
        results = _Shape.of([action.result_schema for action in actions], [entry.result for entry in entries])
        yield from _strays(where, results, f"{path}.where")
        arguments = _Shape.of([action.schema() for action in actions], [entry.args for entry in entries])
        yield from _strays(args, arguments, f"{path}.args")
