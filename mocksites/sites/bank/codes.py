"""Codes by mail. Each allows one act, with the very details that its mail names."""

from typing import Annotated

from mocksites.kit import Line, Reader, Refusal, Writer, longest, parse_time
from mocksites.sites.bank.state import CODE_RULES, CODES
from mocksites.sites.bank.values import cents_in

Code = Annotated[Line, longest(20)]
MINUTES = 15
_WRONG = "That code is wrong, has expired, or was for other details. Leave this empty to be sent another."


class CodeNeeded(Refusal):
    """An act that wants a code came without one. `purpose` is what `send_code` takes."""

    def __init__(self, purpose: str) -> None:
        advice = "Enter the six-digit code that we have just emailed you."
        super().__init__(f"We need a code from your email before we {purpose}.", status=428, fields={"code": advice})
        self.purpose = purpose


def is_large(world: Reader, cents: int) -> bool:
    return 0 < cents_in(world[CODE_RULES].get(), "large_amount") <= cents


def require_code(world: Writer, purpose: str, code: str) -> None:
    """Use the code up, if this bank asks for codes. Call it after every other check."""
    if world.actor != "agent" or not world[CODE_RULES].get():
        return
    if not code:
        raise CodeNeeded(purpose)
    sent = world[CODES].get(purpose)
    if sent is None or sent["code"] != "".join(code.split()) or parse_time(sent["expires_at"]) < world.now:
        raise Refusal("That code was not accepted.", status=403, fields={"code": _WRONG})
    world[CODES].delete(purpose)
