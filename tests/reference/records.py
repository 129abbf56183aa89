"""The pages of the shipped sites' tables and fields."""

from tests.reference.schemas import type_of
from tests.release.promises import ours

INDEX = """\
# Records

The fields of every table, by site. `GET /sites` has the same as JSON Schema, in each table's `fields`.

{links}

| A field that is | Means |
|---|---|
| required | A state document that you give is refused without it |
| unchecked | Your document may hold anything there. The type is what the site itself writes. |
| computed | It is never stored, and an [expectation](../expectations.md)'s `where` and `to` can match it |
| harmless | A change to it is never collateral |

Any other field may be left out, and is refused with its place if it is of another type. A record may also hold fields
that are not listed, which every write keeps. A time reads `2026-03-02T09:00:00Z`, and a date `2026-03-02`."""


def pages():
    links = "\n".join(f"- [{site.title} (`{name}`)]({name}.md)" for name, site in sorted(ours().items()))
    yield "records/README.md", [INDEX.format(links=links)]
    yield from ((f"records/{name}.md", page(site)) for name, site in ours().items())


def page(site):
    yield f"# The records of `{site.name}`"
    yield "[Records](README.md) explains the marks."
    tables = [table for table in (*site.tables.values(), *site.derived.values()) if table.fields]
    objects, checked, first_with = {}, set(), {}
    for table in tables:
        is_stored, first = table.name in site.tables, first_with.setdefault(table.record, table.name)
        yield f"## `{table.name}`"
        yield " ".join(facts(table) if is_stored else ["In no document: only changes and expectations have it."])
        if first == table.name:
            yield from described(table.fields, is_stored and table.checked, table.harmless)
        else:
            yield f"Its records are like those of [`{first}`](#{first})."
        objects |= table.fields.get("$defs", {})
        checked |= set(table.fields.get("$defs", ()) if is_stored and table.checked is True else ())
    if objects:
        yield "## Objects in these records"
    for name, schema in sorted(objects.items()):
        yield f"### {name}"
        yield from described(schema, name in checked, False)


def facts(table):
    place = f"`{table.part}.{'.'.join(table.path)}`"
    shapes = {"single": f"One record at {place}.", "map": f"A map at {place}."}
    if table.grouped_by:
        shapes["list"] = (
            f"Lists at {place}, keyed by `{table.key}`. `{table.grouped_by}` is the name of a record's list."
        )
    elif table.bare_keys:
        shapes["list"] = f"A list at {place}, which holds each `{table.key}` by itself."
    yield shapes.get(table.shape, f"A list at {place}, keyed by `{table.key}`.")
    if table.harmless is True:
        yield "Changes to it are never collateral."
    elif isinstance(table.harmless, dict) and (ops := [op for op, one in table.harmless.items() if one is True]):
        yield f"That a record is {' or '.join(ops)} is never collateral."
    if table.checked is False:
        yield "Given records are not checked against these types."
    elif table.checked is not True:
        yield f"Of a given record, only {', '.join(f'`{name}`' for name in sorted(table.checked))} is checked."


def described(schema, checked, harmless):
    harmless = harmless.get("updated", False) if isinstance(harmless, dict) else harmless
    yield schema.get("description")
    rows = ["| Field | Type | Notes |", "|---|---|---|"]
    for name, field in schema["properties"].items():
        is_checked = field.get("x-checked", True) and (checked is True or name in (checked or ()))
        marks = {
            "required": is_checked and name in schema.get("required", ()),
            "unchecked": checked is True and not is_checked,
            "computed": field.get("readOnly"),
            "harmless": not isinstance(harmless, bool) and name in harmless,
        }
        marked = ", ".join(mark for mark, applies in marks.items() if applies)
        notes = " ".join(filter(None, [marked and f"*{marked}*", field.get("description")]))
        rows.append(f"| `{name}` | {type_of(field)} | {notes} |".replace("|  |", "| |"))
    yield "\n".join(rows)
