"""A kind's list, with its views, inline and bulk editing and export; and the pipeline board."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, Response, request, url_for
from flask.typing import ResponseReturnValue

from mocksites.kit import Column, Form, Listing, Sort, act, attempt, current_world, go, go_back, served_as, url_with
from mocksites.sites.crm.actions import records, reports
from mocksites.sites.crm.actions.merging import mergeable
from mocksites.sites.crm.fields import Field
from mocksites.sites.crm.items import Item, choices_of, items, me, name_of, people
from mocksites.sites.crm.kinds import KINDS, OPPORTUNITIES, Kind
from mocksites.sites.crm.narrowing import cell, filters_of
from mocksites.sites.crm.state import VIEWS
from mocksites.sites.crm.views import entry
from mocksites.sites.crm.views.frame import KIND, render_page, url_of
from mocksites.sites.crm.wording import FORMATS

pages = Blueprint("lists", __name__)
_COLUMN_KINDS: dict[str, Any] = {
    "money": "money",
    "whole": "number",
    "percent": "number",
    "day": "day",
    "moment": "time",
}
_RECENTLY = timedelta(days=30)
Query = dict[str, list[str]]


def spare_fields(kind: Kind) -> list[Field]:
    """Those that can be columns beside the name."""
    return [field for field in kind.fields.values() if (field.name,) != kind.named_by]


def shown_fields(kind: Kind) -> list[Field]:
    chosen = [field for field in spare_fields(kind) if field.name in request.args.getlist("cols")]
    return chosen or [kind.fields[name] for name in kind.columns]


def search_places(kind: Kind) -> list[Callable[[Item], object]]:
    return [partial(cell, field) for field in kind.fields.values() if not (field.is_number or field.is_time)]


def listing_of(kind: Kind) -> Listing[Item]:
    heading = kind.fields[kind.named_by[0]].label if len(kind.named_by) == 1 else "Name"
    columns = [Column(heading, "name", sort="name", link=url_of)]
    columns += [
        Column(field.label, partial(cell, field), _COLUMN_KINDS.get(field.type, "text"), sort=field.parameter)
        for field in shown_fields(kind)
    ]
    return Listing(
        reversed(items(current_world(), kind)),
        search=search_places(kind),
        filters=list(filters_of(kind).values()),
        sorts=[Sort("newest", "Newest first", lambda item: item.value("createdDate"), descending=True)],
        columns=columns,
        sizes=(25, 10, 50, 100),
        key="key",
    )


def facet_choices(kind: Kind) -> dict[str, list[str]]:
    """What each filter that takes several values offers, by its parameter."""
    world = current_world()
    users = sorted({name_of(user) for user in people(world).values()})
    choices = {one.parameter: choices_of(world, kind, one) for one in kind.editable if one.type == "choice"}
    return choices | {kind.owner.parameter: users}


def bulk_fields(kind: Kind) -> list[Field]:
    return [
        one for one in kind.editable if one.type in ("choice", "user", "day") or one.name in ("campaign", "accountId")
    ]


def _query() -> Query:
    """What the address asks for, as a saved view keeps it."""
    asked = {name: [text for text in texts if text] for name, texts in request.args.lists()}
    return {name: texts for name, texts in asked.items() if texts and name not in ("page", entry.INLINE)}


def list_url(kind: Kind, query: Query) -> str:
    address = url_for("lists.index", kind=kind.name)
    return f"{address}?{urlencode(query, doseq=True)}" if query else address


def _views(kind: Kind) -> list[dict[str, Any]]:
    world = current_world()
    usual: dict[str, Query] = {"All": {}, "My": {kind.owner.parameter: [name_of(me(world))]}}
    usual |= {"Open": {kind.path or "status": list(kind.open)}} if kind.open else {}
    views: list[dict[str, Any]] = [{"name": f"{word} {kind.name}", "query": query} for word, query in usual.items()]
    views += [dict(view) for view in world[VIEWS].where(kind=kind.name)]
    for view in views:
        query = {name: list(texts) for name, texts in view.get("query", {}).items()}
        view |= {"url": list_url(kind, query), "is_shown": query == _query()}
    return views


@pages.route(f"/{KIND}", methods=["GET", "POST"])
def index(kind: str) -> ResponseReturnValue:
    of, form = KINDS[kind], Form(reports.save_view, only=["name"], named="save-view")
    if entry.saved_inline(of):
        return go(f"{url_with(**{entry.INLINE: None})}#row-{entry.inline(of)[1]}")
    if form.submit("View saved.", kind=kind, query=_query()):
        return go(list_url(of, _query()))
    return render_page(
        "list",
        kind,
        kind=of,
        listing=listing_of(of),
        fields=shown_fields(of),
        spare=spare_fields(of),
        facets=facet_choices(of),
        bulk=bulk_fields(of),
        views=_views(of),
        inline=entry.inline(of),
        form=form,
    )


@pages.get(f"/export/{KIND}.<any(csv, xlsx):ending>")
@served_as("api")
def export(kind: str, ending: str) -> Response:
    return listing_of(KINDS[kind]).export(f"{kind}.{ending}")


@pages.post(f"/bulk/{KIND}")
def bulk(kind: str) -> ResponseReturnValue:
    of, job = KINDS[kind], request.form.get("do")
    keys = [item.key for item in listing_of(of).selected()]
    count = FORMATS.plural(len(keys), of.noun, kind)
    with attempt({"edit": f"Updated {count}.", "delete": f"Deleted {count}."}.get(job or "")):
        if job == "merge":
            mergeable(current_world(), of, keys)
            return go(url_for("merging.merge", kind=kind, ids=keys))
        if job == "delete":
            act(records.delete, of.name, keys)
        else:
            act(records.edit_many, of.name, keys, {name: text for name, text in entry.typed(of).items() if text})
    return go(list_url(of, {name: texts for name, texts in request.args.lists() if name != entry.INLINE}))


@pages.post("/views/delete/<path:key>")
def delete_view(key: str) -> ResponseReturnValue:
    with attempt("View deleted."):
        act(reports.delete_view, key)
    return go_back()


@pages.route("/board", methods=["GET", "POST"])
def board() -> ResponseReturnValue:
    if entry.saved_inline(OPPORTUNITIES):
        return go(url_with(**{entry.INLINE: None}))
    world, listing = current_world(), listing_of(OPPORTUNITIES)
    since = str((world.now - _RECENTLY).date())
    lanes: dict[str, list[Item]] = {one: [] for one in choices_of(world, OPPORTUNITIES, OPPORTUNITIES.fields["stage"])}
    for item in sorted(listing.matches, key=lambda item: str(item.value("closeDate"))):
        stage, latest = (
            str(item.value("stage")),
            max(str(item.value(name) or "") for name in ("closeDate", "modifiedDate")),
        )
        if stage in lanes and (not stage.startswith("Closed") or latest >= since):
            lanes[stage].append(item)
    totals = {stage: sum(float(item.value("amount") or 0) for item in cards) for stage, cards in lanes.items()}
    owners = sorted({str(item.shown("ownerId")) for item in items(world, OPPORTUNITIES) if item.value("ownerId")})
    context = {"listing": listing, "lanes": lanes, "totals": totals, "owners": owners}
    return render_page("board", "board", inline=entry.inline(OPPORTUNITIES), **context)


@pages.post("/board/move")
def move() -> ResponseReturnValue:
    stage = request.form.get("stage", "")
    with attempt(f"Moved to {stage}."):
        act(records.edit, "opportunities", request.form.get("card", ""), {"stage": stage})
    return go_back(fallback=url_for(".board"))
