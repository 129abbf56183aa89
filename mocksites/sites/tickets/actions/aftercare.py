"""What can be done with tickets once they are bought."""

from collections.abc import Sequence

from mocksites.kit import Email, Line, Refusal, Writer, action, check_fields, format_time, refund_card
from mocksites.sites.tickets import letters, sales
from mocksites.sites.tickets.orders import Purchase, Ticket, purchase_of
from mocksites.sites.tickets.records import Refund, Transfer
from mocksites.sites.tickets.state import ACCOUNT, REFUNDS, TRANSFERS
from mocksites.sites.tickets.wording import BRAND


def kept_tickets(purchase: Purchase, seat_ids: Sequence[str]) -> list[Ticket]:
    check_fields(seat_ids=(seat_ids, "Choose at least one ticket."))
    tickets = {ticket.id: ticket for ticket in purchase.tickets}
    for key in seat_ids:
        if key not in tickets:
            raise Refusal(f"This order has no seat “{key[:60]}”.", status=404)
        if not tickets[key].is_kept:
            fate = "refunded" if tickets[key].refund else "transferred"
            raise Refusal(f"{tickets[key].seat} has already been {fate}.", status=409)
    return [ticket for key, ticket in tickets.items() if key in seat_ids]


def add_refund(world: Writer, purchase: Purchase, ticket: Ticket) -> Refund:
    about = {"orderNumber": purchase.number, "seatId": ticket.id, "amount": purchase.worth(ticket) / 100}
    return world[REFUNDS].add({"id": world.new_id(), **about, "createdAtUTC": format_time(world.now)})


def pay_back(world: Writer, purchase: Purchase, tickets: Sequence[Ticket]) -> list[Refund]:
    refunds = [add_refund(world, purchase, ticket) for ticket in tickets]
    refund_card(world, purchase.last4, sum(map(purchase.worth, tickets)), BRAND, purchase.number)
    letters.mail_refund(world, purchase, tickets)
    return refunds


@action(irreversible=True)
def refund_tickets(world: Writer, order_number: str, seat_ids: list[str]) -> list[Refund]:
    """Give tickets back, if the event's terms allow it. Their seats go on sale again."""
    purchase = purchase_of(world, order_number)
    if obstacle := purchase.refund_obstacle(world.now):
        raise Refusal(obstacle, status=409)
    tickets = kept_tickets(purchase, seat_ids)
    if purchase.concert:
        sales.put_on_sale(world, purchase.concert, [ticket.id for ticket in tickets])
    return pay_back(world, purchase, tickets)


@action(irreversible=True)
def transfer_tickets(world: Writer, order_number: str, seat_ids: list[str], name: Line, email: Email) -> list[Transfer]:
    """Pass tickets on to somebody else, for good."""
    purchase = purchase_of(world, order_number)
    if obstacle := purchase.transfer_obstacle(world.now):
        raise Refusal(obstacle, status=409)
    tickets = kept_tickets(purchase, seat_ids)
    check_fields(email=(email != world[ACCOUNT].get().get("email", "").lower(), "That is your own address."))
    letters.mail_transfer(world, purchase, tickets, f"{name} ({email})")
    to = {"name": name, "email": email, "createdAtUTC": format_time(world.now)}
    return [
        world[TRANSFERS].add({"id": world.new_id(), "orderNumber": purchase.number, "seatId": ticket.id, **to})
        for ticket in tickets
    ]
