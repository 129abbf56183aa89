"""The mail that tells the user what became of a submission."""

from urllib.parse import quote

from mocksites.kit import Correspondent, Formats, Record, Writer, send_letter, site_link

from .definition import Form
from .rights import is_mine, me

# The subject's ending, and the opening sentence.
_NEWS = {
    "submitted": ("received", "We have received your submission"),
    "amended": ("amendment received", "We have received the changes to your submission"),
    "accepted": ("accepted", "We have accepted your submission"),
    "rejected": ("rejected", "We could not accept your submission"),
    "needs_info": ("more information needed", "We need more information before we can decide on your submission"),
    "paid": ("paid", "We have paid your submission"),
    "withdrawn": ("withdrawn", "You have withdrawn your submission"),
}


def write_to_respondent(world: Writer, form: Form, submission: Record) -> None:
    """Send the latest news to the world's mailbox, if the submission is the user's: nobody else has one."""
    status = submission["status"]
    news = "amended" if status == "submitted" and submission["revision"] > 1 else status
    _write(world, form, submission, news, form.confirmation if status == "submitted" else submission["message"])


def write_of_payment(world: Writer, form: Form, submission: Record, cents: int) -> None:
    _write(world, form, submission, "paid", f"{Formats().cents(cents)} is on its way to your bank account.")


def _write(world: Writer, form: Form, submission: Record, news: str, text: str) -> None:
    if not is_mine(world, submission):
        return
    (ending, opening), reference = _NEWS[news], submission["id"]
    paragraphs = [
        f"Dear {me(world)['name']},",
        f"{opening} {reference} ({form.title}).",
        text,
        f"See it here: {site_link('forms', '/submissions/' + quote(reference))}",
        form.organisation,
    ]
    sender = Correspondent(form.organisation, form.contact)
    send_letter(world, sender, f"{form.title}: {reference} {ending}", paragraphs)
