"""The mail that the bank sends to the world's mailbox."""

from mocksites.kit import Correspondent, Writer, send_letter
from mocksites.sites.bank.accounts import customer_name
from mocksites.sites.bank.wording import BRAND

_SENDER = Correspondent(f"{BRAND} Bank", "alerts@northmere.example")


def write_to_customer(world: Writer, subject: str, *paragraphs: str) -> None:
    send_letter(world, _SENDER, subject, [f"Dear {customer_name(world)},", *paragraphs, _SENDER.name])
