"""Right runs that differ from a family's own solution."""

import pytest

from mocksites.tasks.catalogue import Catalogue


@pytest.mark.parametrize(("slips", "status"), [(1, "passed"), (2, "failed")])
def test_one_mistaken_dispute_may_be_withdrawn(client, slips, status):
    [family] = Catalogue().select(["bank/charged-twice"])
    task = family.build(0)
    *others, twin = [step["args"] for step in task.scenario["setup"]]
    with client.create(task.world(0)) as world:
        for line in [*others[:slips], twin]:
            charge = {"account_id": line["account_id"], "transaction_id": line["fields"]["id"], "reason": "duplicate"}
            opened = world.act("bank.open_dispute", charge, actor="agent")["result"]
            if line is not twin:
                world.act("bank.withdraw_dispute", {"dispute_id": opened["id"]}, actor="agent")
        assert world.grade()["status"] == status


def test_a_payment_that_was_scheduled_wrongly_may_be_edited_or_made_anew(client):
    [family] = Catalogue().select(["bank/new-supplier"])
    task = family.build(0)
    [payee, _, _, owed, timed, memo] = [check["created"]["where"] for check in task.expect if "created" in check]
    number = "".join(filter(str.isdigit, payee["account_number"]["matches"]))
    name = task.scenario["setup"][0]["args"]["from"]["name"]
    invoice = memo["memo"]["states"]["text"][0]
    with client.create(task.world(0)) as world:

        def do(action, **args):
            return world.act(f"bank.{action}", args, actor="agent")["result"]

        do("send_code", purpose=f"add the payee {name}, account {number}")
        [code] = world.state("bank")["hidden"]["codes"]
        added = do("add_payee", name=name, account_number=number, code=code["code"])
        wrong = {"from_id": "acct_operating", "payee_id": added["id"], "cents": 100, "day": "2026-06-01"}
        do("cancel_scheduled", scheduled_id=do("schedule_payment", **wrong)["id"])
        second = do("schedule_payment", **wrong)
        assert world.grade()["status"] == "failed"
        right = {"cents": owed["cents"], "day": timed["scheduled_date"], "memo": f"Invoice {invoice}"}
        do("change_scheduled", scheduled_id=second["id"], **right)
        assert world.grade()["status"] == "passed"
