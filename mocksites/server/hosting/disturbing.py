"""Playing a scenario's faults and overlays on the agent's requests."""

from __future__ import annotations

import time
from typing import Any

from flask import Blueprint, Response, get_flashed_messages, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from mocksites.kit import local_url, served_as, url_with
from mocksites.kit.serving import ENVIRON_KEY, this_request
from mocksites.server.failures import Failure
from mocksites.server.hosting.visitor import Visitor, current_visitor
from mocksites.world import disturbances
from mocksites.world.errors import Invalid
from mocksites.world.snapshot import Snapshot
from mocksites.world.turn import Turn
from mocksites.world.values import Record

routes = Blueprint("disturbances", __name__)


def intercept(visitor: Visitor) -> Response | None:
    """Keep the agent's request waiting, or answer it in the site's place, as the active faults say."""
    if not visitor.world.head.facts.get("armed"):
        return None
    if not visitor.is_refresh:
        if slow := _strike(visitor, "latency"):
            time.sleep(slow["waited"])
            # Whatever fell due, or another request changed, meanwhile comes before this one.
            visitor.reopen()
        if fault := _strike(visitor, "error_page"):
            return _failure(visitor, fault)
    signed_out = disturbances.for_request(visitor.world.head, {"sign_out"}, visitor.site.name)
    return _ask_to_sign_in(visitor, signed_out[0]) if signed_out else None


def _strike(visitor: Visitor, kind: str) -> Record | None:
    # A fault that is meant for pages spares downloads, though they come by the same channel.
    via = "api" if visitor.serving == "api" else visitor.via
    asked = {"path": request.path, "method": request.method, "via": via}

    def work(turn: Turn) -> Record | None:
        # Chosen within the turn, so that of two requests at once only one gets the last time.
        for fault in disturbances.for_request(turn.head, {kind}, visitor.site.name, **asked):
            waited = {"waited": disturbances.next_wait(fault, turn.head)} if kind == "latency" else {}
            details = {"stage": "struck", "method": request.method, "path": request.path, **waited}
            turn.meet(fault, visitor.site.name, visitor.via, **details)
            return {**fault, **waited}
        return None

    return visitor.change(work)


def _failure(visitor: Visitor, fault: Record) -> Response:
    failure = Failure(fault["status"], fault["message"])
    return failure.as_page() if visitor.serving == "page" else failure.as_site_json()


def _ask_to_sign_in(visitor: Visitor, fault: Record) -> Response:
    if visitor.is_refresh:
        return Response(status=204)
    if visitor.serving != "page":
        return Failure(401, "Your session has expired. Sign in again.").as_site_json()
    return_to = url_with() if request.method == "GET" else request.referrer or ""
    answer_url = _answer_url(visitor.world.head, fault)
    return make_response(render_template("kit/signed_out.html", answer_url=answer_url, return_to=return_to), 401)


def lose_reply(response: Response) -> Response:
    """Swap the answer to a write that has landed for an error, leaving no hint that it did."""
    visitor: Visitor | None = this_request().environ.get(ENVIRON_KEY)
    if not visitor or not visitor.lost_reply:
        return response
    get_flashed_messages()  # Reading them is what removes them.
    response.close()
    return _failure(visitor, visitor.lost_reply)


@routes.app_context_processor
def _page_overlays() -> dict[str, Any]:
    asked = this_request()
    visitor: Visitor | None = asked.environ.get(ENVIRON_KEY)
    if not visitor or visitor.actor != "agent" or not (armed := visitor.world.head.facts.get("armed")):
        return {}
    head = visitor.world.head
    shown = disturbances.for_request(head, disturbances.OVERLAYS, visitor.site.name, path=asked.path)
    extras = [{"number": _number(head, one), "url": _answer_url(head, one), **armed[one["id"]]} for one in shown]
    return {"kit_overlays": [{**one, **more} for one, more in zip(shown, extras, strict=True)]}


def _number(head: Snapshot, disturbance: Record) -> int:
    return [one["id"] for one in head.facts["disturbances"]].index(disturbance["id"])


def _answer_url(head: Snapshot, disturbance: Record) -> str:
    return url_for("disturbances.answer", number=_number(head, disturbance))


@routes.post("/_kit/notices/<int:number>")
@served_as("asset")
def answer(number: int) -> ResponseReturnValue:
    """Take the answer to an overlay, or to being signed out. Any other number does nothing, and says no more."""
    visitor = current_visitor()
    if (choice := request.form.get("answer")) not in ("accept", "dismiss"):
        raise Invalid("The answer is accept or dismiss.", "answer")

    def work(turn: Turn) -> None:
        for one in disturbances.for_request(turn.head, {*disturbances.OVERLAYS, "sign_out"}, visitor.site.name):
            if _number(turn.head, one) == number:
                turn.meet(one, visitor.site.name, "page", stage="answered", answer=choice)

    visitor.change(work)
    if "next" in request.form:
        return redirect(local_url(request.form["next"], f"{request.script_root}/"), 303)
    return Response(status=204)
