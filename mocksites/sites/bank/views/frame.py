"""What every page has in common."""

from typing import Any, TypeVar

from flask import Blueprint, render_template, request

from mocksites.kit import Action, Form, Reader, Record, act, act_on_json, attempt, current_world, is_refresh
from mocksites.sites.bank.accounts import customer_name, deposit_accounts, today
from mocksites.sites.bank.actions.customer import send_code
from mocksites.sites.bank.actions.timetable import start_timetable
from mocksites.sites.bank.codes import CodeNeeded
from mocksites.sites.bank.state import TIMETABLE
from mocksites.sites.bank.values import cents_in, day_in, text_in
from mocksites.sites.bank.wording import FORMATS, in_words

R = TypeVar("R")


def blueprint(name: str) -> Blueprint:
    made = Blueprint(name, __name__)
    made.before_request(_start_timetable)
    return made


def _start_timetable() -> None:
    """A seed cannot queue anything, since it does not run until its site is wanted."""
    if request.method == "GET" and not is_refresh() and current_world()[TIMETABLE].get().get("is_waiting"):
        with attempt():
            act(start_timetable)


def render_page(name: str, **values: Any) -> str:
    world = current_world()
    readers = {"cents_in": cents_in, "day_in": day_in, "text_in": text_in, "in_words": in_words}
    return render_template(f"bank/{name}.html", customer=customer_name(world), today=today(world), **readers, **values)


def account_choices(world: Reader) -> list[tuple[str, str, str]]:
    """Those that money cannot move from are listed too, and say why."""
    return [
        (one.key, one.label, one.obstacle(today(world)) or f"{FORMATS.cents(one.available)} available")
        for one in deposit_accounts(world)
        if one.status != "closed"
    ]


def act_with_code(action: Action[..., R], args: Record) -> R:
    """Run an action. If it is refused for want of a code, that code is mailed."""
    try:
        return act_on_json(action, args)
    except CodeNeeded as needed:
        act(send_code, needed.purpose)
        raise


def submit_with_code(action: Action[..., R], **given: Any) -> R | None:
    """`Form.submit` for such an action. It gives the result, or None if the form is to be shown."""
    if request.method == "POST":
        with attempt():
            return act_with_code(action, Form(action).arguments(**given))
    return None
