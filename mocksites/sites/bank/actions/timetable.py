"""Scheduled transfers and payments: changing them, and making them on the world's clock."""

from datetime import UTC, date, datetime, timedelta
from typing import Annotated, Any, Literal

from mocksites.kit import Day, Record, Refusal, Writer, action, check_fields, optional, site_link
from mocksites.sites.bank.accounts import today
from mocksites.sites.bank.codes import Code, is_large, require_code
from mocksites.sites.bank.letters import write_to_customer
from mocksites.sites.bank.movements import Movement, find_scheduled, upcoming
from mocksites.sites.bank.posting import reference_number
from mocksites.sites.bank.records import Frequency
from mocksites.sites.bank.sending import send_payment, send_transfer
from mocksites.sites.bank.state import PAYMENT_HISTORY, TIMETABLE
from mocksites.sites.bank.values import Amount, Memo, day_in, dollars, months_on
from mocksites.sites.bank.wording import FORMATS

Kind = Literal["", "transfer", "payment"]
_OF_A_SCHEDULE = ("id", "scheduled_date", "next_date", "is_automatic")


def planned(world: Writer, kind: str, day: str, frequency: str) -> dict[str, Any]:
    """The fields that make a transfer or a payment a scheduled one."""
    status, prefix = ("pending", "TXF") if kind == "transfer" else ("active", "PMT")
    names = {"id": f"{kind}_{world.new_id(12)}", "reference_number": reference_number(world, prefix)}
    return {**names, **_set_for(world, day), "status": status, "frequency": frequency}


def _set_for(world: Writer, day: str) -> dict[str, Any]:
    latest = months_on(world.now.date(), 24).isoformat()
    check_fields(day=(today(world) <= day <= latest, "Choose a day from today to two years from now."))
    put_on_the_clock(world, day)
    return {"date": day, "scheduled_date": day, "next_date": day, "is_automatic": True}


def _start_of(day: str) -> datetime:
    return datetime.fromisoformat(day).replace(tzinfo=UTC)


def put_on_the_clock(world: Writer, day: str) -> None:
    world.schedule("bank.run_due", after=max((_start_of(day) - world.now).total_seconds(), 0))


@action()
def change_scheduled(
    world: Writer,
    scheduled_id: str,
    cents: Amount | None = None,
    day: Day | None = None,
    frequency: Frequency | None = None,
    memo: Annotated[Memo, optional()] | None = None,
    kind: Kind = "",
    code: Code = "",
) -> Record:
    """Change the amount, the next day, the frequency or the memo. Raising what leaves the bank may need a code."""
    found = find_scheduled(world, scheduled_id, kind)
    given = {"amount": cents and dollars(cents), "frequency": frequency, "memo": memo}
    changes: dict[str, Any] = {field: value for field, value in given.items() if value is not None}
    if day and day != found.day:
        changes |= _set_for(world, day)
    elif frequency and frequency != found.frequency and found.day:
        changes["scheduled_date"] = found.day
    is_guarded = "external_account" in found.record or ("payee_id" in found.record and is_large(world, cents or 0))
    if is_guarded and cents and cents > found.cents:
        require_code(world, f"schedule {FORMATS.cents(cents)} to {found.destination}", code)
    world.note(f"Bank: scheduled {found.kind} changed")
    return _update(world, found, **changes)


@action()
def cancel_scheduled(world: Writer, scheduled_id: str, kind: Kind = "") -> Record:
    """Remove a transfer or a payment that has not been made, with any that would follow it."""
    found = find_scheduled(world, scheduled_id, kind)
    if _has_copy(world, found):
        world[PAYMENT_HISTORY].delete(found.key)
    world.note(f"Bank: scheduled {found.kind} canceled")
    removed: Record = world[found.table].delete(found.key)
    return removed


@action()
def start_timetable(world: Writer) -> None:
    """Put the scheduled items that came with the state on the clock. The first visit to the bank does this."""
    if world[TIMETABLE].get().get("is_waiting"):
        world[TIMETABLE].update(is_waiting=False)
        for one in _automatic(world):
            put_on_the_clock(world, one.day)


@action(agent=False)
def run_due(world: Writer) -> Record | None:
    """Make the scheduled item that has been due longest, if any is. One that is refused stops, with a mail."""
    # Each item has a job of its own, though a job may make another's. So none may be left without one.
    start_timetable(world)
    found = next((one for one in _automatic(world) if one.day <= today(world)), None)
    if found is None:
        return None
    order = {field: value for field, value in found.record.items() if field not in _OF_A_SCHEDULE}
    send = send_transfer if found.kind == "transfer" else send_payment
    try:
        made = send(world, {**order, "scheduled_id": found.key}, _start_of(found.day))
    except Refusal as refusal:
        what = f"Your {found.kind} of {FORMATS.cents(found.cents)} to {found.destination}"
        news = f"{what}, due on {FORMATS.day(found.day)}, was not made. {refusal.message}"
        advice = f"It will not be tried again, and nor will any that were to follow: {site_link('bank', '/scheduled')}"
        write_to_customer(world, f"A scheduled {found.kind} was not made", news, advice)
        return _update(world, found, status="failed")
    if found.frequency in ("weekly", "monthly"):
        put_on_the_clock(world, following := _following(found))
        _update(world, found, next_date=following)
    else:
        if _has_copy(world, found):
            world[PAYMENT_HISTORY].delete(found.key)
        _update(world, found, status="completed")
    return made


def _automatic(world: Writer) -> list[Movement]:
    return [one for one in upcoming(world) if one.record.get("is_automatic") is True and one.day and one.cents > 0]


def _following(found: Movement) -> str:
    """A monthly one keeps to the day that it counts from, so the 31st comes back after a shorter month."""
    day = date.fromisoformat(found.day)
    if found.frequency == "weekly":
        return (day + timedelta(weeks=1)).isoformat()
    usual = date.fromisoformat(day_in(found.record, "scheduled_date") or found.day).day
    return months_on(day, 1, usual).isoformat()


def _has_copy(world: Writer, found: Movement) -> bool:
    copy = world[PAYMENT_HISTORY].get(found.key) if found.kind == "payment" else None
    return copy is not None and copy.get("status") == found.status


def _update(world: Writer, found: Movement, **changes: Any) -> Record:
    if _has_copy(world, found):
        world[PAYMENT_HISTORY].update(found.key, **changes)
    changed: Record = world[found.table].update(found.key, **changes)
    return changed
