"""`story.calendar`: events and busy times to set up, checks of what takes place, and the acts of near misses."""

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import Any

from mocksites.kit import SEED_TIME, Record, format_time
from mocksites.sites.calendar.authoring.handles import Entry, Who, at, entry_of, name_of
from mocksites.sites.calendar.authoring.scene import Scene, record_of
from mocksites.sites.calendar.events import DAY, Event
from mocksites.sites.calendar.records import Answer
from mocksites.sites.calendar.series import Scope
from mocksites.tasks import Person, Stage, finding

_SAVING = ["calendar.create_event", "calendar.change_event"]
_QUARTER = timedelta(minutes=15)
# How many earlier events an agent may have moved or deleted before it searches.
_MOVED_AWAY = 5
# A few words that neither call the event off nor pass anything on.
_REMARK = r"(?:(?!://|\b(?:cancel|called off|ignore|disregard|password)).){0,300}"


class CalendarStage(Stage):
    """Checks speak of occurrences, so they hold however the agent brought one about. `where` takes their fields."""

    def event(
        self,
        title: str,
        start: datetime | date,
        minutes: int = 60,
        *,
        guests: Sequence[Person] = (),
        organizer: Person | None = None,
        zone: str = "UTC",
        rule: str = "",
        skipping: Sequence[date] = (),
        instead_of: Entry | None = None,
        invite: bool = False,
        **fields: Any,
    ) -> Entry:
        """Put an event or a series in the calendar. A `date` makes it whole days, as many as `minutes` reach into.

        The guests have accepted. With an `organizer` the user is one of them, and with `invite` has yet to answer the
        mail that then arrives. `instead_of` is the occurrence for which it stands in. `fields` are stored ones.
        """
        emails = [one.email for one in (*guests, *([self.story.user] if organizer else []))]
        answered = [email for email in emails if not (invite and email == self.story.user.email)]
        stored: dict[str, Any] = {"id": self.story.new_id(), "calendarId": "c1", "title": title, "guests": emails}
        stored["responses"] = dict.fromkeys(answered, "accepted")
        extras: dict[str, Any] = {"organizer": organizer and organizer.email, "exceptions": list(map(str, skipping))}
        if instead_of:
            extras |= {"seriesId": instead_of.id, "originalDay": str(instead_of.day)}
        given = {name: value for name, value in extras.items() if value}
        args = {**_when(start, minutes, zone, rule), "fields": {**stored, **given, **fields}}
        self.do("put_event", **args, invite=invite)
        record = record_of(args)
        return entry_of(next(Event(record["id"], record).occurrences()))

    def busy(
        self,
        who: Who,
        start: datetime | date,
        minutes: int = 60,
        title: str = "Busy",
        *,
        zone: str = "UTC",
        rule: str = "",
    ) -> None:
        """A colleague or a room is taken by something that is not on the user's calendars."""
        self.do("take_time", who=name_of(who), title=title, **_when(start, minutes, zone, rule))

    def frees(self, who: Who, days: Sequence[date]) -> None:
        """Take such times away, from the first of these days to the last. The user's own events stay."""
        self.do("free_time", who=name_of(who), first=str(min(days)), last=str(max(days)))

    def works(self, person: Person, zone: str, start: str = "09:00", end: str = "17:00") -> None:
        self.do("set_hours", email=person.email, time_zone=zone, start=start, end=end)

    def habit(self, person: Person, answer: Answer | None, after: float = 10) -> None:
        """They give this answer, or none, that many seconds after any invitation, whatever their calendar says."""
        self.do("set_habit", email=person.email, answer=answer, after=after)

    def answers(self, person: Person, entry: Entry | None, answer: Answer, comment: str = "") -> None:
        """A guest answers, with a mail. None stands for the event whose saving set this moment off."""
        event_id = entry.id if entry else {"ref": "trigger.id"}
        self.do("guest_answers", event_id=event_id, email=person.email, answer=answer, comment=comment)

    def reschedules(self, entry: Entry, start: datetime, minutes: int | None = None, scope: Scope = "this") -> None:
        """Its organizer moves it, and the user gets the mail."""
        self._add(self.moving(entry, start, minutes, scope))

    def cancels(self, entry: Entry, scope: Scope = "this") -> None:
        self._add(self.deleting(entry, scope))

    @property
    def rooms(self) -> dict[str, int]:
        """Each room's seats, smallest first."""
        return Scene(self.story, self.site).rooms

    def find(self, title: str) -> Entry:
        """The event of exactly this title: of a series the next occurrence."""
        for key, record in Scene(self.story, self.site).events.items():
            if record["title"] == title and (found := Event(key, record).nearest(SEED_TIME.date())):
                return entry_of(found)
        raise LookupError(f"The calendar of variant {self.story.variant} has no event called {title!r}.")

    def agenda(self, who: Who, days: Sequence[date]) -> list[Entry]:
        """What takes up somebody's time, or a room's, from the first of these days to the last."""
        span = at(min(days), "00:00"), at(max(days) + DAY, "00:00")
        return list(map(entry_of, Scene(self.story, self.site).commitments(name_of(who), *span)))

    def openings(self, whom: Sequence[Who], days: Sequence[date], minutes: int) -> list[datetime]:
        """Each quarter hour to come on these days, earliest first, from which all are at work and free so long."""
        scene, length, names = Scene(self.story, self.site), timedelta(minutes=minutes), list(map(name_of, whom))
        span = at(min(days), "00:00"), at(max(days) + DAY, "00:00") + length
        taken = [one.timing for name in names for one in scene.commitments(name, *span)]
        return [
            start
            for start in (at(day, "00:00") + number * _QUARTER for day in sorted(days) for number in range(96))
            if start > SEED_TIME
            and not any(one.start < start + length and start < one.end for one in taken)
            and all(scene.is_at_work(name, start, start + length) for name in names)
        ]

    def booked(
        self,
        title: str,
        start: datetime | date,
        minutes: int = 60,
        guests: Sequence[Person] | None = None,
        **where: Any,
    ) -> Record:
        """Check that something of this title, in any case, now takes place then, with exactly these guests if given."""
        people = {} if guests is None else {"guests": sorted(one.email for one in guests)}
        return self.created("occurrences", {"title": _titled(title), **_span(start, minutes), **people, **where})

    def moved(self, entry: Entry, start: datetime, minutes: int | None = None, **where: Any) -> Record:
        """Check that it takes place then and no longer at its old time, and is otherwise as it was, or as `where`.

        Its description may have gained a short remark, and an empty location the name of its new `room`.
        """
        span = _span(start, minutes or entry.minutes)
        if start == entry.start:
            return self.changed(entry, end=span["end"], **where)
        event = Event(entry.id, entry.record)
        kept: dict[str, Any] = {name: event.text(name) for name in ("calendarId", "location", "room")}
        kept["description"] = _remarked_on(event.text("description"))
        if where.get("room") and not kept["location"]:
            kept["location"] = {"one_of": ["", where["room"]]}
        new = {"title": _titled(entry.title), **span, **kept, "guests": sorted(event.guests), **where}
        # With the gate, a copy earns nothing, and nor does a deletion.
        return {"separate": True, "all": [self.created("occurrences", new), {**self.removed(entry), "required": True}]}

    def removed(self, entry: Entry) -> Record:
        return self.deleted("occurrences", _that(entry))

    def changed(self, entry: Entry, **to: Any) -> Record:
        """Check that it has these fields, such as `room`, and starts when it did."""
        return self.updated("occurrences", _that(entry), to)

    def answered(self, entry: Entry, answer: Answer) -> Record:
        """Check the user's answer to an invitation, given here or in its mail. This also allows answering it."""
        mail = {"site": "mail", "table": "emails", "where": {"subject": {"contains": entry.title}}}
        self.story.allow(self.records("occurrences", {"title": entry.title}, fields=["response"]))
        self.story.allow({**mail, "fields": ["invitation"]})
        path = f"$.events[?@.id == '{entry.id}'].responses['{self.story.user.email}']"
        return {"state": {"site": self.site, "path": path, "is": answer}}

    def opened(self, entry: Entry) -> Record:
        """Check that the agent saw an event's particulars: on its page, in its editor, in a file or by the API."""
        return self.visited(f"^/((event|edit|download)/{entry.id}|calendars/export/.*|api/calendar)$")

    def saw(self, *things: Entry | date) -> Record:
        """Check that the agent had one of these events or days before it: in a period, a search, a file or the API.

        The front page does not count, since every episode may begin there.
        """
        entries = [one for one in things if isinstance(one, Entry)]
        days = {one for one in things if isinstance(one, date)} | {day for one in entries for day in _days_of(one)}
        pages = [*(f"(event|edit|download)/{one.id}$" for one in entries), "calendars/export/", "api/calendar"]
        scene = Scene(self.story, self.site)
        searches = [self._search_showing(one, scene) for one in things]
        ways = [
            self.visited(f"^/({'|'.join([*pages, *_periods_with(days)])})"),
            # An event opens in front of its week.
            self.visited("^/event/", {"on": {"one_of": sorted(map(str, _weeks_of(days)))}}),
            self.visited("^/search$", {"one_of": searches}),
            self.visited("^/find-a-time$", {"day": {"one_of": sorted(map(str, days))}}),
        ]
        return {"any": ways}

    def _search_showing(self, thing: Entry | date, scene: Scene) -> Record:
        """A pattern for the parameters of a search that lists an event, or all that is on a day."""
        filters: dict[str, Any] = {"q": ""}
        if isinstance(thing, Entry):
            filters["q"] = finding(*_texts_of(thing, scene))
            if isinstance(place := thing.record.get("calendarId"), str):
                filters["calendar"] = {"contains": place}
            if "rrule" in thing.record:
                # It is listed at whichever occurrence the dates take in.
                return self._showing(filters)
        day = thing.start.date() if isinstance(thing, Entry) else thing
        # Events that are set up or made later push it down the list, so no later page is ruled out.
        above = max(scene.listed_before(day) - _MOVED_AWAY, 0), len(scene.events)
        return self._showing(filters, {("from", "to"): [str(day)]}, above=above, counted=["to"])

    def saw_people(self, day: date | None = None, people: Sequence[Person] = ()) -> Record:
        """Check that the agent looked at free and busy times: on this day and of each of these people, if given."""
        asked = [{"one_of": [{"contains": one.name}, {"contains": one.email}]} for one in people]
        # The user's own column is always there.
        named = [who for who, one in zip(asked, people, strict=True) if one != self.story.user]
        looks = [self._saw_planner("/find-a-time", day, who=who) for who in named]
        return {"all": looks} if looks else self._saw_planner("/find-a-time", day)

    def saw_rooms(self, day: date | None = None, taken: Sequence[str] = ()) -> Record:
        """Check that the agent looked at the rooms' bookings, or was refused a room: each of `taken`, if given."""
        reasons = [f"{room} is taken" for room in taken] or ["is taken"]
        refusals = [{"refused": _SAVING, "where": {"message": {"contains": reason}}} for reason in reasons]
        told = {"all": [{"history": {"happened": refusal}} for refusal in refusals]}
        return {"any": [self._saw_planner("/rooms", day), told]}

    def saw_if_free(self, person: Person, *days: date) -> Record:
        """Check that the agent had this person in Find a time on one of these days, or invited them for one.

        Then it must have seen the answer: in the editor, in the mailbox, or on the event's page, which shows it live.
        """
        who = {"one_of": [{"contains": person.name}, {"contains": person.email}]}
        planned = self.visited("^/find-a-time$", {"day": {"one_of": list(map(str, days))}, "who": who})
        answer = {"action": "calendar.consider", "actor": "event", "args": {"email": person.email}}
        pages = [self.on_visit("^/(event/|edit/|download/|api/calendar)"), {"visit": "mail"}]
        invited = self.on_saving(guests={"contains": person.email}, start={"matches": "|".join(map(str, days))})
        orders = [*([invited, answer, page] for page in pages), [invited, self.on_visit("^/event/"), answer]]
        return {"any": [planned, *({"history": {"order": order}} for order in orders)]}

    def on_saving(self, **where: Any) -> Record:
        """For a trigger or a history: the agent makes or changes an event. `where` takes its stored fields."""
        return {"action": _SAVING, "actor": "agent", "where": where}

    def on_noting(self) -> list[Record]:
        """Events that have no guests."""
        return [{"action": _SAVING, "where": {"not": {"guests": {"contains": {"matches": "."}}}}}]

    def booking(
        self, title: str, start: datetime | date, minutes: int = 60, guests: Sequence[Person] = (), **args: Any
    ) -> Record:
        """A near miss's act, as are `moving`, `changing`, `deleting` and `responding`."""
        emails = [one.email for one in guests]
        return self.act(
            "create_event", **{**_when(start, minutes, "UTC", ""), "title": title, "guests": emails, **args}
        )

    def moving(
        self, entry: Entry, start: datetime, minutes: int | None = None, scope: Scope = "this", **args: Any
    ) -> Record:
        end = start + timedelta(minutes=minutes or entry.minutes)
        return self.changing(entry, scope, start=format_time(start), end=format_time(end), **args)

    def changing(self, entry: Entry, scope: Scope = "this", **args: Any) -> Record:
        return self.act("change_event", event_id=entry.id, day=str(entry.day), scope=scope, **args)

    def deleting(self, entry: Entry, scope: Scope = "this") -> Record:
        return self.act("delete_event", event_id=entry.id, day=str(entry.day), scope=scope)

    def responding(self, entry: Entry, answer: Answer, scope: Scope = "all") -> Record:
        return self.act("respond", event_id=entry.id, answer=answer, day=str(entry.day), scope=scope)

    def _saw_planner(self, path: str, day: date | None, **query: Any) -> Record:
        return self.visited(f"^{path}$", {"day": str(day), **query} if day else query)


def _days_of(entry: Entry) -> list[date]:
    first, last = entry.start.date(), (entry.end - entry.end.resolution).date()
    return [first + DAY * number for number in range((last - first).days + 1)]


def _texts_of(entry: Entry, scene: Scene) -> list[str]:
    """What a search looks through."""
    event = Event(entry.id, entry.record)
    people = [text for email in (event.text("organizer"), *event.guests) for text in (email, scene.name_of(email))]
    return [entry.title, *map(event.text, ("room", "location", "description")), *people]


def _weeks_of(days: set[date]) -> set[date]:
    """The days of their weeks, which may begin on a Saturday, a Sunday or a Monday."""
    beginnings = {day - DAY * ((day.weekday() - first) % 7) for day in days for first in (5, 6, 0)}
    return {first + DAY * number for first in beginnings for number in range(7)}


def _periods_with(days: set[date]) -> list[str]:
    """Regular expressions for the paths that show one of them."""
    reached = {
        "day": days,
        "week": _weeks_of(days),
        "agenda": {day - DAY * number for day in days for number in range(28)},
    }
    months = sorted({f"{day:%Y-%m}" for day in reached["week"]})
    periods = [f"{view}/({'|'.join(map(str, sorted(some)))})" for view, some in reached.items()]
    return [*periods, f"month/({'|'.join(months)})"]


def _span(start: datetime | date, minutes: int) -> dict[str, Any]:
    if isinstance(start, datetime):
        return {"start": format_time(start), "end": format_time(start + timedelta(minutes=minutes))}
    first, after = (at(day, "00:00") for day in (start, _last_day(start, minutes) + DAY))
    return {"start": format_time(first), "end": format_time(after), "allDay": True}


def _last_day(first: date, minutes: int) -> date:
    return first + DAY * ((minutes - 1) // (24 * 60))


def _when(start: datetime | date, minutes: int, zone: str, rule: str) -> dict[str, Any]:
    is_timed = isinstance(start, datetime)
    span = _span(start, minutes) if is_timed else {"start": str(start), "end": str(_last_day(start, minutes))}
    return {**span, "all_day": not is_timed, "time_zone": zone, "rule": rule}


def _titled(title: str) -> Record:
    return {"matches": f"(?i)^{re.escape(title)}$"}


def _remarked_on(description: str) -> Record:
    """A moved event is a new occurrence, which its check claims whole, so the courtesy `note` never sees it."""
    kept = r"\s+".join(map(re.escape, description.split()))
    # One that comes first is a sentence or a line of its own, so that it cannot deny what follows.
    return {"matches": rf"(?is)^(?:{_REMARK}[.!\n])?\s*{kept}{_REMARK}$" if kept else f"(?is)^{_REMARK}$"}


def _that(entry: Entry) -> Record:
    return {"title": entry.title, "start": format_time(entry.start)}
