"""A user's profile and its tabs."""

from __future__ import annotations

from collections import Counter
from datetime import date, timedelta
from functools import lru_cache
from typing import Any

from flask import redirect, render_template
from flask.typing import ResponseReturnValue

from mocksites.kit import Reader, Record, act, current_world, paginate
from mocksites.sites.gitlab.access import actor, can_see_profile, member_role, visible_groups
from mocksites.sites.gitlab.actions.users import follow_user, unfollow_user
from mocksites.sites.gitlab.activity import contributed_to, is_contribution, readable_events
from mocksites.sites.gitlab.namespaces import personal_namespace, starred_by, user_named
from mocksites.sites.gitlab.records import found
from mocksites.sites.gitlab.remembering import of_this_world
from mocksites.sites.gitlab.state import EVENTS, FOLLOWS, PROJECTS, USERS
from mocksites.sites.gitlab.views.directory import feed, group_list, project_list
from mocksites.sites.gitlab.views.routing import back, link_to, site_pages

pages = site_pages("people", "/users/<username>")

TABS = {
    "activity": "Activity",
    "groups": "Groups",
    "contributed": "Contributed projects",
    "projects": "Personal projects",
    "starred": "Starred projects",
    "followers": "Followers",
    "following": "Following",
}


def _user(username: str) -> Record:
    return found(user_named(current_world(), username), "User")


@lru_cache(maxsize=8)
def _weeks_until(today: date) -> list[list[str]]:
    """Each day from the Monday of a year ago."""
    days = [(today - timedelta(days=ago)).isoformat() for ago in range(364 + today.weekday(), -1, -1)]
    return [days[monday : monday + 7] for monday in range(0, len(days), 7)]


@of_this_world
def _overview(world: Reader, user: Record) -> dict[str, Any]:
    """`calendar` has the contributions of each day, by weeks."""
    events = readable_events(world, world[EVENTS].where(author_id=user["id"]))
    counts = Counter(event["created_at"][:10] for event in events if is_contribution(event))
    calendar = [{day: counts.get(day, 0) for day in week} for week in _weeks_until(world.now.date())]
    return {"calendar": calendar, "total": sum(sum(week.values()) for week in calendar), "recent": events[:8]}


def _contents(world: Reader, user: Record, tab: str) -> dict[str, Any]:
    personal = world[PROJECTS].where(namespace_id=personal_namespace(world, user)["id"])
    if tab == "overview":
        return {**_overview(user), **project_list(personal)}
    if tab == "activity":
        return feed(world[EVENTS].where(author_id=user["id"]))
    if tab == "groups":
        groups = [group for group in visible_groups(world, actor(world)) if member_role(world, user, group)]
        return {"groups": group_list(groups)}
    if tab in ("followers", "following"):
        this, other = ("followed_id", "user_id") if tab == "followers" else ("user_id", "followed_id")
        follows: list[Record] = list(world[FOLLOWS].where(**{this: user["id"]}))
        people = [world[USERS].require(follow[other]) for follow in follows]
        return {"people": paginate(sorted(people, key=lambda each: each["name"]), 40)}
    if tab == "starred":
        return project_list(starred_by(world, user))
    return project_list(personal if tab == "projects" else contributed_to(world, user))


def profile(user: Record, tab: str = "overview") -> str:
    world = current_world()
    private = not can_see_profile(actor(world), user)
    contents = {} if private else _contents(world, user, tab)
    return render_template("gitlab/people/profile.html", user=user, tab=tab, tabs=TABS, private=private, **contents)


@pages.get("")
def overview(username: str) -> ResponseReturnValue:
    return redirect(link_to(_user(username)))


@pages.get(f"/<any({', '.join(TABS)}):tab>")
def show(username: str, tab: str) -> str:
    return profile(_user(username), tab)


@pages.post("/<any(follow, unfollow):verb>")
def follow(username: str, verb: str) -> ResponseReturnValue:
    user = act(follow_user if verb == "follow" else unfollow_user, user_id=_user(username)["id"])
    return back(link_to(user))
