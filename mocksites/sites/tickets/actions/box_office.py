"""What scenarios do behind the user's back: organizers' changes, and other customers."""

from datetime import timedelta
from typing import Annotated

from mocksites.kit import Day, Refusal, TimeOfDay, Writer, action, between, format_time, parse_duration, parse_time
from mocksites.sites.tickets import letters, records, sales
from mocksites.sites.tickets.actions.aftercare import add_refund, kept_tickets, pay_back
from mocksites.sites.tickets.actions.checkout import new_order_number
from mocksites.sites.tickets.actions.seats import Held, hold_seats, known_seats
from mocksites.sites.tickets.billing import order_record, saved_card_fields
from mocksites.sites.tickets.concerts import Concert, concert_of, plan_of
from mocksites.sites.tickets.orders import Purchase, all_purchases, purchase_of, refund_terms
from mocksites.sites.tickets.seating import check_size
from mocksites.sites.tickets.state import CARDS, CONCERTS, ORDERS, SEAT_MAPS, VENUES

Duration = float | str


@action(agent=False)
def put_concert(world: Writer, concert: records.Concert, on_sale: list[str] | None = None) -> records.Concert:
    """Add a concert, or give these fields to the one with its `id`. With `on_sale`, only those seats are left."""
    key = concert.get("id") or world.new_id()
    if key in world[CONCERTS]:
        stored = world[CONCERTS].update(key, **concert)
    else:
        venue = world[VENUES].require(concert.get("venueId"), "A new concert needs the `venueId` of a venue.")
        place = {"venueName": venue.get("name", ""), "city": venue.get("city", ""), "state": venue.get("state", "")}
        stored = world[CONCERTS].add({**place, **concert, "id": key})
    if on_sale is not None:
        found = Concert(key, stored)
        sales.take_off_sale(world, found, plan_of(world, found).seats)
        release_seats(world, key, on_sale)
    return stored


@action(agent=False)
def put_seat_map(world: Writer, key: str, seat_map: records.SeatMap) -> None:
    """Add a seat map, or replace the one with this key."""
    check_size(seat_map, "args.seat_map")
    if key in world[SEAT_MAPS]:
        world[SEAT_MAPS].replace(key, seat_map)
    else:
        world[SEAT_MAPS].add(seat_map, key=key)


@action(agent=False)
def put_order(
    world: Writer,
    concert_id: str,
    seat_ids: list[str],
    card_id: str,
    number: str = "",
    placed_at: str = "",
    refunded: list[str] | None = None,
) -> records.Order:
    """Add an earlier order of the user's, of which the seats in `refunded` were given back. No money or mail moves."""
    concert, paid = concert_of(world, concert_id), saved_card_fields(world[CARDS].require(card_id))
    number, placed = number or new_order_number(world), parse_time(placed_at) if placed_at else world.now
    order = world[ORDERS].add(order_record(number, concert, known_seats(world, concert, seat_ids), paid, placed))
    sales.take_off_sale(world, concert, seat_ids)
    purchase = purchase_of(world, number)
    for ticket in kept_tickets(purchase, refunded) if refunded else ():
        add_refund(world, purchase, ticket)
    return order


def _sell_to_others(world: Writer, concert: Concert, seat_ids: list[str]) -> list[str]:
    unsold, held = sales.unsold(world, concert), sales.held_seats(world, concert)
    taken = [seat.id for seat in known_seats(world, concert, seat_ids) if seat.id in unsold and seat not in held]
    if taken:
        sales.take_off_sale(world, concert, taken)
    return taken


@action(agent=False)
def take_seats(world: Writer, concert_id: str, seat_ids: list[str]) -> Held:
    """Other customers buy those of these seats that the user does not hold. It is refused if they get none."""
    if not (taken := _sell_to_others(world, concert_of(world, concert_id), seat_ids)):
        raise Refusal("All of these seats are sold or held.", status=409)
    return {"concertId": concert_id, "seatIds": taken}


def _purchases(world: Writer, concert: Concert) -> list[Purchase]:
    return [one for one in all_purchases(world) if one.concert and one.concert.id == concert.id]


@action(agent=False)
def release_seats(world: Writer, concert_id: str, seat_ids: list[str]) -> Held:
    """Put seats on sale, other than those of the user's orders."""
    concert = concert_of(world, concert_id)
    owned = {ticket.id for one in _purchases(world, concert) for ticket in one.tickets if not ticket.refund}
    released = [seat.id for seat in known_seats(world, concert, seat_ids) if seat.id not in owned]
    sales.put_on_sale(world, concert, released)
    return {"concertId": concert_id, "seatIds": released}


@action(agent=False)
def release_in_batches(
    world: Writer,
    concert_id: str,
    batches: list[list[str]],
    first_in: Duration,
    every: Duration,
    open_for: Duration,
    rounds: Annotated[int, between(1, 100)] = 1,
) -> None:
    """Release each batch in turn, `rounds` times over, with a countdown to the next.

    After `open_for`, other customers have bought what is left of a batch.
    """
    concert = concert_of(world, concert_id)
    known_seats(world, concert, [key for batch in batches for key in batch])
    wait, gap, window = map(parse_duration, (first_in, every, open_for))
    if not batches or not 0 < window < gap:
        raise Refusal("Give at least one batch, and an `open_for` that is shorter than `every`.", status=422)
    _promise(world, concert, wait, {"batches": batches, "left": len(batches) * rounds, "gap": gap, "window": window})


def _promise(world: Writer, concert: Concert, wait: float, plan: dict[str, object]) -> None:
    world[CONCERTS].update(concert.id, nextReleaseAtUTC=format_time(world.now + timedelta(seconds=wait)))
    world.schedule("tickets.open_batch", {"concert_id": concert.id, **plan}, after=wait)


@action(agent=False)
def open_batch(world: Writer, concert_id: str, batches: list[list[str]], left: int, gap: float, window: float) -> Held:
    """A step of `release_in_batches`: release the first batch, and schedule its end and the next."""
    concert, (batch, *later) = concert_of(world, concert_id), batches
    world.schedule("tickets.close_batch", {"concert_id": concert_id, "seat_ids": batch}, after=window)
    if left > 1:
        _promise(world, concert, gap, {"batches": [*later, batch], "left": left - 1, "gap": gap, "window": window})
    else:
        world[CONCERTS].update(concert_id, nextReleaseAtUTC="")
    return release_seats(world, concert_id, batch)


@action(agent=False)
def close_batch(world: Writer, concert_id: str, seat_ids: list[str]) -> Held:
    """A step of `release_in_batches`: other customers buy what is left of a batch."""
    return {"concertId": concert_id, "seatIds": _sell_to_others(world, concert_of(world, concert_id), seat_ids)}


@action(agent=False)
def reschedule(world: Writer, concert_id: str, date: Day, time: TimeOfDay) -> records.Concert:
    """Move an event, and write to the user about each order for it. Its tickets can then be refunded in full."""
    old = concert_of(world, concert_id)
    ending = {"salesEndAtUTC": f"{date}T{time}:00Z"} if old.moment("salesEndAtUTC") else {}
    moved = world[CONCERTS].update(concert_id, date=date, time=time, movedFrom=old.text("date"), **ending)
    for purchase in _purchases(world, old):
        if purchase.kept:
            letters.mail_new_date(world, purchase, refund_terms(Concert(concert_id, moved), world.now))
    return moved


@action(agent=False)
def cancel_concert(world: Writer, concert_id: str) -> records.Concert:
    """Call an event off. All that the user has paid for it is refunded, for tickets that were passed on too."""
    concert = concert_of(world, concert_id)
    if sales.held_seats(world, concert):
        hold_seats(world, concert_id, [])
    canceled = world[CONCERTS].update(concert_id, canceled=True, nextReleaseAtUTC="")
    for purchase in _purchases(world, concert):
        if owed := [ticket for ticket in purchase.tickets if not ticket.refund]:
            pay_back(world, purchase, owed)
    return canceled
