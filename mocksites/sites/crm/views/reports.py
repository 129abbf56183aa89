"""Reports: the list of them, one with its chart and table, and the builder."""

from decimal import Decimal
from typing import Any

from flask import Blueprint, Response, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from mocksites.kit import (
    Column,
    Invalid,
    Listing,
    Record,
    Refusal,
    act,
    act_on_json,
    as_csv,
    as_xlsx,
    attempt,
    current_world,
    download,
    go,
    served_as,
)
from mocksites.sites.crm.actions import reports
from mocksites.sites.crm.items import user_name
from mocksites.sites.crm.kinds import KINDS, Kind
from mocksites.sites.crm.narrowing import filters_of
from mocksites.sites.crm.state import REPORTS
from mocksites.sites.crm.summaries import Summary, groupings, measures, summarize
from mocksites.sites.crm.views.frame import KIND, render_page
from mocksites.sites.crm.views.lists import facet_choices, list_url
from mocksites.sites.crm.wording import CHARTS

pages = Blueprint("reports", __name__, url_prefix="/reports")
_SETTINGS = ("name", "groupBy", "splitBy", "measure", "chartType")


def outcome(report: Record) -> tuple[Summary | None, str]:
    """A report's summary, or why it has none."""
    try:
        return summarize(current_world(), report), ""
    except Invalid as error:
        return None, error.message


@pages.get("")
def index() -> str:
    world = current_world()
    columns = [
        Column("Name", "name", sort="name", link=lambda one: url_for(".show", key=one["reportId"])),
        Column(
            "About", lambda one: "Snapshot" if one.get("series") else one.get("kind", "").capitalize(), sort="about"
        ),
        Column("Description", "description"),
        Column("Made by", lambda one: user_name(world, one.get("createdBy"))),
    ]
    found = [{"name": "Unnamed report", **report, "reportId": key} for key, report in world[REPORTS].items()]
    listing = Listing(found, search=["name", "description"], columns=columns, key="reportId")
    return render_page("reports", "reports", listing=listing)


@pages.get("/show/<path:key>")
def show(key: str) -> str:
    report = current_world()[REPORTS].require(key, reports.NO_REPORT)
    summary, problem = outcome(report)
    kind = None if report.get("series") else KINDS.get(report.get("kind", ""))
    context: dict[str, Any] = {"kind": kind, "summary": summary, "problem": problem}
    if kind and summary:
        filters, chosen = filters_of(kind), report.get("filters", {})
        context["terms"] = [f"{filters[name].label}: {', '.join(texts)}" for name, texts in chosen.items()]
        context["records"] = list_url(kind, chosen)
        context["exports"] = {end: url_for(".export_saved", key=key, ending=end) for end in ("csv", "xlsx")}
    return render_page("report", "reports", report=report, key=key, **context)


def _described(kind: Kind, given: MultiDict[str, str]) -> dict[str, Any]:
    """The report that the builder's fields describe."""
    filters = {name: [text.strip() for text in given.getlist(name) if text.strip()] for name in filters_of(kind)}
    usual = {"name": "", "groupBy": kind.path or kind.owner.name, "splitBy": "", "measure": "count", "chartType": "bar"}
    settings = {name: given.get(name, usual[name]) for name in _SETTINGS}
    return {**settings, "kind": kind.name, "filters": {name: texts for name, texts in filters.items() if texts}}


def _flat(report: Record) -> dict[str, Any]:
    return {**{name: report.get(name, "") for name in _SETTINGS}, **report.get("filters", {})}


@pages.route(f"/build/{KIND}", methods=["GET", "POST"])
def build(kind: str) -> ResponseReturnValue:
    """The address holds what was last run, and `report` the saved one that is being changed."""
    of, key = KINDS[kind], request.args.get("report", "")
    saved = current_world()[REPORTS].require(key, reports.NO_REPORT) if key else None
    report: Record = saved if saved and "groupBy" not in request.args else _described(of, request.args)
    if request.method == "POST":
        asked = _described(of, request.form)
        if request.form.get("do") != "save":
            return go(url_for(".build", kind=kind, report=key or None, **_flat(asked)))
        arguments = {name: asked[name] for name in ("name", "kind", "measure", "filters")} | {"report_id": key}
        arguments |= {"group_by": asked["groupBy"], "split_by": asked["splitBy"], "chart": asked["chartType"]}
        with attempt("Report saved."):
            return go(url_for(".show", key=act_on_json(reports.save_report, arguments)["reportId"]))
    summary, problem = outcome(report)
    return render_page(
        "builder",
        "reports",
        kind=of,
        report=report,
        key=key,
        summary=summary,
        problem=problem,
        groupings=groupings(of),
        measures=measures(of),
        charts=CHARTS,
        filters=filters_of(of),
        facets=facet_choices(of),
        exports={end: url_for(".export_built", kind=kind, ending=end, **_flat(report)) for end in ("csv", "xlsx")},
    )


@pages.get("/export/<path:key>.<any(csv, xlsx):ending>")
@served_as("api")
def export_saved(key: str, ending: str) -> Response:
    report = current_world()[REPORTS].require(key, reports.NO_REPORT)
    if report.get("series"):
        raise Refusal("A snapshot keeps only its chart, so there is nothing to export.", status=404)
    return _export(report, ending)


@pages.get(f"/build/{KIND}.<any(csv, xlsx):ending>")
@served_as("api")
def export_built(kind: str, ending: str) -> Response:
    return _export(_described(KINDS[kind], request.args), ending)


def _export(report: Record, ending: str) -> Response:
    summary, name = summarize(current_world(), report), report.get("name") or "Report"
    rows: list[list[Any]] = [[summary.group, *summary.series]]
    for label in summary.labels:
        numbers = [values[label] for values in summary.series.values()]
        rows.append([label, *(round(Decimal(one), 2) if summary.is_money else one for one in numbers)])
    return download(f"{name}.{ending}", as_xlsx(rows, name) if ending == "xlsx" else as_csv(rows))


@pages.post("/delete/<path:key>")
def delete(key: str) -> ResponseReturnValue:
    with attempt("Report deleted."):
        act(reports.delete_report, key)
    return go(url_for(".index"))
