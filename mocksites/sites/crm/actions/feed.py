"""The feed, and the people in it."""

from typing import Annotated, Any

from mocksites.kit import (
    Email,
    Line,
    Phone,
    Record,
    Refusal,
    Text,
    Writer,
    action,
    format_time,
    list_of,
    longest,
    optional,
)
from mocksites.sites.crm import editing
from mocksites.sites.crm.items import my_id, people
from mocksites.sites.crm.records import Comment, Post
from mocksites.sites.crm.state import FOLLOWING, POSTS, USER, USERS

_GONE = "That post is no longer there."


def _said(world: Writer, content: str) -> dict[str, Any]:
    return {
        "userId": my_id(world),
        "content": content,
        "createdDate": format_time(world.now),
        "likeCount": 0,
        "likes": [],
    }


@action(irreversible=True)
def post(world: Writer, content: Annotated[Text, longest(5_000)], related_to: str = "") -> Post:
    """Write in the feed, and with `related_to` on that record."""
    record = {"postId": f"post-{world.new_id(32)}", **_said(world, content), "commentCount": 0, "comments": []}
    return world[POSTS].add(record | (editing.related(world, related_to) if related_to else {}), front=True)


@action(irreversible=True)
def comment(world: Writer, post_id: str, content: Annotated[Text, longest(2_000)]) -> Comment:
    """Answer a post."""
    comments = list_of(world[POSTS].require(post_id, _GONE).get("comments"))
    comments.append({"commentId": f"comment-{world.new_id(32)}", **_said(world, content)})
    return world[POSTS].update(post_id, comments=comments, commentCount=len(comments))["comments"][-1]


@action()
def like(world: Writer, post_id: str, liked: bool = True) -> Post:
    """Like a post, or take that back."""
    likes, key = list_of(world[POSTS].require(post_id, _GONE).get("likes")), my_id(world)
    likes = [*likes, *[key] * (key not in likes)] if liked else [one for one in likes if one != key]
    return world[POSTS].update(post_id, likes=likes, likeCount=len(likes))


@action()
def follow(world: Writer, user_id: str, following: bool = True) -> None:
    """Follow a colleague's posts, or stop."""
    if following and user_id not in people(world):
        raise Refusal("There is no such user.", status=404)
    if following and user_id not in world[FOLLOWING]:
        world[FOLLOWING].add({"userId": user_id})
    elif not following and user_id in world[FOLLOWING]:
        world[FOLLOWING].delete(user_id)


@action()
def edit_profile(
    world: Writer,
    firstName: Line | None = None,
    lastName: Line | None = None,
    email: Annotated[Email, optional()] | None = None,
    phone: Annotated[Phone, optional()] | None = None,
    title: Annotated[Line, optional()] | None = None,
    department: Annotated[Line, optional()] | None = None,
    avatar: Annotated[Text, optional()] | None = None,
    timezone: Line | None = None,
    locale: Line | None = None,
    theme: Line | None = None,
) -> Record:
    """Change the acting user's particulars, in `user` and in `users` alike."""
    given = {"firstName": firstName, "lastName": lastName, "email": email, "phone": phone, "title": title}
    given |= {"department": department, "avatar": avatar, "timezone": timezone, "locale": locale, "theme": theme}
    fields, key = {name: value for name, value in given.items() if value is not None}, my_id(world)
    if key in world[USERS]:
        world[USERS].update(key, **fields)
    if world.user is None or world[USER].get().get("userId") == key:
        world[USER].update(**fields)
    return people(world)[key]
