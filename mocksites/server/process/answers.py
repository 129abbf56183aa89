"""gunicorn's way of answering, in fewer packets."""

from __future__ import annotations

import time
from email.utils import formatdate
from functools import lru_cache
from types import SimpleNamespace
from typing import Any

from gunicorn import util
from gunicorn.http import wsgi

# Beyond this, copying the body costs more than a second packet.
_LONGEST_JOINED = 64 * 1024


class _Answer(wsgi.Response):  # type: ignore[misc]
    sock: Any

    def write(self, arg: bytes) -> None:
        """A head that is sent alone wakes the client for nothing."""
        if self.headers_sent or len(arg) != self.response_length or len(arg) > _LONGEST_JOINED:
            super().write(arg)
            return
        pieces: list[bytes] = []
        client, self.sock = self.sock, SimpleNamespace(sendall=pieces.append)
        try:
            super().write(arg)
        finally:
            self.sock = client
        client.sendall(b"".join(pieces))


@lru_cache(maxsize=1)
def _date(second: int) -> str:
    return formatdate(second, usegmt=True)


def answer_in_one_packet() -> None:
    """gunicorn has no setting for the class of its answers, or for how their dates are written."""
    wsgi.Response = _Answer
    util.http_date = lambda timestamp=None: _date(int(timestamp or time.time()))
