id: visa-application
title: Apply for a short-stay visa
organisation: Consular Service of Veloria
contact: visas@consular.veloria.example
category: Government
look: government
accent: "#00603a"
icon: landmark
reference_prefix: VSA
submit_label: Accept and send application
summary: Visit Veloria for business, study or a holiday of up to 90 days.
description: |
  You need a short-stay visa to visit Veloria for up to 90 days for business, a holiday, a short course or to see family.

  > You cannot take paid work in Veloria on this visa.

  ## What you need

  - a passport that is valid for at least 90 days after you leave Veloria
  - a scan of the passport's photo page
  - the address where you will stay
  - an invitation letter, if you are travelling on business

  The form takes about 20 minutes. Your answers are saved as you go, so you can leave and come back.
confirmation: Do not book travel that you cannot cancel until you have a decision. You pay the fee when you collect your visa.
guides:
  - id: fees
    title: Fees and processing times
    body: |
      | Service | Decision within | Fee | Apply at least |
      |---|---|---|---|
      | Standard | 15 working days | €80 | 21 days before you arrive |
      | Priority | 5 working days | €190 | 7 days before you arrive |

      A multiple-entry visa costs €45 more. Each child who travels with you costs €40.

      Fees are not refunded if your application is refused.
  - id: names
    title: How to write your name
    body: |
      Write your names exactly as they appear on the photo page of your passport, including middle names.

      If your passport has been replaced since you were invited, use the details of the **new** passport. A visa is tied to
      one passport number and cannot be moved to another.
  - id: refusals
    title: If you are refused
    body: |
      We will tell you why. If the cause is a mistake in your application, correct it and send it again under the same
      reference. There is no second fee.
pages:
  - id: applicant
    title: About you
    fields:
      - {id: given_names, label: Given names, help: "As they appear in your passport, including middle names.", required: true}
      - {id: family_name, label: Family name, required: true}
      - id: birth_date
        type: date
        label: Date of birth
        required: true
        width: half
        max: today
        checks:
          - if: {formula: "years(birth_date, today)", lt: 18}
            message: You must be 18 or over. A parent can add a child to their own application.
      - id: nationality
        type: dropdown
        label: Nationality
        required: true
        searchable: true
        options: &countries [Argentina, Australia, Austria, Bangladesh, Belgium, Brazil, Canada, Chile, China, Colombia,
          Czechia, Denmark, Egypt, Ethiopia, Finland, France, Germany, Ghana, Greece, Hungary, India, Indonesia, Ireland,
          Italy, Japan, Kenya, Malaysia, Mexico, Morocco, Netherlands, New Zealand, Niger, Nigeria, Norway, Pakistan, Peru,
          Philippines, Poland, Portugal, Romania, Singapore, Slovakia, Slovenia, South Africa, South Korea, Spain, Sweden,
          Switzerland, Thailand, Türkiye, Ukraine, United Arab Emirates, United Kingdom, United States, Uruguay, Vietnam]
      - {id: email, type: email, label: Email address, required: true}
      - {id: phone, type: phone, label: Phone number, help: Include the country code., required: true, width: half}
      - {id: home_address, type: address, label: Home address, required: true, options: *countries}
  - id: passport
    title: Your passport
    fields:
      - id: passport_number
        label: Passport number
        required: true
        width: half
        pattern: "[A-Z0-9]{8,9}"
        pattern_message: Enter 8 or 9 capital letters and digits, without spaces.
      - {id: passport_issued, type: date, label: Date of issue, required: true, max: today}
      - id: passport_expires
        type: date
        label: Date of expiry
        required: true
        checks:
          - if: {field: passport_expires, lte: {field: today}}
            message: This passport has expired. Renew it before you apply.
      - {id: passport_scan, type: file, label: Scan of the photo page, required: true, accept: [pdf, jpg, png], max_mb: 4}
  - id: trip
    title: Your trip
    fields:
      - id: purpose
        type: choice
        label: What is the main reason for your visit?
        required: true
        options:
          - Tourism
          - {value: Business, help: "Meetings, trade fairs and site visits"}
          - Visiting family
          - {value: Study, help: A course of up to 90 days}
      - {id: arrival, type: date, label: Date of arrival, required: true, width: half, min: today}
      - id: departure
        type: date
        label: Date of departure
        required: true
        width: half
        checks:
          - {if: {field: departure, lt: {field: arrival}}, message: You must leave on or after the day that you arrive.}
          - {if: {formula: "days(arrival, departure)", gte: 90}, message: A short stay lasts at most 90 days.}
          - if: {formula: "days(departure, passport_expires)", lt: 90}
            message: Your passport must be valid for 90 days after you leave.
      - {id: stay, type: computed, label: Length of stay, formula: "days(arrival, departure) + 1", unit: days}
      - {id: province, type: dropdown, label: Province where you will stay, required: true, width: half, options: [Ardenne Coast, Capital District, High Marren, Lake Province]}
      - id: city
        type: dropdown
        label: City
        required: true
        width: half
        depends_on: province
        options_by:
          Ardenne Coast: [Port Ansel, Saltmere, Vessary]
          Capital District: [Velor, Velor West, Old Tarn]
          High Marren: [Marrenburg, Kestrel Pass, Issen]
          Lake Province: [Lindau Vale, Orsa, Port Anselm]
      - {id: accommodation, label: Hotel or host's address, required: true}
      - {id: with_children, type: choice, label: "Are children travelling with you?", required: true, options: ["Yes", "No"]}
  - id: sponsor
    title: The company that invited you
    show_if: {field: purpose, equals: Business}
    fields:
      - {id: company, label: Company name, required: true}
      - {id: company_contact, label: Contact person, required: true}
      - id: invitation_number
        label: Invitation number
        help: At the top of the invitation letter, like INV-123456.
        required: true
        width: half
        pattern: INV-\d{6}
        pattern_message: Enter INV, a dash and six digits.
      - {id: invitation, type: file, label: Invitation letter, required: true, accept: [pdf], max_mb: 4}
  - id: course
    title: Your course
    show_if: {field: purpose, equals: Study}
    fields:
      - {id: school, label: Name of the school, required: true}
      - {id: course_title, label: Course title, required: true}
      - {id: weekly_hours, type: number, label: Teaching hours each week, required: true, width: third, min: 1, max: 40, decimals: 0}
  - id: children
    title: Children travelling with you
    show_if: {field: with_children, equals: "Yes"}
    fields:
      - id: children
        type: group
        label: Children
        item: Child
        required: true
        max: 6
        fields:
          - {id: child_name, label: Full name, required: true}
          - id: child_birth_date
            type: date
            label: Date of birth
            required: true
            max: today
            checks:
              - if: {formula: "years(child_birth_date, arrival)", gte: 18}
                message: Anyone who is 18 or over on arrival must apply for themselves.
  - id: declaration
    title: Service and declaration
    fields:
      - {id: refused_before, type: choice, label: "Have you ever been refused a visa?", required: true, options: ["Yes", "No"]}
      - {id: refusal_details, type: long_text, label: "Say where, when and why", required: true, show_if: {field: refused_before, equals: "Yes"}}
      - id: entries
        type: choice
        label: Number of entries
        required: true
        currency: EUR
        options: [Single, {value: Multiple, price: 45}]
      - id: service
        type: choice
        label: Processing service
        required: true
        currency: EUR
        options:
          - {value: Standard, price: 80, help: A decision within 15 working days}
          - {value: Priority, price: 190, help: A decision within 5 working days}
        checks:
          - if: {all: [{field: service, equals: Standard}, {formula: "days(today, arrival)", lt: 21}]}
            message: The standard service needs 21 days before you arrive.
          - if: {formula: "days(today, arrival)", lt: 7}
            message: We cannot decide an application less than 7 days before you arrive.
      - {id: fee, type: computed, label: Fee to pay, formula: price(service) + price(entries) + 40 * count(children), currency: EUR}
      - {id: truthful, type: consent, required: true, label: The information that I have given is true and complete}
      - {id: signature, type: signature, label: Signature, required: true, drawn_only: true}
