"""`/api/crm`: the routes that OSWorld's own page uses. Each answers with the whole workspace."""

from decimal import Decimal
from typing import Any

from flask import Blueprint, request

from mocksites.kit import Invalid, Refusal, act, act_on_json, convert, current_world, moment_of, unknown, world_id
from mocksites.sites.crm import state
from mocksites.sites.crm.actions import converting, feed, files, records, reports
from mocksites.sites.crm.items import my_id
from mocksites.sites.crm.kinds import KINDS
from mocksites.sites.crm.views.frame import KIND

routes = Blueprint("api", __name__, url_prefix="/api/crm")
Answer = dict[str, Any]
_CONVERSION = {
    "createAccount": "create_account",
    "createContact": "create_contact",
    "createOpportunity": "create_opportunity",
    "accountName": "account_name",
    "opportunityName": "opportunity_name",
    "amount": "amount",
    "closeDate": "close_date",
    "stage": "stage",
}


def _body() -> dict[str, Any]:
    """Without its nulls, which upstream takes for members that are left out."""
    body = convert(request.get_json(force=True) if request.get_data() else {}, dict[str, Any], "body")
    return {name: value for name, value in body.items() if value is not None}


def _fields() -> dict[str, Any]:
    """The site sets a link's type and a case's number itself, though upstream's page sends them."""
    return {name: value for name, value in _body().items() if name not in ("relatedToType", "caseNumber")}


@routes.get("/workspace")
def workspace() -> Answer:
    world = current_world()
    tables = [state.USERS, *(kind.table for kind in KINDS.values()), state.POSTS, state.FILES, state.DASHBOARDS]
    lists = {table.name: list(world[table]) for table in tables}
    following = [one.get("userId") for one in world[state.FOLLOWING]]
    return {"user_id": world_id(), "workspace": {"user": world[state.USER].get(), **lists, "following": following}}


@routes.post(f"/{KIND}")
def create(kind: str) -> Answer:
    act(records.create, KINDS[kind].name, _fields(), verbatim=True)
    return workspace()


@routes.route(f"/{KIND}/<key>", methods=["PATCH", "DELETE"])
def change(kind: str, key: str) -> Answer:
    if request.method == "DELETE":
        act(records.delete, KINDS[kind].name, [key], verbatim=True)
    else:
        act(records.edit, KINDS[kind].name, key, _fields(), verbatim=True)
    return workspace()


@routes.post("/leads/<key>/convert")
def convert_lead(key: str) -> Answer:
    body = _body()
    if strays := [name for name in body if name not in _CONVERSION]:
        raise Invalid(unknown("member", strays[0], _CONVERSION), f"body.{strays[0]}")
    if "amount" in body:
        body["amount"] = round(Decimal(str(convert(body["amount"], float, "body.amount"))) * 100)
    if moment := moment_of(body.get("closeDate")):
        body["closeDate"] = str(moment.date())
    arguments = {_CONVERSION[name]: one for name, one in body.items()}
    act_on_json(converting.convert_lead, arguments | {"lead_id": key, "verbatim": True})
    return workspace()


@routes.post("/dashboards")
def create_dashboard() -> Answer:
    act_on_json(reports.create_dashboard, _body())
    return workspace()


@routes.route("/dashboards/<key>", methods=["PATCH", "DELETE"])
def change_dashboard(key: str) -> Answer:
    if request.method == "DELETE":
        act(reports.delete_dashboard, key)
    else:
        act_on_json(reports.edit_dashboard, _body() | {"dashboard_id": key})
    return workspace()


@routes.post("/chatter-posts")
def post() -> Answer:
    act_on_json(feed.post, _body())
    return workspace()


@routes.route("/chatter-posts/<key>/likes/me", methods=["PUT", "DELETE"])
def like(key: str) -> Answer:
    act(feed.like, key, request.method == "PUT")
    return workspace()


@routes.post("/chatter-posts/<key>/comments")
def comment(key: str) -> Answer:
    act_on_json(feed.comment, _body() | {"post_id": key})
    return workspace()


@routes.route("/following/<key>", methods=["POST", "DELETE"])
def follow(key: str) -> Answer:
    act(feed.follow, key, request.method == "POST")
    return workspace()


@routes.patch("/profile/<key>")
def profile(key: str) -> Answer:
    if key != my_id(current_world()):
        raise Refusal("Only your own profile can be changed.", status=404)
    act_on_json(feed.edit_profile, _body())
    return workspace()


@routes.post("/file-records")
def add_file() -> Answer:
    act(files.add_file, convert(_body().get("uploadId"), str, "body.uploadId"))
    return workspace()
