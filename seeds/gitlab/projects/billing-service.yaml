path: northlight/platform/billing-service
name: Billing Service
description: Invoices, refunds and tax for every Northlight order.
visibility: private
years: 4
topics: [python, payments]
members: {mokafor: developer, dchen: maintainer, noor.aziz: developer, praman: reporter}
readme: |
  Amounts are whole cents everywhere. Never use floats for money.

  ```sh
  pip install -r requirements.txt
  pytest
  ```
pins: {file: requirements.txt, line: "{name}=={version}", names: [ledgerline, paperclip-pdf, quickqueue, webloom, rowmap]}
history:
  Add the invoice model:
    billing/invoice.py: |
      from dataclasses import dataclass, field

      PAYMENT_DAYS = 30


      @dataclass
      class Invoice:
          number: str
          country: str
          lines: list[tuple[str, int, int]] = field(default_factory=list)

          def subtotal(self) -> int:
              return sum(quantity * cents for _, quantity, cents in self.lines)
  Work out tax from the country's rate:
    billing/tax.py: |
      import csv
      from pathlib import Path

      with (Path(__file__).parent / "rates.csv").open() as source:
          RATES = {row["code"]: float(row["percent"]) for row in csv.DictReader(source)}


      def tax_on(cents: int, country: str) -> int:
          return int(cents * RATES[country] / 100)
  Support partial refunds:
    billing/refunds.py: |
      REFUND_WINDOW_DAYS = 14


      def refundable(paid: int, refunded: int, age_days: int) -> int:
          if age_days > REFUND_WINDOW_DAYS:
              return 0
          return paid - refunded
  Round tax instead of truncating it:
    billing/tax.py: ["int(cents * RATES[country] / 100)", "round(cents * RATES[country] / 100)"]
  Retry failed charges with a growing delay:
    billing/retries.py: |
      MAX_ATTEMPTS = 3


      def delay_before(attempt: int) -> int:
          """Seconds to wait before the given attempt."""
          return 60 * 2**attempt
  Test the refund window:
    tests/test_refunds.py: |
      from billing.refunds import refundable


      def test_nothing_is_refundable_after_the_window():
          assert refundable(paid=1200, refunded=0, age_days=90) == 0
series:
  file: billing/rates.csv
  head: code,country,percent
  line: "{1},{0},{2}"
  commit: Add the tax rate for {0}
  issue: Invoices for {0} fail with an unknown tax rate
  report: Sales has a first customer in {0}. Creating the invoice raises `KeyError` for `{1}`.
  answer: Finance says to charge {2}% there. It is one line in `rates.csv`.
  labels: [bug]
  rows: [[Ireland, IE, 23], [Portugal, PT, 23], [Sweden, SE, 25], [Austria, AT, 20], [Spain, ES, 21], [Denmark, DK, 25], [Belgium, BE, 21], [France, FR, 20], [Germany, DE, 19], [Slovenia, SI, 22], [Italy, IT, 22], [Poland, PL, 23]]
issues: |
  # Customers are charged twice when the payment provider times out | open | bug, 🔥 urgent
  The provider takes the money, answers after our 10 second limit, and the retry takes it again. Support has 7 cases this month.
  > We send no idempotency key. The invoice number would do.
  < All seven have been refunded by hand. I will keep the list up to date.
  # Refund emails show cents as whole euros | closed | bug
  A refund of 12.50 is announced as "1250 EUR".
  > The template skipped the money filter. Fixed and deployed.
  # Credit notes need their own number sequence | open | feature
  The auditors want credit notes numbered CN-0001 onwards, without gaps.
  > Do existing credit notes have to be renumbered?
  < No, only those from the next financial year.
  # Monthly statement takes 40 seconds for large accounts | open | 🐢 performance
  The statement loads each invoice's lines with a query of its own.
  > One join brings it to about 2 seconds on a copy of production.
  # Which rounding do we use for tax? | closed | question
  Finance sees differences of one cent against their spreadsheet.
  > We round once per invoice. Their sheet rounds each line.
  < That explains it. They will change the sheet.
  # Card numbers appear in debug logs | closed | security, 🔥 urgent | confidential
  With debug logging on, the whole request to the provider is written out.
  > The field is masked now and the old logs are purged.
  # Document the retry schedule | open | documentation, good first issue
  Support cannot tell customers when we will try their card again.
  # Remove the last calls to the legacy service | open | tech debt
  Two nightly jobs still read from billing-service-legacy.
  > - [x] Dunning report
  > - [ ] Export for the accountants
  # Invoice PDF cuts off long company names | open |
  Anything past 48 characters runs under the logo.
proposals:
  - branch: fix/refund-window
    edit: {billing/refunds.py: [REFUND_WINDOW_DAYS = 14, REFUND_WINDOW_DAYS = 30]}
    review: mine
    talk: |
      # Extend the refund window to 30 days | open | feature
      The new terms promise 30 days from delivery.
      > Does this apply to orders placed before the change?
      < Yes, legal asked for that explicitly.
  - branch: feature/more-retries
    edit: {billing/retries.py: [MAX_ATTEMPTS = 3, MAX_ATTEMPTS = 5]}
    author: mokafor
    talk: |
      # Try failed charges five times | open |
      About a fifth of declined cards work two days later.
      > Let us land the idempotency key first, or this makes double charges more likely.
  - branch: shorter-terms
    edit: {billing/invoice.py: [PAYMENT_DAYS = 30, PAYMENT_DAYS = 7]}
    talk: |
      # Shorten payment terms to a week | closed | won't fix
      This would help our cash flow.
      > Existing contracts say 30 days, so we cannot do this in code alone.
wiki:
  Home: Start with [Month end](Month-end). Questions about tax go to the finance team.
  Month end: "1. Pause the retry queue.\n2. Run the statement job.\n3. Send the totals to finance before noon on the second working day."
later:
  Format amounts for emails:
    billing/money.py: |
      def show(cents: int, currency: str = "EUR") -> str:
          whole, rest = divmod(abs(cents), 100)
          return f"{'-' if cents < 0 else ''}{whole}.{rest:02} {currency}"
  Apply vouchers before tax:
    billing/vouchers.py: |
      def discounted(subtotal: int, voucher: int) -> int:
          """A voucher never makes an invoice negative."""
          return max(0, subtotal - voucher)
  Remind customers before an invoice is late:
    billing/reminders.py: |
      DAYS_BEFORE_DUE = (7, 1)


      def should_remind(days_left: int) -> bool:
          return days_left in DAYS_BEFORE_DUE
