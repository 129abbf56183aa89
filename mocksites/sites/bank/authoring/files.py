"""Files that a story gives the agent."""

from datetime import date

from mocksites.sites.bank.pictures import check_back, check_front


def check_pictures(
    drawer: str, payee: str, cents: int, day: date, number: int, *, memo: str = "", signer: str = ""
) -> dict[str, bytes]:
    """A check's `front` and its endorsed `back`, as PNG. Without a `signer` it is unsigned."""
    front = check_front(drawer, payee, cents, day.isoformat(), number, memo, signer)
    return {"front": front, "back": check_back(payee, number)}
