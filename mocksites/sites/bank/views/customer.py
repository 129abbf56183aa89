"""The customer's own details, and the checks that they pay in."""

from flask import url_for
from flask.typing import ResponseReturnValue

from mocksites.kit import Form, current_world, go, record_of
from mocksites.sites.bank.accounts import deposit_accounts
from mocksites.sites.bank.actions.customer import change_profile
from mocksites.sites.bank.actions.deposits import deposit_check
from mocksites.sites.bank.state import CODE_RULES, DEPOSITS, PROFILE
from mocksites.sites.bank.values import records_in
from mocksites.sites.bank.views.frame import account_choices, blueprint, render_page

pages = blueprint("customer")


@pages.route("/profile", methods=["GET", "POST"])
def profile() -> ResponseReturnValue:
    world = current_world()
    stored = world[PROFILE].get()
    saved = {**stored, **record_of(stored.get("address")), **record_of(stored.get("communication_preferences"))}
    form = Form(change_profile, saved)
    if form.submit("Your details have been saved."):
        return go(url_for(".profile"))
    logins = records_in(record_of(stored.get("security")), "recent_logins")
    return render_page("profile", form=form, logins=logins, code_rules=world[CODE_RULES].get())


@pages.route("/deposits", methods=["GET", "POST"])
def deposits() -> ResponseReturnValue:
    world, form = current_world(), Form(deposit_check)
    if form.submit("Your check has been deposited."):
        return go(url_for(".deposits"))
    labels, made = {one.key: one.label for one in deposit_accounts(world)}, list(world[DEPOSITS])[::-1]
    return render_page("deposits", form=form, accounts=account_choices(world), labels=labels, deposits=made)
