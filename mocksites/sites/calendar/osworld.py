"""What OSWorld's documents hold beside their tables."""

from mocksites.kit import Adopted, Record, text_of
from mocksites.sites.calendar.state import OPENING


def adopt(data: Record) -> Adopted | None:
    """Note `view` and `currentDate`, which lie outside every table. They stay in the state as they were given."""
    if "view" not in data and "currentDate" not in data:
        return None
    opening = {"view": text_of(data.get("view")), "day": text_of(data.get("currentDate"))}
    return Adopted(data, hidden={OPENING.name: opening})
