import pytest

from mocksites.sites.bank.values import cents_in
from mocksites.tasks import company, seeded
from tests.bank.test_conservation import check_lines


@pytest.mark.parametrize("variant", [*range(12), 2**31 - 1])
def test_the_bank_has_every_line_of_the_company_s_ledger_once_and_its_sums_hold(variant):
    firm, data = company(variant), seeded("bank", variant, "company").data
    held = {"operating": data["accounts"][0]} | {card["card_number"]: card for card in data["credit_cards"]}
    [own] = [one for one in data["accounts"] if one["id"] == "acct_checking"]
    for payment in firm.ledger:
        wanted = (str(payment.time.date()), payment.cents, payment.reference)
        lines = [(one["date"], cents_in(one), one.get("reference")) for one in held[payment.account]["transactions"]]
        assert lines.count(wanted) == 1
    repaid = [(one["reference"], cents_in(one)) for one in own["transactions"] if "EXP-" in one.get("reference", "")]
    assert sorted(repaid) == sorted((claim.reference, claim.cents) for claim in firm.claims if claim.paid)
    assert firm.bank_account.endswith(own["account_number"]) and data["user_profile"]["email"] == firm.user.email
    assert {one.name for one in firm.suppliers} < {one["name"] for one in data["bill_pay"]["payees"]}
    assert max(line["date"] for one in held.values() for line in one["transactions"]) <= "2026-03-02"
    check_lines(data)


@pytest.mark.parametrize("seed", ["default", "empty"])
def test_the_other_seeds_add_up_and_are_connected_to_nothing(seed):
    made = seeded("bank", 1, seed)
    check_lines(made.data)
    assert not made.hidden and "code_rules" not in made.data
