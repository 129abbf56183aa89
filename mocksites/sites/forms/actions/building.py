"""Making and editing forms. Each action leaves a whole, checked definition or changes nothing."""

import copy
import keyword
import re
import unicodedata
from collections.abc import Container, Iterator, Mapping
from typing import Any, Literal

from mocksites.kit import Invalid, Record, Refusal, Writer, action

from ..claim_form import CLAIM_ID
from ..definition import Field, read_form
from ..definition.converting import convert
from ..definition.renaming import rename
from ..records import FormDefinition
from ..rights import me
from ..state import DRAFTS, FORMS, HOLDS, RULES, SUBMISSIONS
from .decisions import managed_form

Definition = dict[str, Any]
Direction = Literal["up", "down"]
# What the agent may not write: these say whose form it is and which one evaluators read.
_RESERVED = ("owner", "current")


@action()
def create_form(world: Writer, definition: Definition) -> FormDefinition:
    """Add a form. Only `title` is needed: by default it is the user's, unpublished, and has one empty page."""
    form_id = _unused(str(definition.get("title", "")), "-", "form", {CLAIM_ID, *(form["id"] for form in world[FORMS])})
    record = {"id": form_id, "title": "", "owner": me(world)["email"], "status": "draft", **definition}
    record.setdefault("pages", [{"id": "page-1", "title": "", "fields": []}])
    if world.actor == "agent":
        record = {key: value for key, value in record.items() if key not in _RESERVED} | {"owner": me(world)["email"]}
    if read_form(record).id in world[FORMS]:
        raise Invalid(f"There is already a form {record['id']!r}. Choose another id, or leave it out.", "id")
    world.note("Forms: form created")
    return world[FORMS].add(record)


@action()
def update_form(world: Writer, form_id: str, changes: Definition) -> FormDefinition:
    """Set top-level keys of a definition, such as `status` or `closes_at`. Null removes a key."""
    return _save(world, form_id, _with(_definition(world, form_id), changes))


@action()
def replace_form(world: Writer, form_id: str, definition: Definition) -> FormDefinition:
    """Replace a whole definition. Its owner and status stay, unless given."""
    kept = {key: value for key, value in _definition(world, form_id).items() if key in ("id", "status", *_RESERVED)}
    return _save(world, form_id, {**kept, **definition})


@action()
def delete_form(world: Writer, form_id: str) -> None:
    """Delete a form with its submissions, drafts, holds and rules."""
    managed_form(world, form_id)
    for table in (SUBMISSIONS, DRAFTS, HOLDS, RULES):
        for key, record in list(world[table].items()):
            if record["form_id"] == form_id:
                world[table].delete(key)
    world[FORMS].delete(form_id)
    world.note("Forms: form deleted")


@action()
def add_page(world: Writer, form_id: str, page: Definition) -> Record:
    """Add a page at the end. Its id is made from its title, unless given. Returns the page."""
    definition = _definition(world, form_id)
    page_id = _unused(str(page.get("title") or ""), "-", "page", [other["id"] for other in definition["pages"]])
    definition["pages"].append(_with({"id": page_id, "fields": []}, page))
    added: Record = _save(world, form_id, definition)["pages"][-1]
    return added


@action()
def update_page(world: Writer, form_id: str, page_id: str, changes: Definition) -> FormDefinition:
    """Set keys of a page. Null removes a key."""
    definition = _definition(world, form_id)
    index = _index(definition["pages"], page_id, "page")
    definition["pages"][index] = _with(definition["pages"][index], changes)
    return _save(world, form_id, definition)


@action()
def move_page(world: Writer, form_id: str, page_id: str, direction: Direction) -> FormDefinition:
    """Swap a page with its neighbour."""
    definition = _definition(world, form_id)
    pages = definition["pages"]
    index = _index(pages, page_id, "page")
    pages.insert(max(0, index + _step(direction)), pages.pop(index))
    return _save(world, form_id, definition)


@action()
def remove_page(world: Writer, form_id: str, page_id: str) -> FormDefinition:
    """Remove a page and its fields."""
    definition = _definition(world, form_id)
    del definition["pages"][_index(definition["pages"], page_id, "page")]
    return _save(world, form_id, definition)


@action()
def add_field(
    world: Writer,
    form_id: str,
    field: Definition,
    page_id: str | None = None,
    group_id: str | None = None,
    after: str | None = None,
) -> Record:
    """Add a field `after` another, or at the end of a group, a page or the form. Open pages show it at once.

    Its id is made from its label, unless given, and is none that a removed field's answers have. Returns the field.
    """
    definition = _definition(world, form_id)
    if after is not None:
        siblings, index = _find_field(definition, after)
        index += 1
    else:
        if group_id is not None:
            fields, index = _find_field(definition, group_id)
            holder = fields[index]
        else:
            holder = definition["pages"][-1 if page_id is None else _index(definition["pages"], page_id, "page")]
        siblings = _fields_of(holder)
        index = len(siblings)
    form = read_form(definition)
    used = {
        "today",
        "digest",
        *keyword.kwlist,
        *(inner.id for outer in form.fields for inner in (outer, *outer.fields)),
        *_answered(world, form_id),
    }
    added = _with({"id": _unused(str(field.get("label", "")), "_", "question", used)}, field)
    siblings.insert(index, added)
    _save(world, form_id, definition)
    return added


@action()
def update_field(
    world: Writer, form_id: str, field_id: str, changes: Definition, renamed: dict[str, str] | None = None
) -> FormDefinition:
    """Set keys of a field, which inside a group is named `group.field`. Null removes a key.

    `renamed` gives the new value of each option or row that `changes` renames, by its old one. Conditions, dependent
    lists, defaults and rules then follow. Answers that were submitted stay as they were given.
    """
    definition = _definition(world, form_id)
    siblings, index = _find_field(definition, field_id)
    siblings[index] = _with(siblings[index], changes)
    if renamed:
        # Checked first, since the walk takes each field's shape for granted.
        siblings[index] = copy.deepcopy(siblings[index])
        convert(siblings[index], Field)
        rules: dict[Any, Definition] = {
            key: copy.deepcopy(dict(rule)) for key, rule in world[RULES].items() if rule["form_id"] == form_id
        }
        rename(definition["pages"], [rule["when"] for rule in rules.values() if rule.get("when")], field_id, renamed)
        for key, rule in rules.items():
            world[RULES].replace(key, rule)
    return _save(world, form_id, definition)


@action()
def move_field(world: Writer, form_id: str, field_id: str, direction: Direction) -> FormDefinition:
    """Swap a field with its neighbour. From the end of a page it moves to the next page."""
    definition = _definition(world, form_id)
    siblings, index = _find_field(definition, field_id)
    pages = [_fields_of(page) for page in definition["pages"]]
    number = next((number for number, fields in enumerate(pages) if fields is siblings), None)
    step = _step(direction)
    if 0 <= index + step < len(siblings):
        siblings.insert(index + step, siblings.pop(index))
    elif number is not None and 0 <= number + step < len(pages):
        neighbour = pages[number + step]
        neighbour.insert(0 if direction == "down" else len(neighbour), siblings.pop(index))
    return _save(world, form_id, definition)


@action()
def remove_field(world: Writer, form_id: str, field_id: str) -> FormDefinition:
    """Remove a field. Answers already submitted to it are kept."""
    definition = _definition(world, form_id)
    siblings, index = _find_field(definition, field_id)
    del siblings[index]
    return _save(world, form_id, definition)


def _answered(world: Writer, form_id: str) -> Iterator[str]:
    """The field ids under which the form has answers or holds, those in rows among them."""
    yield from (hold["field_id"] for hold in world[HOLDS].where(form_id=form_id))
    records: list[Record] = [*world[SUBMISSIONS].where(form_id=form_id), *world[DRAFTS].where(form_id=form_id)]
    for field_id, value in (answer for record in records for answer in record["answers"].items()):
        yield field_id
        rows = value if isinstance(value, list) else ()
        yield from (key for row in rows if isinstance(row, Mapping) and "filename" not in row for key in row)


def _definition(world: Writer, form_id: str) -> Definition:
    managed_form(world, form_id)
    return copy.deepcopy(dict(world[FORMS].require(form_id)))


def _save(world: Writer, form_id: str, definition: Definition) -> FormDefinition:
    old = world[FORMS].require(form_id)
    for key in ("id", *_RESERVED) if world.actor == "agent" else ("id",):
        if definition.get(key) != old.get(key):
            raise Invalid(f"A form's {key} cannot be changed. Leave it out.", key)
    form = read_form(definition)
    if form.status == "draft" and old.get("status") != "draft" and world[SUBMISSIONS].first(form_id=form_id):
        raise Refusal("This form has responses, so it can be closed but not unpublished.", status=409)
    if form.status == "open" and old.get("status") == "draft" and not any(form.fields):
        raise Refusal("Add a question before you publish.", status=409)
    world.note("Forms: form edited")
    return world[FORMS].replace(form_id, definition)


def _with(record: Definition, changes: Definition) -> Definition:
    return {key: value for key, value in {**record, **changes}.items() if value is not None}


def _step(direction: Direction) -> int:
    return -1 if direction == "up" else 1


def _fields_of(holder: Definition) -> list[Definition]:
    fields: list[Definition] = holder.get("fields") or []
    holder["fields"] = fields
    return fields


def _index(records: list[Definition], wanted: str, what: str) -> int:
    for index, record in enumerate(records):
        if record["id"] == wanted:
            return index
    raise Refusal(f"This form has no {what} {wanted!r}.", status=404)


def _find_field(definition: Definition, path: str) -> tuple[list[Definition], int]:
    """The list that holds a field, and its place there."""
    head, _, inner = path.partition(".")
    lists = (_fields_of(page) for page in definition["pages"])
    siblings = next((fields for fields in lists if any(field["id"] == head for field in fields)), [])
    index = _index(siblings, head, "field")
    if inner:
        siblings = siblings[index].get("fields") or []
        index = _index(siblings, inner, "field")
    return siblings, index


def _unused(text: str, separator: str, fallback: str, used: Container[str]) -> str:
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower().replace("'", "")
    stem = separator.join(re.findall(r"[a-z0-9]+", plain)[:6])[:48].strip(separator)
    stem = stem if stem[:1].isalpha() else f"{fallback}{separator}{stem}".strip(separator)
    candidate, number = stem, 1
    while candidate in used:
        number += 1
        candidate = f"{stem}{separator}{number}"
    return candidate
