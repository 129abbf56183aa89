"""A mailbox being filled."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from mocksites.kit import SEED_TIME
from mocksites.seeds.company import material
from mocksites.sites.mail.bodies import plain_text

LABELS = [
    {"id": "l1", "name": "Work", "color": "#2563eb"},
    {"id": "l2", "name": "Personal", "color": "#16a34a"},
    {"id": "l3", "name": "Travel", "color": "#d97706"},
    {"id": "l4", "name": "Finance", "color": "#9333ea"},
    {"id": "l5", "name": "Spring Forum", "color": "#db2777"},
    {"id": "l6", "name": "Facilities", "color": "#0d9488"},
]
_LABEL_IDS = {label["name"]: label["id"] for label in LABELS}


@cache
def script(name: str) -> Any:
    """The written content of one of this package's YAML files. It is shared, so do not change it."""
    return material.read(Path(__file__).parent / name)


class Mailbox:
    """Collects messages, giving each the ids and flags that its age suggests."""

    def __init__(self, random: Random) -> None:
        self.random = random
        self.emails: list[dict[str, Any]] = []

    def new_id(self) -> str:
        return f"{self.random.getrandbits(32):08x}"

    def moment(self, days_ago: int, earliest: int = 8, latest: int = 17) -> datetime:
        """A time between two hours of an earlier day."""
        day = SEED_TIME.replace(hour=earliest) - timedelta(days=days_ago)
        return day + timedelta(seconds=self.random.randrange((latest - earliest) * 3600))

    def add(
        self,
        sender: dict[str, str],
        to: Sequence[dict[str, str]],
        subject: str,
        body: str,
        at: datetime,
        labels: Sequence[str] = (),
        **fields: Any,
    ) -> None:
        """Add a message. Unless `fields` say otherwise, recent mail may be unread and old mail may be archived."""
        age = (SEED_TIME - at).days
        email = {
            "id": self.new_id(),
            "threadId": self.new_id(),
            "from": sender,
            "to": list(to),
            "cc": [],
            "bcc": [],
            "subject": subject,
            "body": body,
            "bodyFormat": "text",
            "snippet": " ".join(plain_text(body, fields.get("bodyFormat") == "html").split())[:100],
            "timestamp": at.isoformat(),
            "read": self.random.random() < (0.35 if age < 5 else 0.93),
            "starred": False,
            "important": False,
            "labels": [_LABEL_IDS[name] for name in labels],
            "category": "primary",
            "folder": "all-mail" if age > 21 and self.random.random() < 0.5 else "inbox",
            "attachments": [],
        }
        self.emails.append(email | fields)
