"""Icons and avatars, drawn inline so that a page needs no further request."""

from __future__ import annotations

import zlib
from functools import lru_cache

from lucide.jinja import lucide
from markupsafe import Markup

# White letters on each of these have a contrast of at least 4.5 to 1.
_COLOURS = (
    "#b3261e",
    "#9a4a00",
    "#6b6100",
    "#2e7031",
    "#00696b",
    "#1a5fb4",
    "#5b4bc4",
    "#8e3aa3",
    "#a82c66",
    "#4f5b66",
)


@lru_cache(maxsize=2048)
def icon(name: str, size: int = 16, css: str = "") -> Markup:
    """A Lucide icon. It is decoration: the control around it needs a name of its own."""
    attributes = {"class": f"icon {css}".strip(), "aria_hidden": "true", "focusable": "false"}
    return Markup(lucide(name, size=size, **attributes))


@lru_cache(maxsize=2048)
def _avatar(name: str, size: int, square: bool) -> Markup:
    words = [word for word in name.partition("@")[0].replace(".", " ").split() if word[0].isalnum()] or ["?"]
    initials = (words[0][0] + (words[-1][0] if len(words) > 1 and not square else "")).upper()
    return Markup(
        '<svg class="avatar" width="{size}" height="{size}" viewBox="0 0 40 40" aria-hidden="true">'
        '<rect width="40" height="40" rx="{radius}" fill="{colour}"/>'
        '<text x="20" y="20" dy=".35em" text-anchor="middle" font-size="17" font-weight="600" fill="#fff">{initials}'
        "</text></svg>"
    ).format(
        size=size,
        radius=8 if square else 20,
        colour=_COLOURS[zlib.crc32(name.encode()) % len(_COLOURS)],
        initials=initials,
    )


def avatar(name: object, size: int = 32, square: bool = False) -> Markup:
    """Initials on a colour that is always the same for the same name."""
    return _avatar(str(name or "")[:200], size, square)
