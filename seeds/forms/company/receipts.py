"""Receipts as PDF. Laying one out takes a hundred times as long as filling in one that is laid out already."""

import re
from functools import cache

from mocksites.kit.pdf import Facts, Grid, write_pdf

_DATE, _CUSTOMER = "0000-00-00", "CUSTOMER"
# Such a name is set on one line, in the same font as the blank's.
_PLAIN_NAME = re.compile(r"[A-Za-zÀ-ÿ'-]{1,14} [A-Za-zÀ-ÿ'-]{1,14}")
# The page's text is the file's last object, so no other figures depend on its length.
_OFFSET = re.compile(rb"(/Length |startxref\n)([0-9]+)")


def lay_out(merchant: str, category: str, date: str, customer: str, amount: str) -> bytes:
    rows = [[category, f"${amount}"], ["Paid", f"${amount}"]]
    blocks = Facts({"Date": date, "Customer": customer}), Grid(["Item", "Amount"], rows, [1], totals=1)
    return write_pdf("Receipt", blocks, issuer=merchant)


def receipt(merchant: str, category: str, date: str, customer: str, amount: str) -> bytes:
    """The bytes that `lay_out` gives. Helvetica's digits are equally wide, so only their number moves anything."""
    if not _PLAIN_NAME.fullmatch(customer):
        return lay_out(merchant, category, date, customer, amount)
    zeros = re.sub("[0-9]", "0", amount)
    name = "".join(letter if letter.isascii() else f"\\{ord(letter):o}" for letter in customer)
    filled = blank = _blank(merchant, category, zeros)
    for old, new in ((_DATE, date), (_CUSTOMER, name), (f"${zeros}", f"${amount}")):
        filled = filled.replace(f"({old})".encode(), f"({new})".encode())
    growth = len(filled) - len(blank)
    return _OFFSET.sub(lambda found: b"%s%d" % (found[1], int(found[2]) + growth), filled)


@cache
def _blank(merchant: str, category: str, zeros: str) -> bytes:
    return lay_out(merchant, category, _DATE, _CUSTOMER, zeros)
