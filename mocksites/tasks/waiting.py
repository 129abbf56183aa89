"""What a solution needs to know to wait for a scripted event."""

from __future__ import annotations

from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple

from mocksites.world.errors import Invalid, unknown

if TYPE_CHECKING:
    from mocksites.client.client import World


class Awaited(NamedTuple):
    """`left` is the seconds until it is due if it `is_timed`, and else until any event is, which may set it off.

    `failure` is for whoever gives up on it.
    """

    left: float | None
    is_timed: bool
    failure: Invalid

    @classmethod
    def find(cls, world: World, name: str) -> Awaited | None:
        """None once the event has fired. Raises Invalid if it never can."""
        events = {one["id"]: one for one in world.events()}
        if name not in events:
            raise Invalid(unknown("event", name, events))
        if (event := events[name])["fired"]:
            return None
        failure = Invalid(f"The event {name!r} did not fire. {event['reason'] or 'Nothing has set it off.'}")
        if event["status"] != "pending" and not event["due"]:
            raise failure
        if not (due := event["due"] or min(filter(None, (one["due"] for one in events.values())), default=None)):
            return cls(None, False, failure)
        left = datetime.fromisoformat(due) - datetime.fromisoformat(world.clock()["now"])
        return cls(max(left.total_seconds(), 0), bool(event["due"]), failure)
