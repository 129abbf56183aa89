"""The `company` seed agrees with the company, and with itself."""

import pytest

from mocksites.seeds.crm.material import material
from mocksites.sites.crm.authoring import strangers
from mocksites.sites.crm.kinds import KINDS
from mocksites.tasks import company, seeded


@pytest.mark.parametrize("variant", [*range(6), 2**31 - 1])
def test_it_has_the_firms_people_customers_and_projects_and_no_link_dangles(variant):
    firm, data = company(variant), seeded("crm", variant, "company").data
    assert data["user"]["email"] == firm.user.email
    assert [user["email"] for user in data["users"]] == [one.email for one in firm.staff]
    accounts = {one["accountId"]: one["name"] for one in data["accounts"]}
    contacts = {(one["email"], accounts[one["accountId"]]) for one in data["contacts"]}
    assert contacts >= {(one.contact.email, one.name) for one in firm.customers}
    won = {(one["name"], one["amount"] * 100) for one in data["opportunities"] if one["stage"] == "Closed Won"}
    assert won >= {(one.name, one.budget_cents) for one in firm.projects}
    subjects = " ".join(one["subject"] for one in data["activities"])
    assert all((one.number in subjects) == (not one.paid) for one in firm.invoices)

    records = [(kind, record) for name, kind in KINDS.items() for record in data[name]]
    keys = {record[kind.key] for kind, record in records} | {user["userId"] for user in data["users"]}
    assert len(keys) == len(records) + len(firm.staff)
    for kind, record in records:
        assert record["createdDate"] <= record.get("modifiedDate", record["createdDate"]) < "2026-03-02T09"
        for field in kind.editable:
            assert not (value := record[field.name]) or field.type not in ("link", "user") or value in keys
            assert not value or field.type != "choice" or value in field.choices
            assert field.clean(value) == value


def test_a_storys_strangers_are_in_no_seed():
    written = material()
    assert not set(strangers.LAST_NAMES) & set(written.last_names.split())
    assert not any(stem.endswith(tuple(written.endings.split())) for stem in strangers.STEMS)


def test_there_are_names_for_the_most_people_that_a_seed_can_have():
    # Twenty accounts of up to three contacts, and the leads.
    assert len(set(material().last_names.split())) >= 20 * 3 + 46


def test_an_accent_in_a_firms_name_costs_its_address_no_letter():
    cafes = [one for one in seeded("crm", 17, "company").data["leads"] if one["company"].endswith(" Café")]
    assert cafes and all(one["email"].endswith("cafe.example") for one in cafes)
