"""The pattern for a message whose words were dictated. No rule can tell what free prose says about a value."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from mocksites.world.reading.pleasantries import PLEASANTRIES
from mocksites.world.values import Record

_GAP = "…"
_BETWEEN = r"""[\s.,:;!'’"“”()*#$@`|–—-]"""
# Only those that cannot deny the words or hint at anything, with or without a skin tone.
_FRIENDLY = "[👋👍🙏🙂😊😀][\U0001f3fb-\U0001f3ff]?"


def dictated(words: str = "", *, gap: str = "", names: Iterable[str] = ()) -> Record:
    """Text that has `words` once or not at all, among only pleasantries and `names`, whatever the punctuation.

    Case makes no difference. The regular expression `gap` says what may stand for a `…`.
    """
    parts = []
    for word in re.findall(rf"\w+|{_GAP}", words):
        part = f"(?:{gap if word == _GAP else word}){_BETWEEN}*"
        parts.append(f"(?:{part})?" if word.lower() == "the" else part)
    named = sorted({form for name in names for form in _forms(name)})
    # Atomic, or a long run of words that can be read in two ways, such as "best regards", would take for ever to fail.
    polite = rf"(?>{_BETWEEN}|{_FRIENDLY}|\b(?:{'|'.join([PLEASANTRIES, *named])})\b)*"
    return {"matches": f"(?i)^{polite}(?:{''.join(parts)}{polite})?$" if parts else f"(?i)^{polite}$"}


def _forms(name: str) -> Iterator[str]:
    """Each word of a name, and each initial where it stands beside the next word or the one before."""
    words = re.findall(r"\w+", name)
    yield from words
    for first, last in pairwise(words):
        yield rf"{first[0]}(?=\.? ?{last})"
        yield f"(?<={first} ){last[0]}"
