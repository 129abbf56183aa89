"""The front page, the search of everything, and the calendar of activities."""

import re
from calendar import Calendar
from collections import defaultdict
from datetime import date, timedelta

from flask import Blueprint, request

from mocksites.kit import Listing, current_world
from mocksites.sites.crm.items import Item, items, my_id
from mocksites.sites.crm.kinds import ACTIVITIES, CASES, KINDS, LEADS, OPPORTUNITIES, Kind
from mocksites.sites.crm.summaries import PIPELINE, summarize
from mocksites.sites.crm.views.frame import render_page
from mocksites.sites.crm.views.lists import list_url, search_places

pages = Blueprint("home", __name__)
_SHOWN = 6


def _when(activity: Item) -> str:
    return str(activity.value("startDateTime") or activity.value("dueDate") or "")


def _open(kind: Kind) -> list[Item]:
    return [item for item in items(current_world(), kind) if item.value(kind.path or "status") in kind.open]


@pages.get("/")
def front() -> str:
    world = current_world()
    deals, mine = _open(OPPORTUNITIES), [one for one in _open(ACTIVITIES) if one.value("assignedToId") == my_id(world)]
    kinds = (OPPORTUNITIES, LEADS, CASES)
    return render_page(
        "home",
        "home",
        figures=[(kind, len(_open(kind)), list_url(kind, {kind.path: list(kind.open)})) for kind in kinds],
        pipeline=summarize(world, PIPELINE),
        activities=sorted(mine, key=lambda one: _when(one) or "~")[:_SHOWN],
        closing=sorted(deals, key=lambda one: str(one.value("closeDate") or "~"))[:_SHOWN],
        leads=sorted(_open(LEADS), key=lambda one: str(one.value("createdDate") or ""), reverse=True)[:_SHOWN],
    )


@pages.get("/search")
def search() -> str:
    world, query = current_world(), request.args.get("q", "").strip()
    found = [
        (kind, Listing(items(world, kind), search=search_places(kind)).matches) for kind in KINDS.values() if query
    ]
    return render_page("search", query=query, found=[(kind, matches) for kind, matches in found if matches])


@pages.get("/calendar")
def calendar() -> str:
    world, asked = current_world(), request.args.get("month", "")
    is_month = re.fullmatch(r"(19|20)[0-9]{2}-(0[1-9]|1[0-2])", asked)
    first = date.fromisoformat(f"{asked}-01") if is_month else world.now.date().replace(day=1)
    days = defaultdict(list)
    for activity in sorted(items(world, ACTIVITIES), key=_when):
        if request.args.get("whose") != "mine" or activity.value("assignedToId") == my_id(world):
            days[_when(activity)[:10]].append(activity)
    around = [f"{first + timedelta(days=step):%Y-%m}" for step in (-1, 31)]
    weeks = Calendar().monthdatescalendar(first.year, first.month)
    return render_page("calendar", "calendar", first=first, weeks=weeks, days=days, around=around)
