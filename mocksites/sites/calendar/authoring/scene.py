"""The calendar as a story has set it up so far, worked out with no world."""

from datetime import date, datetime, time

from mocksites.kit import SEED_TIME, Record
from mocksites.sites.calendar.actions.scripted import timed
from mocksites.sites.calendar.diary import Colleague, during, takes_up
from mocksites.sites.calendar.events import Event, Occurrence
from mocksites.sites.calendar.zones import zone_named
from mocksites.tasks import Story, seeded


def record_of(args: Record) -> Record:
    """What `put_event` or `take_time` stores for the arguments that the stage gives it."""
    args = {"end": None, "all_day": False, "time_zone": "UTC", "rule": "", **args}
    when = timed(args["start"], args["end"], args["all_day"], args["time_zone"], args["rule"])
    return {**args.get("fields", {"id": "", "who": args.get("who"), "title": args.get("title")}), **when}


class Scene:
    """The `company` seed, and what the stage's `event`, `busy`, `frees` and `works` have done to it."""

    def __init__(self, story: Story, site: str) -> None:
        data = seeded(site, story.variant, "company").data
        self.me = story.user.email
        self.events: dict[str, Record] = {record["id"]: record for record in data["events"]}
        self.rooms: dict[str, int] = {room["name"]: room["seats"] for room in data["rooms"]}
        self._busy: list[Record] = list(data["busy"])
        self._people: dict[str, Record] = {one["email"]: one for one in data["people"]}
        self._names: dict[str, str] = {one["email"]: one["name"] for one in data["people"]}
        for call in story.scenario["setup"]:
            self._follow(call["action"].removeprefix(f"{site}."), call.get("args", {}))

    def _follow(self, action: str, args: Record) -> None:
        if action == "put_event":
            record = record_of(args)
            self.events[record.get("id") or f"unnamed-{len(self.events)}"] = record
            if series := self.events.get(record.get("seriesId", "")):
                self.events[series["id"]] = _without(series, [record["originalDay"]])
        elif action == "take_time":
            self._busy.append(record_of(args))
        elif action == "free_time":
            first, last = date.fromisoformat(args["first"]), date.fromisoformat(args["last"])
            for place, record in enumerate(self._busy):
                if record["who"] == args["who"]:
                    days = [str(one.day) for one in Event("", record).occurrences(first, last)]
                    self._busy[place] = _without(record, days) if days else record
        elif action == "set_hours":
            hours = {"workStart": args.get("start", "09:00"), "workEnd": args.get("end", "17:00")}
            self._people[args["email"]] = {"timeZone": args["time_zone"], **hours}

    def commitments(self, who: str, start: datetime, end: datetime) -> list[Occurrence]:
        own = (Event(key, record) for key, record in self.events.items())
        events = [Event(record["id"], record) for record in self._busy if record["who"] == who]
        return during([*events, *(one for one in own if takes_up(one, who, self.me))], start, end, zone_named("UTC"))

    def name_of(self, email: str) -> str:
        return self._names.get(email, "")

    def listed_before(self, day: date) -> int:
        """How many events a search for everything lists on earlier days. A series stands at its nearest occurrence."""
        nearest = (Event(key, record).nearest(SEED_TIME.date()) for key, record in self.events.items())
        return sum(one.day < day for one in nearest if one)

    def is_at_work(self, who: str, start: datetime, end: datetime) -> bool:
        """Rooms and outsiders have no hours."""
        if "workStart" not in (entry := self._people.get(who, {})):
            return True
        hours = time.fromisoformat(entry["workStart"]), time.fromisoformat(entry["workEnd"])
        return Colleague(who, "", "", zone_named(entry["timeZone"]), hours, True).is_at_work(start, end)


def _without(record: Record, days: list[str]) -> Record:
    if "rrule" in record:
        return {**record, "exceptions": [*record.get("exceptions", ()), *days]}
    return {**record, "status": "cancelled"}
