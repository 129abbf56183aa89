"""Forms that the page kit sends with a key: each acts once, and a page that answers one gets an address of its own.

What is kept here is no part of the journal. A form without a key is served as its view says.
"""

from __future__ import annotations

import time
from dataclasses import dataclass
from typing import Literal

import msgspec
from flask import Response, request, session
from flask.json.tag import TaggedJSONSerializer
from werkzeug.datastructures import ImmutableMultiDict

from mocksites.kit.serving import COMPLAINED_KEY, this_request
from mocksites.server.hosting import marks
from mocksites.server.hosting.rehearsal import Refused, Rehearsal, rehearse_form
from mocksites.server.hosting.selection import set_cookie
from mocksites.server.hosting.visitor import Visitor, current_visitor, page_stamp
from mocksites.server.service import service
from mocksites.store.sendings import Sendings
from mocksites.store.world import StoredWorld
from mocksites.world.errors import Conflict, Invalid

KEY_FIELD = "_once"
_SENDING_KEY = "mocksites.sending"
#: Longer than a scripted wait and a view together. A request that old has died with its worker.
_PATIENCE = 150
_POLL_SECONDS = 0.05
_COOKIE_SECONDS = 3600
_sessions = TaggedJSONSerializer()

#: What the next page is told. `stayed` is for an answer that leaves the page in place, such as a download.
Fate = Literal["saved", "repeated", "unsaved", "clashed", "stayed"]


class _Outcome(msgspec.Struct):
    """The answer to a form. `seq` is of its last write, if any, and `fields` are kept if it can be rehearsed."""

    address: str
    status: int
    headers: list[tuple[str, str]]
    body: bytes
    is_page: bool
    cookies: list[str]
    session: str
    fate: Fate
    seq: int | None
    stamp: str
    referrer: str
    fields: list[tuple[str, str]] | None
    refusals: list[Refused]
    #: Of the site's data. Unlike the stamp, it stays as it is when the clock is moved.
    revision: int | None = None


@dataclass
class _Sending:
    key: str
    #: Whether this request holds the key, and so must say what came of it.
    holds: bool = False
    is_repeat: bool = False
    clashed: bool = False


def take_field(name: str) -> str | None:
    """Remove one of the kit's own fields from the posted form, so that the view never meets it."""
    if (value := request.form.get(name)) is not None:
        request.form = ImmutableMultiDict([pair for pair in request.form.items(multi=True) if pair[0] != name])
    return value


def note_clash() -> None:
    """Have the next page show the user's version of a field beside somebody else's."""
    if sending := request.environ.get(_SENDING_KEY):
        sending.clashed = True


def answer_repeat(visitor: Visitor) -> Response | None:
    """The first request's outcome, if this form has acted already. Waits for one that is still under way."""
    if (key := take_field(KEY_FIELD)) is None:
        return None
    if not marks.KEY.fullmatch(key):
        raise Invalid("A form's key is 8 to 64 letters, digits, hyphens and underscores.", KEY_FIELD)
    visitor.sent_key = key
    sending = request.environ[_SENDING_KEY] = _Sending(key)
    keys = _keys(visitor)
    while claim := keys.claim(key):
        while claim and claim.outcome is None:
            if time.time() > claim.begun + _PATIENCE:
                raise Conflict("This form was sent before and never answered. Check whether it took effect.")
            time.sleep(_POLL_SECONDS)
            claim = keys.find(key)
        visitor.reopen()
        if claim and claim.outcome:
            outcome = msgspec.msgpack.decode(claim.outcome, type=_Outcome)
            if outcome.address == _address(visitor) and _still_stands(visitor.world, outcome.seq):
                sending.is_repeat = True
                session.clear()
                session.update(_sessions.loads(outcome.session))
                return _deliver(key, outcome, "repeated" if outcome.fate == "saved" else outcome.fate)
            keys.release(key, claim)
    sending.holds = True
    return None


def _still_stands(world: StoredWorld, seq: int | None) -> bool:
    """Whether the entry at `seq` is among the head's ancestors, which a reset to before it ends."""
    if seq is None:
        return False
    parents = {entry.seq: entry.parent for entry in world.entries(after=seq)}
    reached: int | None = world.head.seq
    while reached is not None and reached > seq:
        reached = parents[reached]
    return reached == seq


def keep_outcome(response: Response) -> Response:
    """Store the answer to a form that holds a key. In place of a page, the browser is sent to that page's address."""
    sending: _Sending | None = this_request().environ.get(_SENDING_KEY)
    if sending is None or sending.is_repeat:
        return response
    if not sending.holds:
        return _tell(response, sending.key, "unsaved")
    visitor, status = current_visitor(), response.status_code
    is_download = response.headers.get("Content-Disposition", "").startswith("attachment") or status in (204, 205)
    is_page = response.mimetype == "text/html" and not is_download and not 300 <= status < 400
    # A view may meet a refusal and carry on, or act and then complain of something that it left out.
    turned_down = status >= 400 or not visitor.wrote or (visitor.refusals and COMPLAINED_KEY in request.environ)
    has_files = any(file.filename for _, file in request.files.items(multi=True))
    can_rehearse = is_page and status < 500 and not visitor.wrote and not has_files
    response.direct_passthrough = False
    outcome = _Outcome(
        address=_address(visitor),
        status=status,
        headers=[pair for pair in response.headers if pair[0] != "Set-Cookie"],
        body=response.get_data(),
        is_page=is_page,
        cookies=response.headers.getlist("Set-Cookie"),
        session=_sessions.dumps(dict(session)),
        fate="clashed" if sending.clashed else "stayed" if is_download else "unsaved" if turned_down else "saved",
        seq=visitor.wrote,
        stamp=page_stamp(visitor.world, visitor.site.name),
        referrer=request.referrer or "",
        fields=list(request.form.items(multi=True)) if can_rehearse else None,
        refusals=visitor.refusals,
        revision=_revision(visitor),
    )
    response.close()
    # A download that wrote nothing is made anew each time.
    kept = outcome if is_page or visitor.wrote else msgspec.structs.replace(outcome, body=b"")
    _keys(visitor).finish(sending.key, msgspec.msgpack.encode(kept, enc_hook=str))
    return _deliver(sending.key, outcome, outcome.fate)


def _deliver(key: str, outcome: _Outcome, fate: Fate) -> Response:
    if outcome.is_page:
        address = request.script_root + current_visitor().address
        response = Response(status=303, headers={"Location": marks.with_mark(address, marks.SENT, key)})
    else:
        response = Response(outcome.body, outcome.status, outcome.headers)
    response.headers.extend(("Set-Cookie", cookie) for cookie in outcome.cookies)
    return _tell(response, key, fate)


def _tell(response: Response, key: str, fate: Fate) -> Response:
    set_cookie(response, f"sent_{key}", fate, seconds=_COOKIE_SECONDS)
    return response


def show_answer(visitor: Visitor) -> Response | None:
    """The page that answered a form, if that is what the address names. Opening it is no visit, and meets no fault."""
    if (key := marks.mark(marks.SENT)) is None or (claim := _keys(visitor).find(key)) is None or not claim.outcome:
        return None
    outcome = msgspec.msgpack.decode(claim.outcome, type=_Outcome)
    if not outcome.is_page or outcome.address != _address(visitor):
        return None
    body, is_refresh = outcome.body, "X-Mocksites-Refresh" in request.headers
    if outcome.stamp != page_stamp(visitor.world, visitor.site.name):
        rehearsal = Rehearsal(outcome.refusals, key)
        fresh = None if outcome.fields is None else rehearse_form(rehearsal, outcome.fields, outcome.referrer)
        if fresh and fresh.status_code == outcome.status:
            body = fresh.get_data()
        elif is_refresh:
            # A rehearsal that took another course shows that the page is old, even if only time has passed.
            is_current = outcome.fields is None and _holds(visitor, outcome)
            return Response(status=204, headers={"X-Mocksites-Unchanged": "1"} if is_current else {})
    return Response(body, 200 if is_refresh else outcome.status, outcome.headers)


def _holds(visitor: Visitor, outcome: _Outcome) -> bool:
    """Whether the site's data is as the form left it, and no reset has undone what the form wrote."""
    return outcome.revision == _revision(visitor) and (outcome.seq is None or _still_stands(visitor.world, outcome.seq))


def _revision(visitor: Visitor) -> int:
    return visitor.world.head.site(visitor.site.name).revision


def _keys(visitor: Visitor) -> Sendings:
    return Sendings(service().worlds.database, visitor.world.row.number)


def _address(visitor: Visitor) -> str:
    return f"{visitor.site.name} {visitor.address}"
