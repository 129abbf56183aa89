"""Icons and avatars, drawn inline so that a page needs no further request."""

from __future__ import annotations

import re
import zlib
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from zipfile import ZipFile

from lucide import IconDoesNotExist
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
_PLAIN_PATH = re.compile(r'<path d="([^"]*)" />')


@cache
def _icons() -> ZipFile:
    """Lucide's own functions read the archive's whole index for each icon, at about 10 ms a time."""
    return ZipFile(BytesIO((files("lucide") / "lucide.zip").read_bytes()))


@lru_cache(maxsize=2048)
def icon(name: str, size: int = 16, css: str = "") -> Markup:
    """A Lucide icon. It is decoration: the control around it needs a name of its own."""
    try:
        drawing = _icons().read(f"{name}.svg").decode().partition(">")[2].strip()
    except KeyError:
        raise IconDoesNotExist(f"The icon {name!r} does not exist.") from None
    return Markup(
        '<svg width="{0}" height="{0}" viewBox="0 0 24 24" fill="none" stroke="currentColor" stroke-width="2" '
        'stroke-linecap="round" stroke-linejoin="round" class="{1}" aria-hidden="true">{2}'
    ).format(size, f"icon {css}".strip(), Markup(_in_few_nodes(drawing)))


def _in_few_nodes(drawing: str) -> str:
    """A list page has hundreds of icons, and what a browser spends on a page goes by the number of its nodes."""
    lines = _PLAIN_PATH.findall(drawing)
    # A path's first move is from the origin, however it is spelt.
    joined = "".join(f"M0 0{line}" if line.startswith("m") else line for line in lines)
    rest = re.sub(r">\s+<", "><", _PLAIN_PATH.sub("", drawing).strip()).removesuffix("</svg>")
    return rest + f'<path d="{joined}"/>' * bool(lines) + "</svg>"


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
