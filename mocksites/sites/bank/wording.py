"""The bank's name, and its words for things."""

from mocksites.kit import Formats

BRAND = "Northmere"
ACCENT = "#14513f"
FORMATS = Formats()
ACCOUNT_TYPES = {
    "checking": "Checking",
    "savings": "Savings",
    "money_market": "Money market",
    "cd": "Certificate of deposit",
}
FREQUENCIES = {"once": "Once", "weekly": "Every week", "monthly": "Every month"}
LOAN_TYPES = {"auto": "Auto loan", "mortgage": "Mortgage", "personal": "Personal loan"}
REASONS = {
    "unrecognized": "I did not make or authorize it",
    "duplicate": "I was charged more than once",
    "wrong_amount": "The amount is wrong",
    "not_received": "I did not get what I paid for",
    "canceled": "I had canceled before I was charged",
}


def in_words(stored: str) -> str:
    """`In application`, from `in_application`."""
    return stored.replace("_", " ").capitalize()
