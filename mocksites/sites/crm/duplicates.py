"""Finding records that may stand for one person or one firm."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict

from mocksites.kit import Reader
from mocksites.sites.crm.items import Item, items
from mocksites.sites.crm.kinds import ACCOUNTS, Kind

_LEGAL_FORMS = re.compile(r"\b(the|and|inc|llc|ltd|co|corp|company|limited|incorporated)\b", re.IGNORECASE)


def plain(text: object) -> str:
    """A text without its case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", str(text or "")).casefold()))


def likenesses(world: Reader, kind: Kind) -> list[tuple[str, list[Item]]]:
    """Each set of records that are alike, oldest first, with the first way in which they are."""
    sets: dict[tuple[str, str], list[Item]] = defaultdict(list)
    for item in items(world, kind) if kind.merges else ():
        for reason, mark in _marks(item).items() if not item.is_converted else ():
            if mark:
                sets[reason, mark].append(item)
    found: dict[frozenset[str], tuple[str, list[Item]]] = {}
    for (reason, _), alike in sets.items():
        if len(alike) > 1:
            alike.sort(key=lambda item: str(item.value("createdDate")))
            found.setdefault(frozenset(item.key for item in alike), (reason, alike))
    return sorted(found.values(), key=lambda pair: pair[1][0].name.casefold())


def _marks(item: Item) -> dict[str, str]:
    if item.kind is ACCOUNTS:
        website = re.sub(r"^(https?://)?(www\.)?|/$", "", str(item.value("website") or "").lower())
        return {"Similar name": plain(_LEGAL_FORMS.sub("", str(item.value("name") or ""))), "Same website": website}
    name = plain(item.name) if item.value("lastName") else ""
    return {"Same email": str(item.value("email") or "").lower(), "Same name": name}
