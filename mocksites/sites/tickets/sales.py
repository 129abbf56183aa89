"""What can be bought now: the seats on sale, the user's hold, and whose turn it is."""

from collections.abc import Collection, Iterable
from datetime import datetime
from typing import NamedTuple

from mocksites.kit import Reader, Writer, format_time, list_of, moment_of, parse_time, record_of, text_of
from mocksites.sites.tickets.concerts import Concert, find_concert, plan_of
from mocksites.sites.tickets.seating import Seat
from mocksites.sites.tickets.state import CART, INVENTORY, PLACES
from mocksites.sites.tickets.wording import FORMATS

_AVAILABLE, _UNAVAILABLE = "availableSeatsByConcert", "unavailableSeatsByConcert"


class Hold(NamedTuple):
    """Seats that nobody else can take. Those in a given state's cart are held with no end until they change."""

    concert: Concert
    seats: list[Seat]
    ends: datetime | None


def hold_of(world: Reader) -> Hold | None:
    cart = world[CART].get()
    concert, ends = find_concert(world, cart.get("concertId")), moment_of(cart.get("holdEndsAtUTC"))
    keys = dict.fromkeys(text_of(record_of(seat).get("id")) for seat in list_of(cart.get("selectedSeats")))
    if concert is None or not keys or (ends and ends <= world.now):
        return None
    known = plan_of(world, concert).seats
    seats = [known[key] for key in keys if key in known]
    return Hold(concert, seats, ends) if seats else None


def held_seats(world: Reader, concert: Concert) -> list[Seat]:
    hold = hold_of(world)
    return hold.seats if hold and hold.concert.id == concert.id else []


def has_lapsed(world: Reader, concert: Concert) -> bool:
    """Whether the last hold was for it, and ran out."""
    cart = world[CART].get()
    return bool(cart.get("lapsed")) and cart.get("concertId") == concert.id


def _listed(world: Reader, field: str, concert: Concert) -> list[str] | None:
    keys = record_of(world[INVENTORY].get().get(field)).get(concert.id)
    return None if keys is None else [text_of(key) for key in list_of(keys)]


def unavailable(world: Reader, concert: Concert) -> list[str]:
    return _listed(world, _UNAVAILABLE, concert) or []


def unsold(world: Reader, concert: Concert) -> dict[str, Seat]:
    """By id. They include those that the user holds."""
    seats, listed, gone = (
        plan_of(world, concert).seats,
        _listed(world, _AVAILABLE, concert),
        {*unavailable(world, concert)},
    )
    return {key: seats[key] for key in (seats if listed is None else listed) if key in seats and key not in gone}


def closure(world: Reader, concert: Concert) -> str:
    """Why it sells nothing at present, or nothing."""
    if concert.is_canceled:
        return "This event has been canceled."
    if concert.is_over(world.now):
        return "Sales for this event have ended."
    start = concert.opens_after(world.now)
    return f"Tickets go on sale on {FORMATS.moment(start)}." if start else ""


def turn_ends(world: Reader, concert: Concert) -> datetime | None:
    """When the user's turn ends, if it is their turn."""
    place = world[PLACES].get(concert.id)
    return ends if place and place["admitted"] and (ends := parse_time(place["turnEndsAtUTC"])) > world.now else None


def must_wait(world: Reader, concert: Concert) -> bool:
    """Whether the waiting room stands between the user and its seats."""
    is_on = bool(concert.waiting_room) and not (concert.is_canceled or concert.is_over(world.now))
    return is_on and not (turn_ends(world, concert) or held_seats(world, concert))


def _store(world: Writer, field: str, concert: Concert, keys: Iterable[str]) -> None:
    lists = {**record_of(world[INVENTORY].get().get(field)), concert.id: list(dict.fromkeys(keys))}
    world[INVENTORY].update(**{field: lists}, updatedAtUTC=format_time(world.now))


def take_off_sale(world: Writer, concert: Concert, keys: Iterable[str]) -> None:
    _store(world, _UNAVAILABLE, concert, [*unavailable(world, concert), *keys])


def put_on_sale(world: Writer, concert: Concert, keys: Collection[str]) -> None:
    freed = set(keys)
    _store(world, _UNAVAILABLE, concert, [key for key in unavailable(world, concert) if key not in freed])
    if (listed := _listed(world, _AVAILABLE, concert)) is not None and not freed <= set(listed):
        _store(world, _AVAILABLE, concert, [*listed, *keys])
