"""What the benchmarks and the stored-release set try on this site."""

#: The tables that grow, each with the fields that a copy must have its own values of.
GROWING = {"leads": ("leadId",)}
LIST_PAGES = ("/leads", "/leads?q=referral&sort=company")
#: Actions that the agent runs on the default seed, and a page with a text that shows the result.
WORK = [("crm.create", {"kind": "leads", "fields": {"firstName": "Zoë", "lastName": "Vale", "company": "Tern Café"}})]
SHOWN = ("/leads", "Tern Café")
