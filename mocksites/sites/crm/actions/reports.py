"""Reports, dashboards and saved list views."""

from typing import Annotated, Any

from mocksites.kit import (
    Line,
    Refusal,
    Text,
    Writer,
    action,
    check_fields,
    format_time,
    list_of,
    longest,
    one_of,
    optional,
)
from mocksites.sites.crm.items import my_id
from mocksites.sites.crm.kinds import KindName
from mocksites.sites.crm.records import Dashboard, ListView, Report
from mocksites.sites.crm.state import DASHBOARDS, REPORTS, VIEWS
from mocksites.sites.crm.summaries import summarize
from mocksites.sites.crm.wording import CHARTS

NO_REPORT, NO_DASHBOARD = "There is no such report.", "There is no such dashboard."
_Description = Annotated[Text, longest(500)]


def _made(world: Writer) -> dict[str, str]:
    return {"createdDate": format_time(world.now), "createdBy": my_id(world)}


@action()
def save_report(
    world: Writer,
    name: Line,
    kind: KindName,
    group_by: str,
    measure: str = "count",
    split_by: str = "",
    filters: dict[str, list[str]] | None = None,
    chart: Annotated[str, one_of(CHARTS)] = "bar",
    report_id: str = "",
) -> Report:
    """Add a report, or with `report_id` change that one. `filters` are the parameters of the kind's list."""
    report: dict[str, Any] = {"name": name, "kind": kind, "filters": filters or {}, "groupBy": group_by}
    report |= {"splitBy": split_by, "measure": measure, "chartType": chart}
    summarize(world, report)
    if not report_id:
        return world[REPORTS].add({"reportId": f"report_{world.new_id()}", **report, **_made(world)})
    if world[REPORTS].require(report_id, NO_REPORT).get("series"):
        raise Refusal("A snapshot cannot be changed.", status=409)
    return world[REPORTS].update(report_id, **report)


@action()
def delete_report(world: Writer, report_id: str) -> Report:
    """Remove a report, from every dashboard too."""
    world[REPORTS].require(report_id, NO_REPORT)
    for key, dashboard in list(world[DASHBOARDS].items()):
        if report_id in (shown := list_of(dashboard.get("reportIds"))):
            world[DASHBOARDS].update(key, reportIds=[one for one in shown if one != report_id])
    return world[REPORTS].delete(report_id)


@action()
def create_dashboard(
    world: Writer,
    name: Line,
    description: _Description = "",
    chartType: Line = "bar",
    reportIds: list[str] | None = None,
) -> Dashboard:
    """Add a dashboard with the charts of these reports."""
    made = {"dashboardId": f"dashboard_{world.new_id(32)}", "name": name, "description": description}
    world[DASHBOARDS].add({**made, "chartType": chartType, **_made(world)})
    return edit_dashboard(world, made["dashboardId"], reportIds=reportIds)


@action()
def edit_dashboard(
    world: Writer,
    dashboard_id: str,
    name: Line | None = None,
    description: Annotated[_Description, optional()] | None = None,
    chartType: Line | None = None,
    reportIds: list[str] | None = None,
) -> Dashboard:
    """Change what is given. Reports that stay keep their places, and new ones come last."""
    old = list_of(world[DASHBOARDS].require(dashboard_id, NO_DASHBOARD).get("reportIds"))
    fields: dict[str, Any] = {"name": name, "description": description, "chartType": chartType}
    if reportIds is not None:
        check_fields(reportIds=(all(key in world[REPORTS] for key in reportIds), "One of these has been deleted."))
        fields["reportIds"] = list(dict.fromkeys([*(key for key in old if key in reportIds), *reportIds]))
    return world[DASHBOARDS].update(dashboard_id, **{key: one for key, one in fields.items() if one is not None})


@action()
def delete_dashboard(world: Writer, dashboard_id: str) -> Dashboard:
    """Remove a dashboard. Its reports stay."""
    world[DASHBOARDS].require(dashboard_id, NO_DASHBOARD)
    return world[DASHBOARDS].delete(dashboard_id)


@action()
def save_view(
    world: Writer, kind: KindName, name: Annotated[Line, longest(60)], query: dict[str, list[str]]
) -> ListView:
    """Keep a list's search, filters, columns and order under a name."""
    check_fields(name=(not world[VIEWS].first(kind=kind, name=name), "There is a view of that name already."))
    return world[VIEWS].add({"viewId": f"view_{world.new_id()}", "kind": kind, "name": name, "query": query})


@action()
def delete_view(world: Writer, view_id: str) -> ListView:
    """Remove a saved view."""
    world[VIEWS].require(view_id, "That view is no longer there.")
    return world[VIEWS].delete(view_id)
