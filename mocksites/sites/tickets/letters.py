"""Printed tickets, and the mail that goes with an order."""

from collections.abc import Sequence

from mocksites.kit import Writer, digest, send_letter, site_link
from mocksites.sites.tickets.orders import Purchase, Ticket, refund_terms
from mocksites.sites.tickets.wording import BOX_OFFICE, BRAND, FORMATS


def tickets_file(purchase: Purchase) -> tuple[str, bytes]:
    """The name and the bytes of a PDF of the tickets that are still the user's."""
    # Imported late, since it would add to every start.
    from mocksites.kit.pdf import Block, Facts, Heading, write_pdf

    blocks: list[Block] = [Facts({"When": purchase.when, "Where": purchase.where, "Order": purchase.number})]
    for ticket in purchase.kept:
        code = digest(f"{purchase.number} {ticket.id}".encode())[-10:].upper()
        blocks += [Heading(ticket.seat), Facts({"Price": FORMATS.cents(ticket.cents), "Entry code": code})]
    footer = "Each entry code admits one person, once."
    content = write_pdf(purchase.name, blocks, issuer=BRAND, footer=footer, accent="#b4184f")
    return f"tickets-{purchase.number}.pdf", content


def _listed(tickets: Sequence[Ticket]) -> str:
    return "\n".join(ticket.seat for ticket in tickets)


def _write(world: Writer, purchase: Purchase, subject: str, *paragraphs: str, attach: bool = False) -> None:
    event = f"{purchase.name}\n{purchase.when}\n{purchase.where}"
    link = f"Order {purchase.number}: {site_link('tickets', f'/orders/{purchase.number}')}"
    attachments = [world.files.add(*tickets_file(purchase))] if attach else []
    send_letter(world, BOX_OFFICE, subject, [paragraphs[0], event, *paragraphs[1:], link], attachments=attachments)


def mail_tickets(world: Writer, purchase: Purchase) -> None:
    paid = f"We have charged {FORMATS.cents(purchase.cents('totalPaid'))} to your {purchase.card}."
    terms = refund_terms(purchase.concert, world.now) if purchase.concert else ""
    opening, seats = "Thank you for your order. Your tickets are attached.", _listed(purchase.tickets)
    _write(world, purchase, f"Your tickets for {purchase.name}", opening, seats, paid, terms, attach=True)


def mail_refund(world: Writer, purchase: Purchase, tickets: Sequence[Ticket]) -> None:
    is_canceled = purchase.concert is not None and purchase.concert.is_canceled
    opening = "We are sorry that this event has been canceled." if is_canceled else "These tickets are no longer valid."
    paid = f"We have refunded {FORMATS.cents(sum(map(purchase.worth, tickets)))} to your {purchase.card or 'card'}."
    _write(world, purchase, f"Your refund for {purchase.name}", opening, _listed(tickets), paid)


def mail_transfer(world: Writer, purchase: Purchase, tickets: Sequence[Ticket], recipient: str) -> None:
    opening = f"These tickets now belong to {recipient}. Your own copies of them are no longer valid."
    _write(world, purchase, f"You transferred tickets for {purchase.name}", opening, _listed(tickets))


def mail_new_date(world: Writer, purchase: Purchase, terms: str) -> None:
    opening = "The organizer has moved this event. Your tickets are valid on the new date."
    _write(world, purchase, f"New date for {purchase.name}", opening, terms)
