"""Activity as an Atom feed. A feed reader keeps no cookies, so it names its user by the feed token."""

from __future__ import annotations

from flask import Blueprint, Response, render_template, request

from mocksites.kit import Refusal, act_as, current_world, served_as
from mocksites.sites.gitlab.access import member_role
from mocksites.sites.gitlab.activity import events_in, readable_events
from mocksites.sites.gitlab.state import PROJECTS, USERS
from mocksites.sites.gitlab.views.listing import PER_PAGE

pages = Blueprint("feeds", __name__)


@pages.get("/dashboard/projects.atom")
@served_as("api")
def activity() -> Response:
    token = request.args.get("feed_token")
    if not token or not (user := current_world()[USERS].first(feed_token=token, state="active")):
        raise Refusal("Give your feed token as feed_token.", status=401)
    act_as(user["id"])
    world = current_world()
    events = readable_events(
        world, events_in(world, (each for each in world[PROJECTS] if member_role(world, user, each)))
    )
    return Response(render_template("gitlab/activity.xml", events=events[:PER_PAGE]), mimetype="application/atom+xml")
