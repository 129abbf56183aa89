id: insurance-claim
title: Make a home insurance claim
organisation: Harbourline Mutual
contact: claims@harbourline.example
category: Insurance
look: insurer
accent: "#b4233c"
icon: umbrella
reference_prefix: CLM
submit_label: Send my claim
summary: Tell us what happened and we'll take it from there.
description: |
  We're sorry that something has gone wrong. Most claims take ten minutes to make, and we look at every one on the day
  that it arrives.

  ## Have these to hand

  1. Your policy number, which is on your renewal letter
  2. What each lost or damaged item cost, and when you bought it
  3. The crime reference number, if something was stolen

  **Is your home unsafe?** Call our emergency line first, on +1 202 555 0117. It is open day and night.
confirmation: Keep damaged items until we have settled your claim, as we may need to see them.
guides:
  - id: cover
    title: What's covered
    body: |
      | | Essential | Plus | Premier |
      |---|---|---|---|
      | Theft, fire, storm, escape of water | Yes | Yes | Yes |
      | Accidental damage | No | Yes | Yes |
      | Belongings away from home | No | No | Yes |
      | Most we pay for one item | $1,500 | $2,500 | $5,000 |
      | Excess | $250 | $150 | $50 |

      The **excess** is the part of each claim that you pay yourself.

      We do not cover wear and tear, damage by pets, or equipment that belongs to your employer.
  - id: evidence
    title: Evidence we accept
    body: |
      For any item over $500 we may ask for proof that you owned it: a receipt, a bank statement or a photograph of it in
      your home.

      For repairs, send one written quote. Do not start work costing over $1,000 until we agree, unless it prevents
      further damage.
  - id: next
    title: What happens next
    body: |
      1. A claims handler reads your claim.
      2. If we need more, we email you and mark the questions in your claim. Add the answers there; don't start again.
      3. Once we accept, we pay within three working days.
pages:
  - id: policy
    title: Your policy
    fields:
      - id: policy_number
        label: Policy number
        placeholder: HM-0000000
        required: true
        width: half
        pattern: HM-\d{7}
        pattern_message: Policy numbers are HM, a dash and seven digits.
      - {id: cover, type: dropdown, label: Level of cover, required: true, width: half, options: [Essential, Plus, Premier]}
      - {id: policyholder, label: Policyholder's name, required: true}
      - {id: phone, type: phone, label: Daytime phone, required: true, width: half}
      - {id: email, type: email, label: Email, required: true, width: half}
  - id: incident
    title: What happened
    fields:
      - id: cause
        type: choice
        label: What are you claiming for?
        required: true
        options:
          - {value: Theft, help: A break-in or something stolen}
          - {value: Escape of water, help: "A leaking pipe, tank or appliance"}
          - {value: Storm, help: "Wind, hail or heavy rain"}
          - {value: Fire, help: Including smoke damage}
          - {value: Accidental damage, help: "Something dropped, spilt or knocked over"}
        checks:
          - if: {all: [{field: cause, equals: Accidental damage}, {field: cover, equals: Essential}]}
            message: Essential cover does not include accidental damage.
      - id: incident_date
        type: date
        label: When did it happen?
        required: true
        width: half
        max: today
        checks:
          - {if: {formula: "days(incident_date, today)", gt: 180}, message: Claims must reach us within 180 days.}
      - {id: incident_time, type: time, label: "At about what time?", width: half}
      - {id: at_home, type: choice, label: "Did it happen at the insured address?", required: true, options: ["Yes", "No"]}
      - {id: location, type: address, label: "Where did it happen?", required: true, show_if: {field: at_home, equals: "No"}}
      - {id: account, type: long_text, label: Tell us in your own words, required: true, min_length: 20, max_length: 2000}
  - id: police
    title: Police report
    description: Thefts must be reported to the police before you claim.
    show_if: {field: cause, equals: Theft}
    fields:
      - {id: crime_reference, label: Crime reference number, required: true, width: half}
      - id: reported_on
        type: date
        label: Date reported
        required: true
        width: half
        max: today
        checks:
          - {if: {field: reported_on, lt: {field: incident_date}}, message: The report cannot be earlier than the theft.}
      - {id: entry, type: checkboxes, label: "How did they get in?", options: [Forced door, Broken window, Unlocked door or window, I don't know]}
  - id: losses
    title: Your losses
    fields:
      - id: losses
        type: group
        label: Lost or damaged items
        item: Item
        required: true
        max: 15
        fields:
          - {id: description, label: "What is it?", required: true}
          - id: bought
            type: date
            label: Date bought
            width: third
            checks:
              - {if: {field: bought, gt: {field: incident_date}}, message: This is after the incident.}
          - {id: remedy, type: dropdown, label: Repair or replace, required: true, width: third, options: [Repair, Replace]}
          - {id: cost, type: money, label: Cost, required: true, width: third, min: 1, max: 50000}
      - {id: claimed, type: computed, label: Total claimed, formula: sum(losses.cost), currency: USD}
      - {id: evidence, type: file, label: "Receipts, quotes and photos", accept: [pdf, jpg, png], max: 6, max_mb: 8}
  - id: settlement
    title: Settlement
    fields:
      - {id: settle_by, type: choice, label: "How would you like to be paid?", required: true, options: [Bank transfer, Cheque]}
      - {id: account_number, label: Account number, required: true, width: half, pattern: "\\d{8,12}", pattern_message: Enter 8 to 12 digits., show_if: {field: settle_by, equals: Bank transfer}}
      - {id: routing_number, label: Routing number, required: true, width: half, pattern: "\\d{9}", pattern_message: Enter 9 digits., show_if: {field: settle_by, equals: Bank transfer}}
      - {id: fraud_notice, type: note, label: Before you sign, help: A claim that is false or exaggerated can be refused **in full** and your policy cancelled.}
      - {id: signature, type: signature, label: Policyholder's signature, required: true}
