"""Disputing a charge, and following what becomes of that."""

from flask import url_for
from flask.typing import ResponseReturnValue

from mocksites.kit import Form, act, attempt, current_world, go
from mocksites.sites.bank.accounts import all_accounts, find_account
from mocksites.sites.bank.actions import disputes
from mocksites.sites.bank.state import DISPUTES
from mocksites.sites.bank.statements import DISPUTE_DAYS
from mocksites.sites.bank.values import text_in
from mocksites.sites.bank.views.frame import blueprint, render_page
from mocksites.sites.bank.wording import REASONS

pages = blueprint("disputes")


@pages.get("/disputes")
def listed() -> str:
    world = current_world()
    entries = {(account.key, entry.key): entry for account in all_accounts(world) for entry in account.entries}
    rows = [
        (key, one, entries.get((text_in(one, "account_id"), text_in(one, "transaction_id"))))
        for key, one in world[DISPUTES].items()
    ]
    return render_page("disputes", rows=rows[::-1], reasons=REASONS, days=DISPUTE_DAYS)


@pages.route("/accounts/<key>/transactions/<line>/dispute", methods=["GET", "POST"])
def new(key: str, line: str) -> ResponseReturnValue:
    world = current_world()
    entry, form = find_account(world, key).entry(line), Form(disputes.open_dispute)
    if form.submit(f"We will decide within {disputes.DAYS_TO_DECIDE} days.", account_id=key, transaction_id=line):
        return go(url_for(".listed"))
    return render_page("dispute", entry=entry, form=form, reasons=REASONS, obstacle=disputes.obstacle(world, entry))


@pages.post("/disputes/<key>/withdraw")
def withdraw(key: str) -> ResponseReturnValue:
    with attempt("The dispute has been withdrawn."):
        act(disputes.withdraw_dispute, key)
    return go(url_for(".listed"))
