"""Who hears of a change to an event: its guests by mail, and its calendar's channel."""

from typing import Literal
from urllib.parse import quote

from mocksites.kit import Correspondent, Writer, post_to_channel, report_invitation, send_invitation, site_link
from mocksites.sites.calendar import ical
from mocksites.sites.calendar.diary import calendar_of, display_zone, is_mine, my_address, organizer_of, person
from mocksites.sites.calendar.events import Occurrence
from mocksites.sites.calendar.wording import when
from mocksites.sites.calendar.zones import city

News = Literal["new", "changed", "cancelled"]
DAYWELL = Correspondent("Daywell", "calendar@daywell.example")
_WORDS: dict[News, tuple[str, str, str]] = {
    "new": ("Invitation", "has invited you to", "New event"),
    "changed": ("Updated invitation", "has changed", "Changed"),
    "cancelled": ("Canceled", "has canceled", "Canceled"),
}


def link_to(seen: Occurrence) -> str:
    return site_link("calendar", f"/event/{quote(seen.event.key)}?on={seen.day}")


def particulars(world: Writer, seen: Occurrence, *, alone: bool = False) -> str:
    """When and where, a line each. `alone` leaves out how its series repeats."""
    event, zone = seen.event, display_zone(world)
    lines = [
        f"When: {when(seen.timing, zone)}{'' if seen.timing.all_day else f' ({city(zone)})'}",
        f"Repeats: {event.rule.in_words(seen.day)}" if event.rule and not alone else "",
        f"Where: {event.place}" if event.place else "",
    ]
    return "\n".join(filter(None, lines))


def mail(world: Writer, seen: Occurrence, news: News, guests: list[str], *, in_part: str = "") -> None:
    """Write to guests as the organizer. `in_part` is the scope of a cancellation that leaves some of a series."""
    event, me = seen.event, my_address(world)
    outgoing, organizer = is_mine(world, event), organizer_of(world, event)
    if not (guests if outgoing else me in guests):
        return
    subject, deed, _ = _WORDS[news]
    extent = {"this": "this occurrence of ", "following": "this and the following occurrences of "}.get(in_part, "")
    paragraphs = [
        f"{organizer.name} {deed} {extent}{event.title}.",
        particulars(world, seen, alone=bool(in_part)),
        event.text("description"),
        None if news == "cancelled" else f"See it in your calendar: {link_to(seen)}",
    ]
    file = ical.write(world, [event], method="CANCEL" if news == "cancelled" else "REQUEST")
    to = [person(world, email).correspondent for email in guests if email != organizer.email]
    if to:
        title = f"{subject}: {event.title}"
        send_invitation(world, organizer.correspondent, title, paragraphs, file, to=to, outgoing=outgoing)
    if not outgoing and not in_part:
        report_invitation(world, event.uid, "cancelled" if news == "cancelled" else event.responses.get(me, ""))


def post(world: Writer, seen: Occurrence, news: News, *, alone: bool = False) -> None:
    channel = str(calendar_of(world, seen.event).get("channel") or "")
    lines = [f"{_WORDS[news][2]}: *{seen.event.title}*", particulars(world, seen, alone=alone)]
    post_to_channel(world, DAYWELL.name, channel, "\n".join(lines if news == "cancelled" else [*lines, link_to(seen)]))
