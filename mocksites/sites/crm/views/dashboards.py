"""Dashboards: reports' charts side by side."""

from flask import Blueprint, url_for
from flask.typing import ResponseReturnValue

from mocksites.kit import Form, Record, act, attempt, current_world, go, list_of, text_of
from mocksites.sites.crm.actions import reports
from mocksites.sites.crm.state import DASHBOARDS, REPORTS
from mocksites.sites.crm.summaries import PIPELINE
from mocksites.sites.crm.views.frame import render_page
from mocksites.sites.crm.views.reports import outcome

pages = Blueprint("dashboards", __name__, url_prefix="/dashboards")
_FIELDS = ["name", "description", "reportIds"]


def _report_names() -> dict[str, str]:
    return {key: report.get("name") or "Unnamed report" for key, report in current_world()[REPORTS].items()}


@pages.route("", methods=["GET", "POST"])
def index() -> ResponseReturnValue:
    form = Form(reports.create_dashboard, only=_FIELDS, named="dashboard")
    if form.submit("Dashboard created."):
        return go(url_for(".show", key=form.result["dashboardId"]))
    found = list(current_world()[DASHBOARDS].items())
    return render_page("dashboards", "dashboards", found=found, form=form, names=_report_names())


@pages.route("/show/<path:key>", methods=["GET", "POST"])
def show(key: str) -> ResponseReturnValue:
    world = current_world()
    dashboard = world[DASHBOARDS].require(key, reports.NO_DASHBOARD)
    keys = [text_of(one) for one in list_of(dashboard.get("reportIds")) if one in world[REPORTS]]
    saved = {"name": text_of(dashboard.get("name")), "description": text_of(dashboard.get("description"))}
    form = Form(reports.edit_dashboard, {**saved, "reportIds": keys}, only=_FIELDS, named="dashboard")
    if form.submit("Dashboard saved.", dashboard_id=key):
        return go(url_for(".show", key=key))
    shown: dict[str, Record] = {one: world[REPORTS].require(one) for one in keys}
    shown = shown or {"": {**PIPELINE, "chartType": dashboard.get("chartType")}}
    tiles = [(one, report, *outcome(report)) for one, report in shown.items()]
    return render_page("dashboard", "dashboards", key=key, saved=saved, tiles=tiles, form=form, names=_report_names())


@pages.post("/delete/<path:key>")
def delete(key: str) -> ResponseReturnValue:
    with attempt("Dashboard deleted."):
        act(reports.delete_dashboard, key)
    return go(url_for(".index"))
