"""The feed, the people who write in it, and their profiles."""

from collections.abc import Iterable

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from mocksites.kit import (
    Form,
    Listing,
    Record,
    Refusal,
    act,
    attempt,
    current_world,
    go,
    go_back,
    list_of,
    moment_of,
    text_of,
    ticked,
    url_with,
)
from mocksites.sites.crm.actions import feed
from mocksites.sites.crm.items import find, is_active, items, my_id, name_of, people, user_name
from mocksites.sites.crm.kinds import KINDS
from mocksites.sites.crm.state import FOLLOWING, POSTS
from mocksites.sites.crm.views.frame import render_page

pages = Blueprint("feed", __name__)
_PROFILE = ["firstName", "lastName", "email", "phone", "title", "department"]
Keyed = tuple[str, Record]


def in_order(posts: Iterable[Keyed]) -> list[Keyed]:
    """Pinned ones first, then the newest."""

    def place(pair: Keyed) -> tuple[bool, str]:
        return pair[1].get("isPinned") is True, str(moment_of(pair[1].get("createdDate")) or "")

    return sorted(posts, key=place, reverse=True)


def commented() -> bool:
    """If this request posts a comment, add it. Returns whether it did."""
    name = request.form.get("_form", "")
    form = Form(feed.comment, only=["content"], named=name)
    return name.startswith("comment-") and form.submit("Comment added.", post_id=name.removeprefix("comment-"))


def _words(pair: Keyed) -> list[str]:
    world, post = current_world(), pair[1]
    said = [post, *(one for one in list_of(post.get("comments")) if isinstance(one, dict))]
    record = find(world, post.get("relatedToId"))
    texts = [text for one in said for text in (text_of(one.get("content")), user_name(world, one.get("userId")))]
    return [*texts, record.name if record else ""]


@pages.route("/chatter", methods=["GET", "POST"])
def index() -> ResponseReturnValue:
    world, form = current_world(), Form(feed.post, only=["content"], named="post")
    if form.submit("Posted."):
        return go(url_for(".index"))
    if commented():
        return go(url_with())
    posts = in_order(world[POSTS].items())
    if request.args.get("from") == "following":
        posts = [pair for pair in posts if pair[1].get("userId") in world[FOLLOWING]]
    followed = [key for key in people(world) if key in world[FOLLOWING]]
    return render_page("feed", "feed", posts=Listing(posts, search=[_words], sizes=(15,)), note=form, followed=followed)


@pages.post("/chatter/like/<path:key>")
def like(key: str) -> ResponseReturnValue:
    with attempt():
        act(feed.like, key, ticked("liked"))
    return go_back()


@pages.get("/people")
def everybody() -> str:
    world = current_world()
    found = [
        {"id": key, "name": name_of(user), "is_active": is_active(user), "is_followed": key in world[FOLLOWING]}
        | {name: text_of(user.get(name)) for name in ("title", "department", "email")}
        for key, user in people(world).items()
    ]
    found.sort(key=lambda one: str(one["name"]).casefold())
    return render_page("people", "feed", listing=Listing(found, search=["name", "title", "department"], sizes=(50,)))


@pages.route("/people/<path:key>", methods=["GET", "POST"])
def person(key: str) -> ResponseReturnValue:
    world = current_world()
    if (user := people(world).get(key)) is None:
        raise Refusal("There is no such user.", status=404)
    saved = {name: text_of(user.get(name)) for name in _PROFILE}
    form = Form(feed.edit_profile, saved, only=_PROFILE, named="profile")
    if key == my_id(world) and form.submit("Profile saved."):
        return go(url_with())
    owned = {kind.name: sum(one.value(kind.owner.name) == key for one in items(world, kind)) for kind in KINDS.values()}
    states = {"is_active": is_active(user), "is_followed": key in world[FOLLOWING]}
    return render_page("person", "feed", key=key, name=name_of(user), saved=saved, owned=owned, form=form, **states)


@pages.post("/follow/<path:key>")
def follow(key: str) -> ResponseReturnValue:
    with attempt():
        act(feed.follow, key, ticked("following"))
    return go_back()
