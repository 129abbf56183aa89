"""Starting states for the mail site: the working mail of Mira Okafor, who runs a design studio's office."""

from random import Random

from faker import Faker

from mocksites.kit import Seeded
from mocksites.seeds.mail import conversations, routine
from mocksites.seeds.mail.cast import OWNER, assemble
from mocksites.seeds.mail.mailbox import LABELS, Mailbox

_USER = {"userId": "u1", "username": OWNER.name, "email": OWNER.email, "avatar": "", "conversationActions": True}


def default(variant: int) -> Seeded:
    """About 250 messages from three months. The variant changes the names, figures and times, not the story."""
    fake = Faker("en_US")
    fake.seed_instance(variant)
    cast = assemble(fake)
    mailbox = Mailbox(Random(f"mail {variant}"))
    conversations.write(mailbox, cast, fake)
    routine.write(mailbox, cast, fake)
    emails = sorted(mailbox.emails, key=lambda email: email["timestamp"], reverse=True)
    return Seeded(data={"user": _USER, "emails": emails, "labels": LABELS, "drafts": []})


def empty(variant: int) -> Seeded:
    """The same owner and labels with no messages, for scenarios that bring their own."""
    return Seeded(data={"user": _USER, "emails": [], "labels": LABELS, "drafts": []})
