"""`desk.calendar`: what a person does in Daywell, as Playwright steps."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING

from mocksites.sites.calendar.authoring.handles import Entry
from mocksites.sites.calendar.layout import MINUTES
from mocksites.sites.calendar.records import Answer
from mocksites.sites.calendar.series import Scope
from mocksites.sites.calendar.wording import ANSWERS, FORMATS, SCOPES
from mocksites.sites.calendar.zones import zone_named
from mocksites.tasks import Driver, Person

if TYPE_CHECKING:
    from playwright.sync_api import Locator


class CalendarDriver(Driver):
    """Its steps go by pages that show UTC, as the `company` seed's do."""

    def press(self, name: str, role: str = "button") -> None:
        """Press a button, or with `role` a link, that leads to another page."""
        self.click(self.page.get_by_role("link" if role == "link" else "button", name=name, exact=True).last)

    def show(self, day: date) -> None:
        """Go to a day's week."""
        self._close()
        if not self.page.get_by_role("link", name="Week", exact=True).and_(self.page.locator("[aria-current]")).count():
            self.press("Daywell", "link")
        if not self._column(day).count():
            self._choose(day)

    def open(self, entry: Entry) -> str:
        """Open an event, and give all that is said of it."""
        self.show(entry.start.date())
        self.click(self._chip(entry))
        return self.page.get_by_role("dialog").inner_text()

    def search(self, query: str) -> list[str]:
        """The text of each row that is found."""
        self._close()
        box = self.page.get_by_role("searchbox", name="Search events")
        box.fill(query)
        with self.page.expect_navigation():
            box.press("Enter")
        return self.page.get_by_role("row").all_inner_texts()[1:]

    def look_at_people(self, people: Sequence[Person], *days: date) -> None:
        self._close()
        self.press("Find a time", "link")
        self.page.get_by_label("People").fill(", ".join(one.name for one in people))
        self.page.get_by_label("Day", exact=True).fill(str(days[0]))
        self.press("Show")
        for day in days[1:]:
            self._choose(day)

    def look_at_rooms(self, day: date) -> None:
        self._close()
        self.press("Rooms", "link")
        self._choose(day)

    def create(
        self,
        title: str,
        start: datetime | date,
        minutes: int = 60,
        guests: Sequence[Person] = (),
        *,
        zone: str = "UTC",
        **controls: str | bool | Sequence[str],
    ) -> None:
        """Make an event in the editor. `controls` are its others by their labels, such as `room` or `ends_on`."""
        self._close()
        self.press("New event", "link")
        self._set_time(start, minutes, zone)
        self._save(title=title, **({"guests": ", ".join(one.email for one in guests)} if guests else {}), **controls)

    def edit(
        self,
        entry: Entry,
        start: datetime | date | None = None,
        minutes: int | None = None,
        scope: Scope = "this",
        *,
        zone: str | None = None,
        **controls: str | bool | Sequence[str],
    ) -> None:
        """Change an event in the editor. With a `zone`, it keeps to that zone's clock from now on."""
        self.open(entry)
        self.press("Edit event", "link")
        if start or minutes or zone:
            self._set_time(start or entry.start, minutes or entry.minutes, zone or entry.record.get("timeZone", "UTC"))
        self._reach(scope)
        self._save(**controls)

    def drag(self, entry: Entry, start: datetime, scope: Scope = "this") -> Entry:
        """Drag an event to another time in its week. Gives it as it then is."""
        self.show(entry.start.date())
        # By its upper part, since its lower edge resizes it.
        hold = timedelta(minutes=5)
        box = self._chip(entry).bounding_box()
        assert box
        self._pull((box["x"] + box["width"] / 2, self._point(entry.start + hold)[1]), start + hold, entry, scope)
        return entry._replace(start=start, end=start + (entry.end - entry.start))

    def stretch(self, entry: Entry, end: datetime, scope: Scope = "this") -> Entry:
        """Drag an event's lower edge. Gives it as it then is."""
        self.show(entry.start.date())
        box = self._chip(entry).bounding_box()
        assert box
        self._pull((box["x"] + box["width"] / 2, box["y"] + box["height"] - 2), end, entry, scope)
        return entry._replace(end=end)

    def draw(self, title: str, start: datetime, minutes: int) -> None:
        """Make an event by dragging over empty time."""
        self.show(start.date())
        self._sweep(self._point(start + timedelta(minutes=2)), self._point(start + timedelta(minutes=minutes)))
        self._save(title=title)

    def delete(self, entry: Entry, scope: Scope = "this") -> None:
        self.open(entry)
        self.page.get_by_role("button", name="Delete event").click()
        self._reach(scope)
        self.press("Delete")

    def respond(self, entry: Entry, answer: Answer, scope: Scope = "all") -> None:
        self.open(entry)
        if (reach := self.page.get_by_label("Answer for")).count():
            reach.select_option(scope)
        self.press(ANSWERS[answer])

    def dismiss(self, title: str) -> None:
        """Put away the reminder of an event, once it has come up."""
        self._close()
        self.press(f"Dismiss the reminder of {title}")

    def create_calendar(self, name: str) -> None:
        self._close()
        self.press("Settings", "link")
        self.page.get_by_role("button", name="New calendar").click()
        self.page.get_by_role("dialog").get_by_label("Name").fill(name)
        self.press("Create")

    def delete_calendar(self, name: str) -> None:
        self._close()
        self.press("Settings", "link")
        self.press(f"Edit {name}", "link")
        self.page.get_by_role("button", name="Delete calendar").click()
        self.press("Confirm")

    def import_file(self, file: Path, calendar: str) -> None:
        self._close()
        self.press("Settings", "link")
        self.agent.upload(self.page.get_by_label("iCalendar file"), file)
        self.page.get_by_label("Add to calendar").select_option(label=calendar)
        self.press("Import")

    def export(self, calendar: str) -> Path:
        self._close()
        self.press("Settings", "link")
        return self.agent.download(self.page.get_by_role("link", name=f"Export {calendar}", exact=True))

    def _close(self) -> None:
        if self.page.get_by_role("dialog").get_by_role("link", name="Close").count():
            self.press("Close", "link")

    def _choose(self, day: date) -> None:
        month = self.page.get_by_role("navigation", name="Choose a day")
        while (shown := month.locator("b").inner_text()) != FORMATS.day(day, "MMMM y"):
            is_later = datetime.strptime(f"{shown} Z", "%B %Y %z").date() < day
            self.click(month.get_by_role("link", name="Month after" if is_later else "Month before"))
        self.click(month.get_by_role("link", name=FORMATS.day(day, "MMMM d"), exact=True))

    def _column(self, day: date) -> Locator:
        return self.page.get_by_role("group", name=FORMATS.day(day), exact=True)

    def _chip(self, entry: Entry) -> Locator:
        clock = "" if entry.record.get("allDay") else f", {entry.start:%H:%M}"
        name = re.escape(f"{entry.title}, {FORMATS.day(entry.start.date())}{clock}").replace("/", r"\/")
        chip = self.page.get_by_role("link", name=re.compile(f"^{name}")).first
        chip.scroll_into_view_if_needed()
        return chip

    def _point(self, moment: datetime) -> tuple[float, float]:
        box = self._column(moment.date()).bounding_box()
        assert box
        return box["x"] + box["width"] / 2, box["y"] + box["height"] * (60 * moment.hour + moment.minute) / MINUTES

    def _sweep(self, start: tuple[float, float], end: tuple[float, float]) -> None:
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        self.page.mouse.up()

    def _pull(self, hold: tuple[float, float], to: datetime, entry: Entry, scope: Scope) -> None:
        with self.page.expect_navigation():
            self._sweep(hold, self._point(to))
            if "rrule" in entry.record or "seriesId" in entry.record:
                self.page.get_by_role("radio", name=SCOPES[scope], exact=True).check()
                self.page.get_by_role("button", name="Apply").click()

    def _reach(self, scope: Scope) -> None:
        if (choice := self.page.get_by_role("radio", name=SCOPES[scope], exact=True)).count():
            choice.check()

    def _set_time(self, start: datetime | date, minutes: int, zone: str) -> None:
        if not isinstance(start, datetime):
            last = start + timedelta(minutes=minutes - 1)
            return self._set(all_day=True, start_date=str(start), end_date=str(last))
        first, last = (one.astimezone(zone_named(zone)) for one in (start, start + timedelta(minutes=minutes)))
        self._set(all_day=False, time_zone=zone, start_date=f"{first:%F}", start_time=f"{first:%H:%M}")
        return self._set(end_date=f"{last:%F}", end_time=f"{last:%H:%M}")

    def _set(self, /, **controls: str | bool | Sequence[str]) -> None:
        for name, value in controls.items():
            label = re.compile(rf"^\s*{name.replace('_', ' ')}( \(.*\))?\s*$", re.IGNORECASE)
            control = self.page.get_by_label(label).and_(self.page.locator("input, select, textarea"))
            if isinstance(value, bool):
                control.set_checked(value)
            elif isinstance(value, str) and not control.locator("option").count():
                control.fill(value)
            else:
                control.select_option(value)

    def _save(self, /, **controls: str | bool | Sequence[str]) -> None:
        self._set(**controls)
        self.press("Save")
