"""Loans: what is owed, paying it, and applying for more."""

from flask import url_for
from flask.typing import ResponseReturnValue

from mocksites.kit import Form, current_world, go, paginate
from mocksites.sites.bank.actions.borrowing import apply_for_loan
from mocksites.sites.bank.actions.payments import pay_loan
from mocksites.sites.bank.loans import RATES, all_loans, find_loan
from mocksites.sites.bank.values import records_in
from mocksites.sites.bank.views.frame import account_choices, blueprint, render_page
from mocksites.sites.bank.wording import LOAN_TYPES

pages = blueprint("loans")


@pages.route("/loans", methods=["GET", "POST"])
def listed() -> ResponseReturnValue:
    form = Form(apply_for_loan, {"months": 60})
    if form.submit("We have your application."):
        return go(url_for(".loan", key=form.result["id"]))
    kinds = [(kind, name, f"{RATES[kind]}% a year") for kind, name in LOAN_TYPES.items()]
    return render_page("loans", loans=all_loans(current_world()), form=form, kinds=kinds)


@pages.route("/loans/<key>", methods=["GET", "POST"])
def loan(key: str) -> ResponseReturnValue:
    world = current_world()
    found, form = find_loan(world, key), Form(pay_loan)
    if form.submit("Your payment has been sent.", loan_id=key):
        return go(url_for("activity.receipt", kind="payment", key=form.result["id"]))
    lists = {"installments": paginate(found.installments(), 12), "paid": records_in(found.record, "payment_history")}
    return render_page("loan", loan=found, form=form, accounts=account_choices(world), **lists)
