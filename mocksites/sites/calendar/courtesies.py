"""What somebody working in a calendar may do on the side."""

from mocksites.kit import Act, Courtesy, Record, Work
from mocksites.sites.calendar.diary import all_events, obstacle
from mocksites.sites.calendar.occurrences import OCCURRENCES
from mocksites.sites.calendar.state import SETTINGS


def _titles(work: Work) -> set[str]:
    return {occurrence["title"] for occurrence in work.records.get(OCCURRENCES.name, ()) if occurrence}


def _is_on_the_work(work: Work, before: Record, after: Record) -> bool:
    return after["title"] in _titles(work)


def _adds_a_note(work: Work, before: Record, after: Record) -> bool:
    old, new = before["description"].strip(), after["description"]
    is_claimed = after in work.claimed.get(OCCURRENCES.name, ())
    return is_claimed and old in new and work.purport(new.replace(old, "", 1)) is not None


def _notes_the_work(work: Work, before: None, event: Record) -> bool:
    """Where the work is in the calendar, a further event would be a guess."""
    words = f"{event['start'][:10]}\n{event['description']}"
    subject = f"{event['title']} {event['location']}"
    return not work.claimed.get(OCCURRENCES.name) and work.purport(words, subject=subject) is not None


def _color(work: Work, act: Act) -> None:
    events = [one for one in all_events(work.world) if one.title in _titles(work) and not obstacle(work.world, one)]
    for event in events[:1]:
        act("calendar.change_event", event_id=event.key, color="#be185d")


COURTESIES = (
    Courtesy(
        "display",
        "Changing the time zones that pages show, or the day on which weeks begin",
        SETTINGS,
        op="updated",
        example=lambda work, act: act("calendar.change_settings", second_time_zone="Asia/Tokyo"),
    ),
    Courtesy(
        "reminder",
        "Changing the reminders or the color of the events being worked on",
        OCCURRENCES,
        op="updated",
        fields=["reminders", "color"],
        fits=_is_on_the_work,
        example=_color,
    ),
    Courtesy(
        "note",
        "A remark on the work, added to the description of an event that the work changed",
        OCCURRENCES,
        op="updated",
        fields=["description"],
        fits=_adds_a_note,
    ),
    Courtesy(
        "own_entry",
        "One event without guests or a room, on a day that work done on another site is about",
        OCCURRENCES,
        where={"guests": [], "room": ""},
        fits=_notes_the_work,
        max=1,
    ),
)
