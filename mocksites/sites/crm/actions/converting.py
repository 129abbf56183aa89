"""Turning a lead into an account, a contact and an opportunity."""

from datetime import timedelta
from typing import Annotated, Any

from mocksites.kit import Day, Line, Money, Record, Refusal, Writer, action, check_fields, format_time, longest, one_of
from mocksites.sites.crm import editing
from mocksites.sites.crm.fields import midnight
from mocksites.sites.crm.items import Item, my_id, require
from mocksites.sites.crm.kinds import ACCOUNTS, ADDRESS, CONTACTS, LEADS, OPPORTUNITIES
from mocksites.sites.crm.wording import STAGES

_Name = Annotated[Line, longest(255)]


@action()
def convert_lead(
    world: Writer,
    lead_id: str,
    create_account: bool = True,
    account_name: _Name = "",
    account_id: str = "",
    create_contact: bool = True,
    create_opportunity: bool = True,
    opportunity_name: _Name = "",
    amount: Money | None = None,
    close_date: Day | None = None,
    stage: Annotated[str, one_of(list(STAGES))] = "Prospecting",
    verbatim: bool = False,
) -> Record:
    """Make the chosen records from a lead, which stays as Qualified. `account_id` stands in for a new account.

    With `verbatim` the deal's probability is 10 at any stage, as OSWorld's route has it.
    """
    lead = require(world, LEADS, lead_id)
    if lead.is_converted:
        raise Refusal(f"{lead.name} has been converted already.", status=409)
    editing.check_unlocked(world, lead)
    has_account = create_account or bool(account_id)
    check_fields(
        account_id=(not account_id or account_id in world[ACCOUNTS.table], "That account is no longer there."),
        create_account=(has_account or not create_opportunity, "An opportunity needs an account."),
        create_contact=(has_account or create_contact or create_opportunity, "Choose something to create."),
    )
    company, made = str(lead.value("company") or lead.name), {}
    owned = {"ownerId": lead.value("ownerId") or my_id(world)}
    if create_account and not account_id:
        account = _taken(lead, "phone", "website", "industry", "revenue", "employees", "description")
        account |= _address(lead, "billing") | _address(lead, "shipping")
        account |= {"name": account_name or company, "type": "Prospect"}
        account_id = editing.store(world, ACCOUNTS, account | owned)["accountId"]
    if account_id:
        made["convertedAccountId"] = account_id
    if create_contact:
        contact = _taken(lead, "firstName", "lastName", "title", "email", "phone", "mobile") | _address(lead, "mailing")
        contact["accountId"] = account_id
        made["convertedContactId"] = editing.store(world, CONTACTS, contact | owned)["contactId"]
    if create_opportunity:
        deal = _taken(lead, "description") | {
            "name": opportunity_name or f"{company} - Opportunity",
            "accountId": account_id,
            "amount": OPPORTUNITIES.fields["amount"].clean(f"{(amount or 0) / 100:.2f}"),
            "closeDate": midnight(close_date or (world.now + timedelta(days=30)).date()),
            "stage": stage,
            "probability": 10 if verbatim else STAGES[stage],
            "type": "New Business",
            "leadSource": lead.value("source") or "",
        }
        made["convertedOpportunityId"] = editing.store(world, OPPORTUNITIES, deal | owned, "opp")["opportunityId"]
    marks = {"status": "Qualified", "isConverted": True, "convertedDate": format_time(world.now)}
    return editing.write(world, lead, marks | made)


def _taken(lead: Item, *names: str) -> dict[str, Any]:
    return {name: value for name in names if (value := lead.value(name)) is not None}


def _address(lead: Item, prefix: str) -> dict[str, Any]:
    return {f"{prefix}{part}": lead.value(part.lower()) or "" for part in ADDRESS}
