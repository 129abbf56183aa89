"""Messages from all conversations: search, threads, mentions, saved items and those that are scheduled."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from mocksites.kit import Form, Invalid, act, attempt, go, moment_of, paginate, text_of
from mocksites.sites.chat import search as searching
from mocksites.sites.chat.actions import scheduling
from mocksites.sites.chat.history import Post
from mocksites.sites.chat.state import SCHEDULED
from mocksites.sites.chat.views.frame import render_page, workspace

pages = Blueprint("lists", __name__)
_PAGE = 20
_SHORTCUTS = 6


@pages.get("/search")
def search() -> str:
    seen, query, problem = workspace(), request.args.get("q", "").strip(), ""
    try:
        posts = searching.search(seen, query) if query else []
    except Invalid as error:
        posts, problem = [], error.message
    name = query.lstrip("#@").casefold()
    return render_page(
        "search",
        seen,
        query=query,
        problem=problem,
        posts=paginate(posts[::-1] if request.args.get("sort") == "oldest" else posts, _PAGE),
        channels=[one for key, one in seen.channels.items() if name and name in key][:_SHORTCUTS],
        people=[one for one in seen.people if name and f" {name}" in f" {one.name.casefold()}"][:_SHORTCUTS],
    )


@pages.get("/threads")
def threads() -> str:
    seen = workspace()
    return render_page("threads", seen, posts=paginate(seen.followed_threads(), _PAGE // 2))


@pages.get("/mentions")
def mentions() -> str:
    seen = workspace()
    posts = [
        post
        for post in seen.posts()
        if post.sender_id != seen.me.id
        and seen.conversations[post.conversation_id].is_joined
        and seen.people.calls_owner(post.content)
    ]
    return render_page("mentions", seen, posts=paginate(posts, _PAGE))


@pages.get("/saved")
def saved() -> str:
    seen = workspace()
    return render_page("saved", seen, posts=paginate(list(filter(seen.is_saved, seen.posts())), _PAGE))


@pages.get("/scheduled")
def scheduled() -> str:
    seen = workspace()
    own = [(key, one) for key, one in seen.world[SCHEDULED].items() if text_of(one.get("senderId")) == seen.me.id]
    own.sort(key=lambda pair: text_of(pair[1].get("sendAt")))
    rows = [(Post(key, record, None), moment_of(record.get("sendAt"))) for key, record in own]
    return render_page("scheduled", seen, rows=rows)


@pages.route("/scheduled/<key>", methods=["GET", "POST"])
def reschedule(key: str) -> ResponseReturnValue:
    seen = workspace()
    waiting = seen.world[SCHEDULED].get(key)
    due = waiting and moment_of(waiting.get("sendAt"))
    saved = {"day": f"{due:%Y-%m-%d}", "time": f"{due:%H:%M}"} if due else {}
    form = Form(scheduling.reschedule, {**saved, "content": text_of((waiting or {}).get("content"))})
    if form.submit("The message has been rescheduled.", scheduled_id=key) or waiting is None:
        return go(url_for(".scheduled"))
    return render_page("reschedule", seen, form=form)


@pages.post("/scheduled/<key>/<any(send, delete):verb>")
def settle(key: str, verb: str) -> ResponseReturnValue:
    with attempt("Message sent." if verb == "send" else "The scheduled message has been deleted."):
        if verb == "send":
            act(scheduling.send_now, key)
        else:
            act(scheduling.unschedule, key)
    return go(url_for(".scheduled"))
