"""One record: its page, its form, and a lead's conversion."""

from datetime import timedelta
from typing import Any

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from mocksites.kit import Form, act, attempt, current_world, go, go_back, url_with
from mocksites.sites.crm.actions import converting, feed, files, records
from mocksites.sites.crm.duplicates import likenesses
from mocksites.sites.crm.items import Item, choices_of, find, my_id, referring, require, shown
from mocksites.sites.crm.kinds import ACTIVITIES, CONTACTS, KINDS, LEADS, RELATED
from mocksites.sites.crm.state import FILES, HISTORY, POSTS
from mocksites.sites.crm.views import entry
from mocksites.sites.crm.views.feed import commented, in_order
from mocksites.sites.crm.views.frame import KIND, render_page, url_of

pages = Blueprint("records", __name__)


@pages.route(f"/{KIND}/<path:key>", methods=["GET", "POST"])
def show(kind: str, key: str) -> ResponseReturnValue:
    world = current_world()
    item = require(world, KINDS[kind], key)
    note = Form(feed.post, only=["content"], named="post")
    upload = Form(files.add_file, only=["file"], named="upload")
    is_saved = entry.saved_inline(item.kind) or commented()
    if is_saved or note.submit("Posted.", related_to=key) or upload.submit("File added.", related_to=key):
        return go(url_with(**{entry.INLINE: None}))
    alike = [one for _, found in likenesses(world, item.kind) if key in [one.key for one in found] for one in found]
    made = (find(world, item.record.get(f"converted{noun}Id")) for noun in ("Account", "Contact", "Opportunity"))
    return render_page(
        "record",
        kind,
        item=item,
        kind=item.kind,
        has_related=kind in RELATED.targets,
        path=choices_of(world, item.kind, item.kind.fields[item.kind.path]) if item.kind.path else [],
        panels=_panels(item),
        posts=in_order([pair for pair in world[POSTS].items() if pair[1].get("relatedToId") == key]),
        files=[pair for pair in world[FILES].items() if pair[1].get("relatedToId") == key],
        history=_history(item),
        alike=list(dict.fromkeys(one.key for one in alike)),
        made=[one for one in made if one],
        inline=entry.inline(item.kind),
        note=note,
        upload=upload,
    )


def _panels(item: Item) -> list[dict[str, Any]]:
    """The lists of records that link to it, each with the address of a new one."""
    linking = referring(item)
    return [
        {
            "title": "Direct reports" if kind is item.kind is CONTACTS else kind.name.capitalize(),
            "kind": kind,
            "found": [other for other, link in reversed(linking) if other.kind is kind and link is field],
            "new": url_for(".new", kind=kind.name, **_preset(item, field.name, kind is ACTIVITIES)),
        }
        for kind in KINDS.values()
        for field in kind.editable
        if item.kind.name in field.targets
    ]


def _preset(item: Item, link: str, is_alone: bool) -> dict[str, Any]:
    account = item.record.get("accountId") if item.kind is CONTACTS and not is_alone else None
    return {"accountId": account, link: item.key}


def _history(item: Item) -> list[dict[str, Any]]:
    """Newest first, with each line's field and its values as the record would show them."""
    lines = []
    for line in reversed(item.world[HISTORY].where(recordId=item.key)):
        field = item.kind.fields.get(line.get("field", ""))
        values = {end: shown(item.world, field, line.get(end)) for end in ("before", "after")} if field else {}
        lines.append({**line, **values, "field": field})
    return sorted(lines, key=lambda line: str(line.get("date")), reverse=True)


@pages.route(f"/new/{KIND}", methods=["GET", "POST"])
def new(kind: str) -> ResponseReturnValue:
    of = KINDS[kind]
    if request.method == "POST":
        with attempt(f"{of.noun.capitalize()} created."):
            made = act(records.create, of.name, entry.typed(of))
            return go(url_for(".show", kind=kind, key=made[of.key]))
    usual = {field.name: field.default for field in of.editable} | {of.owner.name: my_id(current_world())}
    if request.args.get("type") == "event":
        usual["status"] = "Scheduled"
    values = {name: request.args.get(name) or value or "" for name, value in usual.items()}
    return render_page("form", kind, kind=of, item=None, values=values, back=url_for("lists.index", kind=kind))


@pages.route(f"/edit/{KIND}/<path:key>", methods=["GET", "POST"])
def edit(kind: str, key: str) -> ResponseReturnValue:
    item = require(current_world(), KINDS[kind], key)
    if request.method == "POST":
        with attempt("Saved."):
            act(records.edit, item.kind.name, key, entry.typed(item.kind))
            return go(url_of(item))
    values = {field.name: field.typed(item.record.get(field.name)) for field in item.kind.editable}
    return render_page("form", kind, kind=item.kind, item=item, values=values, back=url_of(item))


@pages.post(f"/set/{KIND}/<path:key>")
def set_field(kind: str, key: str) -> ResponseReturnValue:
    """For a button that gives a field its value, as the steps of a path do."""
    with attempt("Saved."):
        act(records.edit, KINDS[kind].name, key, entry.typed(KINDS[kind]))
    return go_back()


@pages.post(f"/delete/{KIND}/<path:key>")
def delete(kind: str, key: str) -> ResponseReturnValue:
    with attempt(f"{KINDS[kind].noun.capitalize()} deleted."):
        act(records.delete, KINDS[kind].name, [key])
        return go(url_for("lists.index", kind=kind))
    return go_back()


@pages.route("/convert/<path:key>", methods=["GET", "POST"])
def convert(key: str) -> ResponseReturnValue:
    world = current_world()
    lead = require(world, LEADS, key)
    company, close = lead.value("company") or lead.name, (world.now + timedelta(days=30)).date()
    usual = {"account_name": company, "opportunity_name": f"{company} - Opportunity", "close_date": str(close)}
    form = Form(converting.convert_lead, usual)
    if form.submit("Lead converted.", lead_id=key, verbatim=False) or (lead.is_converted and request.method == "GET"):
        return go(url_of(lead))
    return render_page("convert", "leads", item=lead, form=form)
