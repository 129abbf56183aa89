"""The rules of records: editing, deleting, converting and merging."""

from random import Random

import pytest

from mocksites import ClientError


def refusal(call, *args, **kwargs):
    with pytest.raises(ClientError) as caught:
        call(*args, **kwargs)
    return caught.value.status, str(caught.value)


@pytest.mark.parametrize(
    ("kind", "fields", "said"),
    [
        ("leads", {"email": "jon", "company": " "}, "Company: This field is required. Email: Enter an email"),
        ("leads", {"status": "Tepid"}, "Choose one of New, Working"),
        ("leads", {"employees": -1}, "0 or more"),
        ("leads", {"emial": "a@b.example"}, "email"),
        ("leads", {"ownerId": "nobody"}, "no such user"),
        ("opportunities", {"amount": "12,50"}, "Enter an amount"),
        ("opportunities", {"closeDate": "2026-02-30"}, "Enter a date"),
        ("opportunities", {"accountId": "gone"}, "no such record"),
        ("opportunities", {"name": ["x"]}, "text or a number"),
        ("activities", {"startDateTime": "2026-03-03T10:00", "endDateTime": "2026-03-03T09:00"}, "before it starts"),
    ],
)
def test_a_wrong_field_is_named_and_nothing_is_stored(add, table, kind, fields, said):
    status, message = refusal(add, kind, **fields)
    assert (status, table(kind)) == (422, []) and said in message


def test_a_stage_brings_its_probability_and_each_change_is_in_the_history(world, do, add, table):
    key, colleague = add("opportunities", amount="$1,204.50", closeDate="2026-04-01"), table("users")[2]["userId"]
    world.advance("1h")
    world.act("crm.edit", {"kind": "opportunities", "id": key, "fields": {"stage": "Proposal"}}, user=colleague)
    deal = do("edit", kind="opportunities", id=key, fields={"stage": "Negotiation", "probability": 70})
    assert (deal["amount"], deal["closeDate"], deal["probability"]) == (1204.5, "2026-04-01T00:00:00.000Z", 70)
    assert deal["modifiedDate"] == "2026-03-02T10:00:00Z"
    lines = [(one["field"], one["after"], one["userId"] == colleague) for one in table("fieldHistory")]
    assert lines == [
        ("stage", "Proposal", True),
        ("probability", 65, True),
        ("stage", "Negotiation", False),
        ("probability", 70, False),
    ]


def test_a_bulk_edit_with_a_locked_record_or_a_deactivated_owner_changes_none(world, do, add, table):
    keys, gone = [add("leads"), add("leads", firstName="Ada")], table("users")[1]["userId"]
    world.act("crm.put", {"table": "leads", "record": {"leadId": keys[1], "lockReason": "Under review."}})
    world.act("crm.put", {"table": "users", "record": {"userId": gone, "isActive": False}})
    before = table("leads")
    status, message = refusal(do, "edit_many", kind="leads", ids=keys, fields={"rating": "Hot"})
    assert status == 403 and "“Ada Vale” is locked" in message
    assert "deactivated" in refusal(do, "edit_many", kind="leads", ids=keys[:1], fields={"ownerId": gone})[1]
    assert refusal(do, "delete", kind="leads", ids=keys)[0] == refusal(do, "convert_lead", lead_id=keys[1])[0] == 403
    assert table("leads") == before


def test_a_case_never_gets_a_number_that_is_in_use_and_knows_when_it_was_closed(do, add, table):
    first, second = add("cases"), add("cases")
    do("delete", kind="cases", ids=[first])
    add("cases")
    assert [one["caseNumber"] for one in table("cases")] == ["CASE-0002", "CASE-0003"]
    assert do("edit", kind="cases", id=second, fields={"status": "Closed"})["closedDate"] == "2026-03-02T09:00:00Z"
    assert do("edit", kind="cases", id=second, fields={"status": "Working"})["closedDate"] == ""


def test_an_account_with_contacts_stays_and_nobody_reports_in_a_circle(do, add):
    account = add("accounts")
    boss = add("contacts", accountId=account)
    clerk = add("contacts", reportsToId=boss)
    assert "the contact “Jon Vale”" in refusal(do, "delete", kind="accounts", ids=[account])[1]
    assert "cannot report" in refusal(do, "edit", kind="contacts", id=boss, fields={"reportsToId": clerk})[1]


def test_a_lead_is_converted_once_and_into_an_account_that_is_there(do, add, table):
    lead, account = add("leads", city="Austin"), add("accounts")
    assert "needs an account" in refusal(do, "convert_lead", lead_id=lead, create_account=False)[1]
    do("convert_lead", lead_id=lead, account_id=account, amount=120050, stage="Needs Analysis")
    assert table("opportunities")[0]["probability"] == 35
    assert [(one["accountId"], one["amount"]) for one in table("opportunities")] == [(account, 1200.5)]
    assert [(one["accountId"], one["mailingCity"]) for one in table("contacts")] == [(account, "Austin")]
    assert len(table("accounts")) == 1 and refusal(do, "convert_lead", lead_id=lead)[0] == 409


@pytest.mark.parametrize("seed", range(6))
def test_a_merge_loses_no_field_and_leaves_no_link_dangling(do, add, table, seed):
    chance, keys, names = Random(seed), [], ["title", "department", "mailingCity", "description"]
    for number in range(4):
        fields = {name: f"{name} {number}" for name in names if chance.random() < 0.5}
        keys.append(add("contacts", **fields, reportsToId=chance.choice(["", *keys])))
        add("cases", contactId=keys[-1]), add("activities", relatedToId=keys[-1])
        do("post", content="Hello", related_to=keys[-1])
    before = {one["contactId"]: one for one in table("contacts")}
    keep, *others = merged = chance.sample(keys, chance.randint(2, 3))
    kept = do("merge", kind="contacts", keep=keep, others=others, take={"title": others[0]})
    assert kept["title"] == before[others[0]]["title"]
    for name in names[1:]:
        assert kept[name] == next(filter(None, (before[key][name] for key in merged)), "")
    left = {one["contactId"]: one["reportsToId"] for one in table("contacts")}
    links = [one["contactId"] for one in table("cases")]
    links += [one["relatedToId"] for name in ("activities", "chatterPosts") for one in table(name)]
    assert left.keys() == set(keys) - set(others) == set(links) and links.count(keep) == 3 * len(merged)
    assert set(left.values()) <= {"", *left} and left[keep] != keep
