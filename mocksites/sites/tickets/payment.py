"""A card that is typed in: its fields, how they are stored, and what can be wrong with them."""

import re
from collections.abc import Mapping
from datetime import date
from typing import Any

from mocksites.kit import Invalid, check_fields, unknown

#: Those that must be filled in, each with what to say if it is not.
_REQUIRED = {
    "cardName": "Enter the name on the card.",
    "country": "Enter the country.",
    "address1": "Enter the street address.",
    "city": "Enter the city.",
    "state": "Enter the state.",
    "postalCode": "Enter the postal code.",
}
_BILLING = ("country", "address1", "address2", "city", "state", "postalCode", "phone")
FIELDS = ("cardName", "cardNumber", "expDate", "cvv", *_BILLING)
_BRANDS = {"4": "VISA", "5": "Mastercard", "3": "AmEx", "6": "Discover"}
_LONGEST = 120


def new_card_fields(details: Mapping[str, str]) -> dict[str, Any]:
    """As a payment stores them. What is well formed is tidied, and the rest stays as it was typed."""
    if stray := [name for name in details if name not in FIELDS]:
        raise Invalid(unknown("field", stray[0], FIELDS), f"args.details.{stray[0]}")
    too_long = f"Use at most {_LONGEST} characters."
    check_fields(**{f"details.{name}": (len(text) <= _LONGEST, too_long) for name, text in details.items()})
    typed = {name: details.get(name, "").strip() for name in FIELDS}
    if re.fullmatch(r"[0-9]{12,19}", digits := re.sub(r"[\s-]", "", typed["cardNumber"])):
        typed["cardNumber"] = digits
    if expiry := re.fullmatch(r"(0[1-9]|1[0-2]|[1-9](?=\s*/))\s*/?\s*(?:20)?([0-9]{2})", typed["expDate"]):
        typed["expDate"] = f"{expiry[1]:0>2}/{expiry[2]}"
    if phone := re.fullmatch(r"(?:\+?1)?([0-9]{3})([0-9]{3})([0-9]{4})", re.sub(r"[\s().-]", "", typed["phone"])):
        typed["phone"] = "({}) {}-{}".format(*phone.groups())
    card = {"cardholderName": typed["cardName"], "cardLast4": digits[-4:], "cardType": _BRANDS.get(digits[:1], "CARD")}
    return {**card, "formData": typed}


def has_expired(month: int, year: int, today: date) -> bool:
    return (year, month) < (today.year, today.month)


def new_card_checks(typed: Mapping[str, str], today: date | None) -> dict[str, tuple[object, str]]:
    """For `check_fields`. Without `today`, a card cannot have expired."""
    expiry = re.fullmatch(r"(0[1-9]|1[0-2])/([0-9]{2})", typed["expDate"])
    checks: dict[str, tuple[object, str]] = {name: (typed[name], message) for name, message in _REQUIRED.items()}
    checks["cardNumber"] = re.fullmatch(r"[0-9]{12,19}", typed["cardNumber"]), "Enter the card's 12 to 19 digits."
    checks["cvv"] = re.fullmatch(r"[0-9]{3,4}", typed["cvv"]), "Enter the 3 or 4 digits of the security code."
    checks["phone"] = len(re.findall(r"[0-9]", typed["phone"])) >= 7, "Enter a phone number."
    checks["expDate"] = expiry, "Enter the month and the year, such as 08/29."
    if expiry and today:
        checks["expDate"] = not has_expired(int(expiry[1]), 2000 + int(expiry[2]), today), "This card has expired."
    return {f"details.{name}": checks[name] for name in FIELDS if name in checks}
