"""What tasks may use of the bank. No page loads it."""

from mocksites.sites.bank.authoring.driver import BankDriver
from mocksites.sites.bank.authoring.files import check_pictures
from mocksites.sites.bank.authoring.handles import (
    TODAY,
    Account,
    Holding,
    Loan,
    Payee,
    Scheduled,
    Transaction,
    day_text,
    money,
)
from mocksites.sites.bank.authoring.stage import BankStage

__all__ = [
    "TODAY",
    "Account",
    "BankDriver",
    "BankStage",
    "Holding",
    "Loan",
    "Payee",
    "Scheduled",
    "Transaction",
    "check_pictures",
    "day_text",
    "money",
]
