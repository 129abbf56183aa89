id: conference
title: Groundwork 2026
organisation: Groundwork
contact: tickets@groundwork.example
category: Events
look: event
accent: "#7c3aed"
icon: ticket
reference_prefix: GW
submit_label: Complete registration
once: true
closes_at: 2026-04-10T23:00Z
summary: Two days for the people who keep creative studios running. 14–15 May, Pier Nine.
description: |
  Thirty talks, eight hands-on workshops and six hundred operations, finance and people leads from studios of every size.

  ## Your ticket includes

  - Every talk on the days that you choose, and the recordings afterwards
  - Lunch, and as much coffee as is good for you
  - Up to two workshops with a full pass, while seats last

  We invoice after you register. Tickets can be changed or cancelled free of charge until registration closes.
confirmation: You're in. Bring your reference to the desk at Pier Nine to collect your badge.
guides:
  - id: programme
    title: Programme
    body: |
      ## Thursday 14 May

      | Time | Session | Room |
      |---|---|---|
      | 09:30 | Opening: The invisible work | Main hall |
      | 11:00 | Workshop: Capacity planning without spreadsheets | Loft |
      | 11:00 | Workshop: Negotiating with suppliers | Boathouse |
      | 14:00 | Workshop: Writing a handbook people read | Loft |
      | 14:00 | Workshop: Pricing retainers | Boathouse |
      | 19:00 | Dinner on the pier | Terrace |

      ## Friday 15 May

      | Time | Session | Room |
      |---|---|---|
      | 10:00 | Workshop: Moving office in a weekend | Loft |
      | 10:00 | Workshop: Cash flow for non-accountants | Boathouse |
      | 13:30 | Workshop: Hiring your first producer | Loft |
      | 13:30 | Workshop: Security on a small budget | Boathouse |
      | 16:00 | Closing: What we stopped doing | Main hall |
  - id: venue
    title: Venue
    body: |
      **Pier Nine** is a ten-minute walk from Harbour Street station. There is no car park.

      Every room has step-free access and a hearing loop. Talks in the main hall are captioned live. Tell us on the form
      if you need anything else.
pages:
  - id: attendee
    title: You
    fields:
      - {id: full_name, label: Full name, required: true, width: half}
      - {id: email, type: email, label: Work email, required: true, width: half}
      - {id: company, label: Company, required: true, width: half}
      - {id: job_title, label: Job title, width: half}
      - {id: badge_name, label: Name on your badge, help: Leave empty to use your full name., max_length: 24}
  - id: ticket
    title: Ticket
    fields:
      - id: ticket
        type: choice
        label: Choose your pass
        required: true
        options:
          - {value: early, label: Early bird, price: 340, capacity: 50, help: Both days and two workshops}
          - {value: full, label: Full pass, price: 460, help: Both days and two workshops}
          - {value: day, label: Day pass, price: 250, help: "One day, talks only"}
          - {value: online, label: Online, price: 90, help: The live stream and recordings}
      - {id: day, type: choice, label: "Which day?", required: true, options: [Thursday 14 May, Friday 15 May], show_if: {field: ticket, equals: day}}
      - id: extras
        type: checkboxes
        label: Extras
        show_if: {field: ticket, not_equals: online}
        options:
          - {value: dinner, label: Dinner on the pier, price: 65, help: Thursday at 19:00}
          - {value: book, label: The Groundwork handbook, price: 28}
          - {value: shuttle, label: Airport shuttle, price: 18}
      - {id: total, type: computed, label: Total, formula: price(ticket) + price(extras), currency: USD}
  - id: workshops
    title: Workshops
    description: Choose up to two. Seats go quickly.
    show_if: {field: ticket, one_of: [early, full]}
    fields:
      - id: workshops
        type: checkboxes
        label: Workshops
        max: 2
        options:
          - {value: capacity, label: Capacity planning without spreadsheets, help: Thursday 11:00, capacity: 24}
          - {value: suppliers, label: Negotiating with suppliers, help: Thursday 11:00, capacity: 18}
          - {value: handbook, label: Writing a handbook people read, help: Thursday 14:00, capacity: 24}
          - {value: retainers, label: Pricing retainers, help: Thursday 14:00, capacity: 18}
          - {value: moving, label: Moving office in a weekend, help: Friday 10:00, capacity: 24}
          - {value: cash, label: Cash flow for non-accountants, help: Friday 10:00, capacity: 18}
          - {value: hiring, label: Hiring your first producer, help: Friday 13:30, capacity: 24}
          - {value: security, label: Security on a small budget, help: Friday 13:30, capacity: 18}
        checks:
          - message: These two workshops run at the same time.
            if:
              any:
                - all: [{field: workshops, equals: capacity}, {field: workshops, equals: suppliers}]
                - all: [{field: workshops, equals: handbook}, {field: workshops, equals: retainers}]
                - all: [{field: workshops, equals: moving}, {field: workshops, equals: cash}]
                - all: [{field: workshops, equals: hiring}, {field: workshops, equals: security}]
  - id: details
    title: Details
    fields:
      - id: diet
        type: dropdown
        label: Meals
        required: true
        width: half
        options: [No restrictions, Vegetarian, Vegan, Gluten-free, Halal, Kosher]
        show_if: {field: ticket, not_equals: online}
      - {id: access_needs, type: long_text, label: Access needs, max_length: 500}
      - {id: invoice_to, type: choice, label: "Who gets the invoice?", required: true, options: [Me, My company]}
      - {id: purchase_order, label: Purchase order number, required: true, width: half, show_if: {field: invoice_to, equals: My company}}
      - {id: conduct, type: consent, required: true, label: I agree to the code of conduct}
      - {id: newsletter, type: consent, default: true, label: Send me offers from Groundwork's sponsors}
