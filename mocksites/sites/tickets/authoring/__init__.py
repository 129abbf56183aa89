"""What tasks may use of the ticket shop. No page loads it."""

from mocksites.sites.tickets.authoring.driver import TicketsDriver
from mocksites.sites.tickets.authoring.handles import Booking, Card, Hall, Show, runs, total_cents
from mocksites.sites.tickets.authoring.pictures import marked_plan
from mocksites.sites.tickets.authoring.stage import TicketsStage
from mocksites.sites.tickets.seating import Seat

__all__ = [
    "Booking",
    "Card",
    "Hall",
    "Seat",
    "Show",
    "TicketsDriver",
    "TicketsStage",
    "marked_plan",
    "runs",
    "total_cents",
]
