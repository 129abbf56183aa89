"""Checking what the customer typed."""

import re

from mocksites.kit import Reader, Refusal
from mocksites.sites.shop.state import SESSION


def require_sign_in(world: Reader) -> None:
    if not world[SESSION].get().get("signed_in"):
        raise Refusal("Please sign in to continue.", status=401)


class Entries:
    """Cleans a form's fields and gathers their faults, so that all are reported at once."""

    def __init__(self) -> None:
        self.faults: dict[str, str] = {}

    def text(self, field: str, value: str, *, required: bool = True, longest: int = 120) -> str:
        value = value.replace("\r\n", "\n").strip()
        if required and not value:
            self.faults[field] = "This field is required."
        self.expect(field, len(value) <= longest, f"Use at most {longest:,} characters.")
        return value

    def email(self, field: str, value: str) -> str:
        value = self.text(field, value, longest=254).lower()
        valid = len(value) <= 254 and re.fullmatch(r"[^@\s<>,;]+@[^@\s<>,;.]+(\.[^@\s<>,;.]+)+", value)
        self.expect(field, valid, "Enter an email address such as name@company.example.")
        return value

    def expect(self, field: str, holds: object, message: str) -> None:
        if not holds:
            self.faults.setdefault(field, message)

    def check(self) -> None:
        if self.faults:
            raise Refusal("Please correct the highlighted fields.", status=422, fields=self.faults)
