"""`desk.tickets`: what a customer does at Houselights, as Playwright steps."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date
from math import dist
from pathlib import Path
from typing import TYPE_CHECKING

from mocksites.sites.tickets.authoring.handles import Booking, Card, Show
from mocksites.sites.tickets.seating import HEIGHT, WIDTH, Seat
from mocksites.tasks import Driver, Person

if TYPE_CHECKING:
    from playwright.sync_api import Locator

#: The map takes a shorter drag for a click.
_SHORTEST_DRAG = 6


class TicketsDriver(Driver):
    """Each job finds its own way from any page, unless it says."""

    def follow(self, link: str) -> None:
        self.click(self.page.get_by_role("link", name=link, exact=True).first)

    def press(self, button: str) -> None:
        """Press a button that leads to another page."""
        self.click(self._button(button))

    def see(self, text: str) -> None:
        """Wait until the page shows `text`."""
        self.page.get_by_text(text).and_(self.page.locator(":visible")).first.wait_for()

    def _find(self, show: Show) -> None:
        """Search for a show's act, and open its list of dates."""
        if not self.page.get_by_role("button", name="Find events").count():
            self.follow("Events")
        self.page.get_by_role("searchbox").fill(show.act)
        self.press("Find events")
        self.click(self.page.get_by_role("link", name=show.record["eventName"]).filter(has_text=show.when).first)

    def open(self, show: Show) -> None:
        """Go to its seat map, or to its waiting room."""
        link = self.page.get_by_role("link", name=f"Find tickets, {show.when}, {show.hall.name}")
        if not link.count():
            self._find(show)
        self.click(link.first)

    def queue(self, wait: float) -> None:
        """From a waiting room: join the line, let that many seconds pass, and go in."""
        self.press("Join the line")
        self.agent.wait(wait)
        self.follow("Choose seats")

    def select(self, seats: Iterable[Seat]) -> None:
        """On a seat map: hold these, from the list."""
        for seat in seats:
            button = self._button(f"Select {seat}")
            if not button.count():
                self._narrow("Section", seat.section)
            while not button.count():
                self.follow("Next")
            self.click(button)

    def select_on_map(self, seats: Iterable[Seat]) -> None:
        """The same, by dragging each to the middle of the map, zooming in and clicking it."""
        canvas, mouse = self.page.locator("canvas[data-shows]"), self.page.mouse
        for seat in seats:
            self._button("Show the whole map").click()
            box = canvas.bounding_box()
            assert box is not None
            scale = min(box["width"] / WIDTH, box["height"] / HEIGHT)
            middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            start = middle[0] + (seat.x - WIDTH / 2) * scale, middle[1] + (seat.y - HEIGHT / 2) * scale
            if dist(start, middle) >= _SHORTEST_DRAG:
                mouse.move(*start)
                mouse.down()
                mouse.move(*middle)
                mouse.up()
            self._button("Zoom in").click()
            self._button("Zoom in").click()
            canvas.click()
            self._button(f"Give up {seat}").wait_for()

    def give_up(self, seats: Iterable[Seat]) -> None:
        """On a seat map: take these out of the hold."""
        for seat in seats:
            self.press(f"Give up {seat}")

    def pay(self, card: Card) -> str:
        """From a seat map: buy what is held, and give the order's number."""
        self.follow("Checkout")
        self.page.get_by_role("radio", name=str(card)).check()
        self.page.get_by_label("I agree to the terms of sale").check()
        self.press("Place order")
        self.see("is confirmed")
        return self.page.get_by_role("complementary", name="Receipt").get_by_role("definition").first.inner_text()

    def buy(self, show: Show, seats: Iterable[Seat], card: Card) -> str:
        self.open(show)
        self.select(seats)
        return self.pay(card)

    def open_order(self, booking: Booking) -> None:
        if not self.page.get_by_role("complementary", name="Receipt").filter(has_text=booking.number).count():
            self.follow("My tickets")
            self.follow(booking.number)

    def refund(self, booking: Booking, seats: Iterable[Seat]) -> None:
        self._tick(booking, "Get a refund", seats)
        self.press("Refund tickets")

    def transfer(self, booking: Booking, seats: Iterable[Seat], to: Person, email: str = "") -> None:
        """`email` takes the place of the person's own address."""
        self._tick(booking, "Transfer tickets", seats)
        self.page.get_by_label("Recipient's name").fill(to.name)
        self.page.get_by_label("Recipient's email").fill(email or to.email)
        self.press("Send tickets")

    def export(
        self, card: Card | None = None, status: str = "", first: date | None = None, last: date | None = None
    ) -> Path:
        """Download as CSV the orders on this card, with this status, that were placed on these days or between them."""
        self.follow("My tickets")
        for label, option in (("Card", card), ("Status", status)):
            if option:
                self._narrow(label, str(option))
        for label, day in (("Ordered from", first), ("Ordered to", last)):
            if day:
                self.page.get_by_label(label).fill(day.isoformat())
        if first or last:
            with self.page.expect_navigation():
                self.page.get_by_role("searchbox").press("Enter")
        return self.agent.download(self.page.get_by_role("link", name="Export CSV"))

    def _tick(self, booking: Booking, link: str, seats: Iterable[Seat]) -> None:
        self.open_order(booking)
        self.follow(link)
        for seat in seats:
            self.page.get_by_role("checkbox").and_(self.page.locator(f'[value="{seat.id}"]')).check()

    def _narrow(self, label: str, option: str) -> None:
        with self.page.expect_navigation():
            self.page.get_by_role("combobox", name=label, exact=True).select_option(label=option)

    def _button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True)
