path: northlight/platform/billing-service-legacy
name: Billing Service (legacy)
description: The first billing system. Kept for old invoices; use billing-service instead.
visibility: internal
branch: master
archived: true
years: 7
ended: 3
topics: [ruby, payments]
members: {tlindqvist: maintainer, oisin: developer}
readme: This service no longer takes payments. It only renders invoices from before the move.
pins: {file: Gemfile, line: "gem '{name}', '{version}'", names: [tramline, inkwell, coinpurse]}
history:
  Add invoices:
    lib/invoice.rb: |
      class Invoice
        attr_reader :lines

        def initialize(lines)
          @lines = lines
        end

        def total
          lines.sum { |line| line[:price] * line[:quantity] }
        end
      end
  Send reminders for late invoices:
    lib/reminder.rb: |
      module Reminder
        GRACE_DAYS = 5

        def self.due?(invoice_date, today)
          (today - invoice_date).to_i > 30 + GRACE_DAYS
        end
      end
  Round totals to two places:
    lib/invoice.rb: ["line[:quantity] }", "line[:quantity] }.round(2)"]
issues: |
  # Totals drift by a cent on long invoices | closed | bug
  Prices are floats, and the error adds up.
  > Rounded for now. The new service will count in cents.
  # Customers are charged twice after a restart | closed | bug
  Jobs in flight are queued again when the worker boots.
  > The worker now finishes its job before stopping.
  # Plan the move to the new billing service | closed | tech debt
  We need a date after which this takes no payments.
  > All customers have moved. Archiving.
  # Reminder emails ignore public holidays | open | won't fix
  Reminders went out on New Year's Day.
