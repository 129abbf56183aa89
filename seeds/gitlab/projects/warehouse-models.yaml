path: northlight/data/warehouse-models
name: Warehouse Models
description: SQL models behind the weekly numbers.
visibility: private
years: 3
topics: [sql, analytics]
members: {mokafor: reporter, thandi: guest}
readme: Models are rebuilt at 04:00 UTC. Every metric is defined once, in `metrics.yml`.
pins: {file: requirements.txt, line: "{name}=={version}", names: [modelmill, sqltidy]}
history:
  Model daily revenue:
    models/daily_revenue.sql: |
      select
          date(placed_at) as day,
          count(*) as orders,
          sum(total_cents) / 100.0 as revenue
      from orders
      group by 1
  Model active customers:
    models/active_customers.sql: |
      select distinct customer_id
      from orders
      where placed_at > current_date - interval '90 days'
  Leave cancelled orders out of revenue:
    models/daily_revenue.sql: ["from orders", "from orders\nwhere status <> 'cancelled'"]
series:
  file: metrics.yml
  head: "# metric: definition"
  line: "{0}: {1}"
  commit: Define {0}
  issue: Two dashboards disagree about {0}
  report: Operations and finance each work out `{0}` in their own way.
  answer: Let us settle on "{1}" and write it down.
  labels: [question]
  rows: [[basket_size, items per delivered order], [late_rate, share of deliveries after their slot], [waste, kilograms written off per day], [churn, customers with no order for 90 days], [fill_rate, share of ordered items delivered], [refund_rate, refunded cents over paid cents], [round_length, stops per courier shift]]
issues: |
  # Revenue ignores refunds | open | bug
  January is 2.1% higher here than in the accounts.
  > Should a refund count on the day of the order or the day of the refund?
  < The day of the refund, to match finance.
  # Nightly build finishes after people arrive | open | 🐢 performance
  It now takes until 08:40.
  # Days are cut at midnight UTC | closed | bug
  Late orders land on the next day in summer.
  > Dates are converted to local time upstream now.
  # Remove email addresses from the analysts' schema | closed | security
  Nobody needs them there.
  > Replaced by a hash.
proposals:
  - branch: active-60-days
    edit: {models/active_customers.sql: [90 days, 60 days]}
    talk: |
      # Count customers as active for 60 days | open |
      Hardly anyone comes back after two months.
      > This changes a number that the board sees. Please announce it first.
