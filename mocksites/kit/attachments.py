"""Attachments: what a record says of itself, and where its bytes are."""

from __future__ import annotations

import base64
import binascii
import hashlib
import re
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import unquote, unquote_to_bytes

from flask import Response

from mocksites.kit.downloads import download
from mocksites.kit.formats import Formats
from mocksites.kit.previews import draw_page, file_kind
from mocksites.world.errors import Refusal
from mocksites.world.handles import Reader, media_type
from mocksites.world.values import Record

_FORMATS = Formats()
# A seed attaches dozens of files of much the same sizes, and Babel is slow.
_size = lru_cache(maxsize=4096)(_FORMATS.size)
_UPLOADS = "/api/files/"
_UNKNOWN_TYPE = "application/octet-stream"


@dataclass(frozen=True)
class Attachment:
    """A stored attachment, however sparse."""

    record: Record

    @classmethod
    def inline(cls, name: str, content: bytes) -> Attachment:
        """One that carries its own content, in a `data:` URL."""
        return cls(
            {
                "id": hashlib.sha256(name.encode() + content).hexdigest()[:8],
                "name": name,
                "size": _size(len(content)),
                "type": media_type(name),
                "url": f"data:{media_type(name)};base64,{base64.b64encode(content).decode()}",
            }
        )

    @property
    def name(self) -> str:
        return str(self.record.get("name") or "attachment")

    @property
    def url(self) -> str:
        filename = self.record.get("filename")
        return str(self.record.get("url") or (f"{_UPLOADS}{filename}" if filename else ""))

    @property
    def size(self) -> str:
        size = self.record.get("size")
        return _FORMATS.size(size) if isinstance(size, int) and 0 <= size < 2**60 else str(size or "")

    @property
    def media_type(self) -> str:
        """The stored `type` may be a MIME type or a bare extension."""
        declared = str(self.record.get("type") or "").lower()
        named = declared if re.fullmatch(r"[\w.+-]+/[\w.+-]+", declared, re.ASCII) else media_type(declared)
        return named if media_type(self.name) == _UNKNOWN_TYPE else media_type(self.name)

    @property
    def kind(self) -> str:
        """`picture`, `pdf`, `sheet`, `csv`, `text` or `other`."""
        return file_kind(self.media_type)

    @property
    def is_outside(self) -> bool:
        """Whether it is on another server, which we link to and never fetch."""
        return self.url.lower().startswith(("http://", "https://"))

    @property
    def is_held(self) -> bool:
        """Whether the world should have its bytes."""
        return self.url.startswith(("data:", _UPLOADS))

    @property
    def token(self) -> str:
        """A short name by which a form can say that it is to be kept. Ids may be missing or repeated."""
        return hashlib.sha256(f"{self.name} {self.url}".encode()).hexdigest()[:16]

    def content(self, world: Reader) -> bytes | None:
        """Its bytes, if they are in the world."""
        if self.url.startswith(_UPLOADS):
            file = world.files.get(self.url) or world.files.get(unquote(self.url))
            return world.files.read(file["filename"]) if file else None
        heading, comma, payload = self.url.partition(",")
        if not heading.startswith("data:") or not comma:
            return None
        content = unquote_to_bytes(payload)
        try:
            return base64.b64decode(content + b"==") if heading.endswith(";base64") else content
        except binascii.Error:
            return None

    def send(self, world: Reader) -> Response:
        """A download of it. Like the next two, it refuses with 404 if there is nothing to send."""
        return download(self.name, self._held(world), self.media_type)

    def send_picture(self, world: Reader) -> Response:
        """The answer for an `<img>` of it."""
        if self.kind != "picture":
            raise Refusal(f"{self.name} is not a picture.", status=404)
        return download(self.name, self._held(world), self.media_type, inline=True)

    def send_page(self, world: Reader, number: int) -> Response:
        """A PDF's page as it is drawn, counting from 1."""
        if self.kind != "pdf" or (png := draw_page(self._held(world), number)) is None:
            raise Refusal(f"That page of {self.name} cannot be shown.", status=404)
        return download(f"page-{number}.png", png, inline=True)

    def _held(self, world: Reader) -> bytes:
        if (content := self.content(world)) is None:
            raise Refusal(f"The content of {self.name} is not held here.", status=404)
        return content
