"""One conversation."""

from contextlib import suppress

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from mocksites.kit import (
    Form,
    Record,
    Refusal,
    act,
    current_world,
    go_back,
    is_refresh,
    local_url,
    resolve_links,
    url_with,
)
from mocksites.sites.mail import display
from mocksites.sites.mail.actions.filing import Flags, update
from mocksites.sites.mail.actions.invitations import ANSWERS, rsvp
from mocksites.sites.mail.invitations import invitation_in
from mocksites.sites.mail.mailbox import mailbox_of, place_of
from mocksites.sites.mail.messages import Message
from mocksites.sites.mail.state import owner
from mocksites.sites.mail.views.composer import inline_composer
from mocksites.sites.mail.views.frame import list_at, render_page

pages = Blueprint("threads", __name__)
_MODES = ("reply", "reply_all", "forward")


@pages.get("/email/<path:thread_id>")
def show(thread_id: str) -> ResponseReturnValue:
    thread = mailbox_of(current_world()).thread(thread_id)
    messages = [message for message in thread if message.folder != "drafts"]
    if not thread:
        return render_page("missing"), 404
    if not messages:
        return redirect(url_for("lists.folder", view="drafts", compose=thread[-1].key))
    unread = [message.key for message in messages if not message.read]
    if unread and not is_refresh():
        # A scenario's rule against changing flags must not keep the mail from being read.
        with suppress(Refusal):
            act(update, unread, Flags(read=True))
    # Mail that lands below a message being read must not fold it, so a refresh keeps the last read one open too.
    last_read = [message.key for message in messages if message.read][-1:] if is_refresh() else []
    back = local_url(request.args.get("back"), url_for("lists.folder", view="inbox"))
    return render_page(
        "thread",
        messages=messages,
        unfolded={message.key for message in messages} if "all" in request.args else {*unread, *last_read},
        label_ids=list(dict.fromkeys(key for message in messages for key in message.label_ids)),
        place=place_of(messages, list_at(back)),
        went_to_others=_went_to_others(messages[-1], owner(current_world())),
        inline=inline_composer(current_world(), thread),
        invitations={message.key: invitation_in(current_world(), message) for message in messages},
        answers=ANSWERS,
        answer_urls={message.key: _answer_urls(message) for message in messages},
        back=back,
        current=back.partition("?")[0],
    )


@pages.post("/invitation/<path:email_id>")
def answer(email_id: str) -> ResponseReturnValue:
    Form(rsvp).submit("Answer saved.", email_id=email_id)
    return go_back()


def _answer_urls(message: Message) -> dict[str, str]:
    """This page with the composer open, for each way of answering."""
    closed: dict[str, str | None] = dict.fromkeys([*_MODES, "check"])
    return {mode: url_with(**closed | {mode: message.key}) for mode in _MODES}


def _went_to_others(message: Message, me: Record) -> bool:
    """Whether Reply all would reach more people than Reply, as it does for mail to a list."""
    recipients = message.contacts("to", "cc")
    if message.is_from(me):
        return len(recipients) > 1
    return any(contact.email.lower() != me["email"].lower() for contact in recipients)


@pages.app_template_filter()
def safe_body(message: Message) -> Markup:
    return display.render(resolve_links(message.body), message.is_html, request.script_root)
