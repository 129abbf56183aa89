id: expense-claim
title: Expense claim
organisation: Larkfield Finance
contact: finance@larkfield.example
category: Work
look: corporate
accent: "#1d4ed8"
icon: receipt
reference_prefix: EXP
submit_label: Submit claim
summary: Claim back travel, meals and other costs that you paid yourself.
description: |
  Use this form for costs that you paid yourself on studio business. Purchases on a company card are reconciled
  separately and must not be claimed here.

  ## Before you start

  - Have a receipt for every item of **$25 or more**, as a PDF or a photo.
  - Know which cost centre pays. Your manager can tell you, or see *Cost centres*.
  - Claim within 90 days of the date on the receipt.

  Approved claims are paid with the next payroll run, on the 25th of the month.
confirmation: Finance checks claims in the order they arrive. We will email you if anything is missing.
guides:
  - id: policy
    title: Expense policy
    body: |
      ## Limits

      | Category | Limit | Notes |
      |---|---|---|
      | Hotel | $220 a night | Room and taxes only. The minibar, films and laundry are personal costs. |
      | Meals | $75 a receipt | Alcohol is never reimbursed. Deduct it from the total. |
      | Client entertainment | $300 a receipt | Name everyone who attended. |
      | Rail and air | Standard class | Seat reservations are allowed. Upgrades are not. |
      | Taxi | No limit | Tips of up to 15% are included. |
      | Mileage | $0.67 a mile | Your usual commute does not count. |

      ## Foreign currency

      Enter the dollar amount that your bank charged, and attach the statement line with the receipt.

      ## Advances

      If you had a cash advance for the trip, enter it on the *Payment* page. It is deducted from the amount due.

      ## Mistakes

      Amend your claim rather than sending a second one. Duplicate claims delay payment of both.
  - id: cost-centres
    title: Cost centres
    body: |
      | Code | Name | Pays for | Approver |
      |---|---|---|---|
      | OPS-110 | Facilities | The building, furniture, repairs | Dana Whitlock |
      | OPS-120 | Suppliers and logistics | Supplier visits, couriers, storage | Dana Whitlock |
      | OPS-130 | People and training | Courses, conferences, recruiting | Ravi Menon |
      | DES-210 | Client projects | Anything billed on to a client | Elin Sandberg |
      | DES-220 | Research | Field studies, prototypes | Elin Sandberg |
      | SAL-310 | New business | Pitches and prospects | Tomas Reyes |
      | SAL-320 | Events | Trade shows that we exhibit at | Tomas Reyes |
pages:
  - id: claimant
    title: Claimant
    description: Tell us who is claiming and which budget pays.
    fields:
      - {id: full_name, label: Full name, required: true, width: half}
      - id: employee_number
        label: Employee number
        help: On your payslip, like LS-1234.
        required: true
        width: half
        pattern: LS-\d{4}
        pattern_message: Enter LS, a dash and four digits, like LS-1234.
      - {id: department, type: dropdown, label: Department, required: true, width: half, options: [Operations, Design, Sales]}
      - id: cost_centre
        type: dropdown
        label: Cost centre
        required: true
        width: half
        depends_on: department
        options_by:
          Operations:
            - {value: OPS-110, label: OPS-110 Facilities}
            - {value: OPS-120, label: OPS-120 Suppliers and logistics}
            - {value: OPS-130, label: OPS-130 People and training}
          Design:
            - {value: DES-210, label: DES-210 Client projects}
            - {value: DES-220, label: DES-220 Research}
          Sales:
            - {value: SAL-310, label: SAL-310 New business}
            - {value: SAL-320, label: SAL-320 Events}
      - id: project_code
        label: Project code
        help: The client's project that this is billed to, like P-2041.
        required: true
        width: half
        pattern: P-\d{4}
        pattern_message: Enter P, a dash and four digits.
        show_if: {field: cost_centre, equals: DES-210}
      - {id: purpose, type: long_text, label: Business purpose, required: true, min_length: 10, max_length: 500}
  - id: expenses
    title: Expenses
    description: Add one line for each receipt.
    fields:
      - id: items
        type: group
        label: Expense lines
        item: Expense
        required: true
        max: 12
        fields:
          - id: date
            type: date
            label: Date
            required: true
            width: third
            max: today
            checks:
              - if: {formula: "days(date, today)", gt: 90}
                message: Expenses more than 90 days old cannot be claimed.
          - id: category
            type: dropdown
            label: Category
            required: true
            width: third
            options: [Rail and air, Taxi, Hotel, Meals, Client entertainment, Office supplies, Software, Other]
          - id: amount
            type: money
            label: Amount
            required: true
            width: third
            min: 0.01
            max: 5000
            checks:
              - if: {all: [{field: category, equals: Meals}, {field: amount, gt: 75}]}
                message: Meals are limited to $75.00 a receipt.
              - if: {all: [{field: category, equals: Client entertainment}, {field: amount, gt: 300}]}
                message: Client entertainment is limited to $300.00 a receipt.
          - {id: merchant, label: Merchant, required: true}
          - {id: attendees, label: Who attended, required: true, show_if: {field: category, equals: Client entertainment}}
          - id: receipt
            type: file
            label: Receipt
            accept: [pdf, jpg, png]
            max_mb: 5
            checks:
              - if: {all: [{field: amount, gte: 25}, {field: receipt, answered: false}]}
                message: Attach a receipt for amounts of $25.00 or more.
      - {id: drove, type: consent, label: I also drove my own car}
      - {id: subtotal, type: computed, label: Receipts total, formula: sum(items.amount), currency: USD}
  - id: mileage
    title: Mileage
    description: Journeys in your own car are paid at $0.67 a mile.
    show_if: {field: drove, equals: true}
    fields:
      - id: journeys
        type: group
        label: Journeys
        item: Journey
        required: true
        max: 10
        fields:
          - {id: driven_on, type: date, label: Date, required: true, width: half, max: today}
          - {id: miles, type: number, label: Distance, unit: miles, required: true, width: half, min: 1, max: 900, decimals: 1}
          - {id: origin, label: From, required: true, width: half}
          - {id: destination, label: To, required: true, width: half}
      - {id: mileage, type: computed, label: Mileage allowance, formula: sum(journeys.miles) * 0.67, currency: USD}
  - id: payment
    title: Payment
    fields:
      - id: advance
        type: money
        label: Cash advance already received
        width: half
        checks:
          - if: {formula: subtotal + mileage - advance, lt: 0}
            message: The advance is more than your expenses. Return the difference to Finance instead.
      - {id: total, type: computed, label: Amount due to you, formula: subtotal + mileage - advance, currency: USD}
      - id: pay_by
        type: choice
        label: How should we pay you?
        required: true
        options:
          - {value: payroll, label: With my salary, help: On the 25th of the month}
          - {value: transfer, label: By separate bank transfer, help: Within five working days of approval}
      - id: account_number
        label: Account number
        required: true
        width: half
        pattern: \d{8,12}
        pattern_message: Enter 8 to 12 digits without spaces.
        show_if: {field: pay_by, equals: transfer}
      - {id: declaration, type: consent, required: true, label: I paid these costs myself and have not claimed them elsewhere}
