"""The channel that tells an open page when to fetch itself again."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Callable
from contextlib import suppress
from socket import SO_KEEPALIVE, SOL_SOCKET
from typing import Any
from urllib.parse import urljoin

from flask import Blueprint, Response, request
from simple_websocket import ConnectionClosed, Server
from wsproto.utilities import ProtocolError

from mocksites.kit import served_as
from mocksites.kit.serving import ENVIRON_KEY, this_request
from mocksites.server.hosting import marks
from mocksites.server.hosting.rehearsal import REHEARSAL_KEY
from mocksites.server.hosting.visitor import Visitor, current_visitor, page_stamp
from mocksites.server.process.metrics import OPEN_PAGES
from mocksites.server.service import service
from mocksites.server.watching import watch
from mocksites.store.world import StoredWorld
from mocksites.world.errors import Invalid

routes = Blueprint("live", __name__)
_DETAILS = re.compile(rb'<meta name="mocksites-live" content="[^"]*"')


@routes.get("/_live")
@served_as("asset")
def channel() -> dict[str, str]:
    visitor = current_visitor()
    return {"stamp": page_stamp(visitor.world, visitor.site.name)}


@routes.get("/_live", websocket=True)
@served_as("asset")
def socket() -> Response:
    visitor = current_visitor()
    return send_stamps(visitor.world, lambda world: page_stamp(world, visitor.site.name))


def redirect_refresh(response: Response) -> Response:
    """Tell a page that is refreshing where it has moved, by an address whose opening is no visit either."""
    asked = this_request()
    visitor: Visitor | None = asked.environ.get(ENVIRON_KEY)
    if not 300 <= response.status_code < 400 or not response.location or not visitor or not visitor.is_refresh:
        return response
    target = urljoin(asked.url, response.location)
    if visitor.rehearsal or not target.startswith(asked.root_url):
        return response
    address = target.removeprefix(asked.root_url[:-1]).partition("#")[0]
    response.location = marks.with_mark(response.location, marks.MOVED, visitor.signature_of(address))
    if marks.mark(marks.MOVED):
        return response
    # A script can read nothing of a redirect that it does not follow.
    return Response(status=204, headers={"X-Mocksites-Moved": response.location})


def note_digest(response: Response) -> Response:
    """Give a page the digest of all but its world's details. One that shows the same already gets only those."""
    asked = this_request()
    # A rehearsed page becomes the answer to another request, and gets its digest there.
    if response.mimetype != "text/html" or not response.is_sequence or REHEARSAL_KEY in asked.environ:
        return response
    page = response.get_data()
    if not (details := _DETAILS.search(page)):
        return response
    before, after = page[: details.start()], page[details.end() :]
    digest = hashlib.sha256(before + after).hexdigest()[:16]
    if asked.environ.get("HTTP_X_MOCKSITES_SHOWN") == digest:
        before, after = b"", b">"
    response.set_data(b'%s%s data-digest="%s"%s' % (before, details[0], digest.encode(), after))
    return response


def send_stamps(opened: StoredWorld, stamp_of: Callable[[StoredWorld], str]) -> Response:
    """Accept the request's WebSocket, and send it the world's stamp now and whenever that changes."""
    # Compression would keep some 300 KB of buffers a socket, for messages of a few bytes.
    request.environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)
    # A page says nothing for hours. TCP's own probes find one that has vanished.
    if raw := request.environ.get("gunicorn.socket"):
        raw.settimeout(None)
        raw.setsockopt(SOL_SOCKET, SO_KEEPALIVE, 1)
    try:
        connection = Server(request.environ, max_message_size=256)
    except ProtocolError as error:
        raise Invalid(f"Not a WebSocket handshake: {error}") from None
    sent = None
    with suppress(ConnectionClosed, OSError), OPEN_PAGES.track_inprogress():
        # The connection sets this event when it closes, so one wait serves for both.
        for world in watch(service(), opened, connection.event):
            if not connection.connected:
                break
            connection.input_buffer.clear()
            if (stamp := stamp_of(world)) != sent:
                connection.send(json.dumps({"stamp": (sent := stamp)}))
        connection.close()
    return _Closed()


class _Closed(Response):
    def __call__(self, *_arguments: Any) -> Any:
        # This is how gunicorn is told that the connection is finished and wants no HTTP answer.
        raise StopIteration
