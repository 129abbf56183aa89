"""What can still be done about an order that has been placed."""

from collections import Counter
from datetime import datetime, timedelta

from mocksites.kit import Reader, Record
from mocksites.sites.shop.state import RETURNS, STORE

RETURN_REASONS = ("Arrived damaged", "Does not work", "Wrong size", "Wrong item sent", "No longer needed")


def can_cancel(order: Record) -> bool:
    return order["status"] in ("pending", "paid", "backordered")


def reached(order: Record, status: str) -> str | None:
    """When the order came to have this status."""
    return next((step["time"] for step in order.get("history", ()) if step["status"] == status), None)


def return_days(world: Reader) -> int:
    return int(world[STORE].get().get("return_days", 30))


def return_deadline(world: Reader, order: Record) -> datetime | None:
    if order["status"] != "complete":
        return None
    return datetime.fromisoformat(reached(order, "complete") or order["placed_at"]) + timedelta(days=return_days(world))


def returned_units(world: Reader, order: Record) -> Counter[int]:
    """Units already sent back, by the item's position in the order."""
    units: Counter[int] = Counter()
    for earlier in world[RETURNS].where(order_id=order["id"]):
        for item in earlier["items"]:
            units[item["line"]] += item["quantity"]
    return units


def returnable_units(world: Reader, order: Record) -> dict[int, int]:
    """How many of each item may be sent back now, by position. Empty if none may."""
    deadline = return_deadline(world, order)
    if deadline is None or world.now > deadline:
        return {}
    returned = returned_units(world, order)
    return {
        line: item["quantity"] - returned[line]
        for line, item in enumerate(order["items"])
        if item.get("returnable", True) and item["quantity"] > returned[line]
    }
