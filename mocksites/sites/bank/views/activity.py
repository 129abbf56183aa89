"""Transfers and payments that are scheduled, and those that have been made."""

from flask import url_for
from flask.typing import ResponseReturnValue

from mocksites.kit import Column, Facet, Form, Listing, Refusal, act_on_json, attempt, current_world, go
from mocksites.sites.bank.actions import timetable
from mocksites.sites.bank.movements import failed, find_scheduled, made, upcoming
from mocksites.sites.bank.views.frame import blueprint, render_page, submit_with_code
from mocksites.sites.bank.wording import FREQUENCIES

pages = blueprint("activity")


@pages.get("/scheduled")
def scheduled() -> str:
    world = current_world()
    return render_page("scheduled", upcoming=upcoming(world), failed=failed(world))


@pages.route("/scheduled/<any(transfer, payment):kind>/<key>", methods=["GET", "POST"])
def change(kind: str, key: str) -> ResponseReturnValue:
    found = find_scheduled(current_world(), key, kind)
    if submit_with_code(timetable.change_scheduled, scheduled_id=key, kind=kind):
        return go(url_for(".scheduled"), f"The {kind} has been changed.")
    saved = {"cents": found.cents, "day": found.day, "frequency": found.frequency, "memo": found.memo}
    form = Form(timetable.change_scheduled, saved)
    return render_page("change_scheduled", movement=found, form=form, frequencies=FREQUENCIES)


@pages.post("/scheduled/<any(transfer, payment):kind>/<key>/cancel")
def cancel(kind: str, key: str) -> ResponseReturnValue:
    with attempt(f"The {kind} has been canceled."):
        act_on_json(timetable.cancel_scheduled, {"scheduled_id": key, "kind": kind})
    return go(url_for(".scheduled"))


@pages.get("/activity")
def history() -> str:
    listing = Listing(
        made(current_world()),
        search=["destination", "source", "memo", "reference"],
        filters=[Facet("kind", "Kind", choices={"payment": "Payments", "transfer": "Transfers"})],
        columns=[*map(Column, ["Date", "To", "From", "Confirmation", "Status"]), Column("Amount", "cents", "money")],
        key=lambda one: f"{one.kind}-{one.key}",
    )
    return render_page("activity", listing=listing)


@pages.get("/activity/<any(transfer, payment):kind>/<key>")
def receipt(kind: str, key: str) -> str:
    if found := next((one for one in made(current_world()) if (one.kind, one.key) == (kind, key)), None):
        return render_page("receipt", movement=found)
    raise Refusal(f"There is no such {kind}.", status=404)
