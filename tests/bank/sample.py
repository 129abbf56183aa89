"""What the benchmarks and the stored-release set try on this site."""

#: The tables that grow, each with the fields that a copy must have its own values of.
GROWING = {"accounts": ("id",), "bill_pay.payment_history": ("id",)}
LIST_PAGES = ("/", "/transactions", "/activity")
#: Actions that the agent runs on the default seed, and a page with a text that shows the result.
WORK = [("bank.transfer", {"from_id": "acct_checking", "to_id": "acct_savings", "cents": 1999, "memo": "Café fund"})]
SHOWN = ("/activity", "Café fund")
