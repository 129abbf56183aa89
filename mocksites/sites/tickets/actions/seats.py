"""Getting at seats: the waiting room, and the hold that choosing a seat begins."""

from collections.abc import Sequence
from datetime import timedelta
from typing import TypedDict

from mocksites.kit import Refusal, Writer, action, format_time, list_of, moment_of, parse_time, record_of, text_of
from mocksites.sites.tickets import sales
from mocksites.sites.tickets.billing import bill, naming
from mocksites.sites.tickets.concerts import Concert, concert_of, plan_of
from mocksites.sites.tickets.given import number_of
from mocksites.sites.tickets.records import Place
from mocksites.sites.tickets.seating import Seat
from mocksites.sites.tickets.state import CART, PLACES
from mocksites.sites.tickets.wording import FORMATS


class Held(TypedDict):
    concertId: str
    seatIds: list[str]


def known_seats(world: Writer, concert: Concert, seat_ids: Sequence[str]) -> list[Seat]:
    """Each once, in the order given."""
    seats = plan_of(world, concert).seats
    if missing := [key for key in seat_ids if key not in seats]:
        raise Refusal(f"This event has no seat “{missing[0][:60]}”.", status=404)
    return [seats[key] for key in dict.fromkeys(seat_ids)]


def check_on_sale(world: Writer, concert: Concert, seats: Sequence[Seat]) -> None:
    if reason := sales.closure(world, concert):
        raise Refusal(reason, status=409)
    unsold = sales.unsold(world, concert)
    if taken := [seat for seat in seats if seat.id not in unsold]:
        raise Refusal(f"{taken[0]} is no longer available.", status=409)


def _store(world: Writer, concert: Concert, seats: Sequence[Seat], ends: str, *, lapsed: bool = False) -> Held:
    cart = world[CART].get()
    # The summary is of the seats that it was made for.
    checkout = {name: one for name, one in record_of(cart.get("checkout")).items() if name != "orderSummary"}
    world[CART].update(
        items=cart.get("items", []),
        selectedSeats=[seat.chosen for seat in seats],
        **naming(concert),
        quantity=len(seats),
        totalPrice=bill(seats).subtotal / 100,
        updatedAtUTC=format_time(world.now),
        holdEndsAtUTC=ends if seats else "",
        lapsed=lapsed,
        **({"checkout": checkout} if checkout else {}),
    )
    return {"concertId": concert.id, "seatIds": [seat.id for seat in seats]}


@action()
def hold_seats(world: Writer, concert_id: str, seat_ids: list[str]) -> Held:
    """Hold these seats in place of any others. The time runs from the first seat, and is not renewed by a change."""
    concert, hold = concert_of(world, concert_id), sales.hold_of(world)
    seats, held = known_seats(world, concert, seat_ids), sales.held_seats(world, concert)
    if hold and not (seats or held):
        return {"concertId": concert.id, "seatIds": []}
    if added := [seat for seat in seats if seat not in held]:
        if sales.must_wait(world, concert):
            raise Refusal("Seats for this event can be chosen only on your turn in the waiting room.", status=409)
        check_on_sale(world, concert, added)
        if len(seats) > concert.ticket_limit:
            raise Refusal(f"This event has a limit of {FORMATS.plural(concert.ticket_limit, 'ticket')} in one order.")
    if (ends := hold.ends if hold and held else None) is None:
        ends = world.now + timedelta(seconds=concert.hold_seconds)
        if seats:
            world.schedule("tickets.end_hold", after=concert.hold_seconds)
    return _store(world, concert, seats, format_time(ends))


@action()
def choose_seat(world: Writer, concert_id: str, seat_id: str, chosen: bool = True) -> Held:
    """Add one seat to the hold, or take it out."""
    held = [seat.id for seat in sales.held_seats(world, concert_of(world, concert_id))]
    return hold_seats(world, concert_id, [*held, seat_id] if chosen else [key for key in held if key != seat_id])


@action(agent=False)
def end_hold(world: Writer) -> Held:
    """Give up the seats whose time has run out, and say which they were. Each hold schedules this."""
    cart = world[CART].get()
    ends = moment_of(cart.get("holdEndsAtUTC"))
    if ends is None or ends > world.now:
        return {"concertId": "", "seatIds": []}
    concert = concert_of(world, cart.get("concertId"))
    lost = [text_of(record_of(seat).get("id")) for seat in list_of(cart.get("selectedSeats"))]
    _store(world, concert, [], "", lapsed=True)
    return {"concertId": concert.id, "seatIds": lost}


@action()
def join_line(world: Writer, concert_id: str) -> Place:
    """Go to the back of an event's waiting room. A place that still stands is kept."""
    concert = concert_of(world, concert_id)
    if not (room := concert.waiting_room):
        raise Refusal("This event has no waiting room.", status=409)
    if concert.is_canceled or concert.is_over(world.now):
        raise Refusal(sales.closure(world, concert), status=409)
    if (place := world[PLACES].get(concert.id)) and parse_time(place["turnEndsAtUTC"]) > world.now:
        return place
    leave_line(world, concert.id)
    start = concert.opens_after(world.now) or world.now
    wait = start - world.now + timedelta(seconds=max(number_of(room.get("waitSeconds"), 120), 0))
    world.schedule("tickets.admit", {"concert_id": concert.id}, after=wait.total_seconds())
    turn = world.now + wait
    ends = turn + timedelta(seconds=max(number_of(room.get("turnSeconds"), 300), 1))
    times = {"movesFromUTC": format_time(start), "turnAtUTC": format_time(turn), "turnEndsAtUTC": format_time(ends)}
    ahead = max(int(number_of(room.get("ahead"), 500)), 0)
    return world[PLACES].add({"concertId": concert.id, "ahead": ahead, **times, "admitted": False})


@action()
def leave_line(world: Writer, concert_id: str) -> None:
    """Give up one's place."""
    if concert_id in world[PLACES]:
        world[PLACES].delete(concert_id)


@action(agent=False)
def admit(world: Writer, concert_id: str) -> Place | None:
    """Let the user in if their turn has come. Joining schedules this."""
    place = world[PLACES].get(concert_id)
    if place is None or place["admitted"] or parse_time(place["turnAtUTC"]) > world.now:
        return None
    return world[PLACES].update(concert_id, admitted=True)
