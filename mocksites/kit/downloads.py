"""Sending a file to the browser."""

from __future__ import annotations

import io
import re

from flask import Response, send_file

from mocksites.world.handles import media_type


def download(name: str, content: bytes, type: str | None = None, *, inline: bool = False) -> Response:
    """A response that saves `content` under `name`, or shows it if `inline`. Either way it can run no script."""
    name = re.sub(r"[\x00-\x1f\x7f/\\]", "_", name) or "file"
    if not re.fullmatch(r"[\w.+-]+/[\w.+-]+", type or "", re.ASCII):
        type = media_type(name)
    response = send_file(io.BytesIO(content), type, as_attachment=not inline, download_name=name, conditional=False)
    # Chromium will not start its PDF viewer in a sandbox, and that viewer keeps a document from the page anyway.
    sandbox = "" if type == "application/pdf" else "; sandbox"
    policy = f"default-src 'none'; img-src 'self' data:; style-src 'unsafe-inline'; object-src 'self'{sandbox}"
    response.headers["Content-Security-Policy"] = policy
    return response
