"""What every page is given."""

from collections import Counter
from typing import Any

from flask import render_template, url_for

from mocksites.kit import current_world, list_of, moment_of, text_of
from mocksites.sites.crm import items
from mocksites.sites.crm.fields import Field
from mocksites.sites.crm.items import Item
from mocksites.sites.crm.kinds import KINDS, RELATED, Kind
from mocksites.sites.crm.wording import TONES

#: A rule's part for a kind's name.
KIND = f"<any({', '.join(KINDS)}):kind>"


def url_of(item: Item) -> str:
    return url_for("records.show", kind=item.kind.name, key=item.key)


def options(kind: Kind | None, field: Field, item: Item | None = None) -> list[tuple[str, str, str]]:
    """What a choice, a user or a link may be: each a value, a label and a detail. The record's own is among them."""
    world = current_world()
    if field.type == "choice" and kind:
        return [(choice, choice[0].upper() + choice[1:], "") for choice in items.choices_of(world, kind, field)]
    if field.type == "user":
        users = items.people(world).items()
        rows = [(key, items.name_of(one), text_of(one.get("title"))) for key, one in users if items.is_active(one)]
    else:
        found = [one for name in field.targets for one in items.items(world, KINDS[name])]
        nouns = len(field.targets) > 1
        rows = [(one.key, one.name, " · ".join(filter(None, [nouns * one.kind.noun, one.detail]))) for one in found]
    if item and (own := item.value(field.name)) and all(row[0] != own for row in rows):
        rows.append((str(own), str(item.shown(field.name)), ""))
    # A closed select shows only labels, so there namesakes must differ by those.
    counts = Counter(label for _, label, _ in rows)
    rows = [
        (key, f"{label} ({more})", "") if more and counts[label] > 1 else (key, label, more)
        for key, label, more in rows
    ]
    return sorted(rows, key=lambda row: row[1].casefold())


def render_page(template: str, tab: str = "", **context: Any) -> str:
    """`tab` is the one to mark in the bar."""
    world = current_world()
    return render_template(
        f"crm/{template}.html",
        tab=tab,
        kinds=KINDS,
        tones=TONES,
        my_id=items.my_id(world),
        my_name=items.name_of(items.me(world)),
        url_of=url_of,
        options=options,
        user_name=lambda key: items.user_name(world, key),
        related_to=lambda record: items.find(world, record.get(RELATED.name), RELATED.targets),
        list_of=list_of,
        moment_of=moment_of,
        text_of=text_of,
        **context,
    )
