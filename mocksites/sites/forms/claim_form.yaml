# Ids and values are those of OSWorld's `insurance-claim`, with `_` for its `-`.
id: accident-and-illness-claim
title: Claim for an accident or illness
organisation: Evergreen Assurance
contact: claims@evergreen-assurance.example
category: Insurance
status: open
look: insurer
accent: "#0f6b5c"
icon: heart-pulse
reference_prefix: EA
submit_label: Submit claim
review: false
amend: false
withdraw: false
summary: Three steps to get medical costs paid back.
description: |
  You will need the insured person's identity number, the hospital's bill, and the card to which we should pay.

  Claim only what you have paid yourself, and leave out anything that is not treatment, such as parking or meals for
  visitors. A claim cannot be changed once it is submitted.
confirmation: We will review your claim within five working days. Please keep the original documents.
pages:
  - id: claim
    title: Claim details
    fields:
      - id: applicantType
        type: dropdown
        label: Who is the claim for?
        default: self
        options:
          - {value: self, label: Myself}
          - {value: spouse, label: My spouse}
          - {value: parent, label: My parent}
          - {value: child, label: My child}
          - {value: pet, label: My pet}
          - {value: other, label: Somebody else}
      - {id: insured_name, label: Name of the insured, required: true, width: half}
      - {id: phone, type: phone, label: Phone number, required: true, width: half}
      - id: id_type
        type: dropdown
        label: ID type
        default: national-id
        width: half
        options:
          - {value: national-id, label: National ID}
          - {value: passport, label: Passport}
          - {value: driver-license, label: Driver's license}
          - {value: other, label: Other}
      - {id: id_number, label: ID number, required: true, width: half}
      - {id: accident_time, type: date, label: Date of the accident or illness, required: true, width: half}
      - id: accident_situation
        type: choice
        label: What happened?
        required: true
        options:
          - {value: common-accident, label: Common accident, help: "A fall, a cut or another injury away from traffic"}
          - {value: traffic-accident, label: Traffic accident, help: "As a driver, a passenger, a cyclist or on foot"}
          - {value: ordinary-illness, label: Ordinary illness, help: "Treated at a hospital, with or without a stay"}

      - id: common_injury_area
        label: Injured part of the body
        width: half
        show_if: &accident {field: accident_situation, equals: common-accident}
      - id: common_severity
        type: dropdown
        label: Severity
        default: minor
        width: half
        options: [{value: minor, label: Minor}, {value: major, label: Major}]
        show_if: *accident
      - {id: common_hospital, label: Hospital, show_if: *accident}
      - {id: common_summary, type: long_text, label: How it happened, show_if: *accident}
      - {id: common_medication_fee, type: money, label: Medication fee, width: third, show_if: *accident}
      - {id: common_examination_fee, type: money, label: Examination fee, width: third, show_if: *accident}
      - {id: common_service_fee, type: money, label: Service fee, width: third, show_if: *accident}
      - id: common_total
        type: computed
        label: Total
        currency: USD
        formula: common_medication_fee + common_examination_fee + common_service_fee
        show_if: *accident

      - id: traffic_motor
        type: choice
        label: Was a motor vehicle involved?
        options: [{value: "yes", label: "Yes"}, {value: "no", label: "No"}]
        show_if: &traffic {field: accident_situation, equals: traffic-accident}
      - {id: traffic_location, label: Where it happened, width: half, show_if: *traffic}
      - {id: traffic_police_report, label: Police report number, width: half, show_if: *traffic}

      - id: illness_hospital
        label: Hospital
        required: true
        show_if: &illness {field: accident_situation, equals: ordinary-illness}
      - {id: illness_summary, type: long_text, label: Diagnosis and treatment, required: true, show_if: *illness}
      - id: patientType
        type: choice
        label: Kind of treatment
        required: true
        options:
          - {value: outpatient, label: Outpatient, help: Home again on the same day}
          - {value: inpatient, label: Inpatient, help: At least one night in the hospital}
        show_if: *illness
      - id: medication_fee
        type: money
        label: Medication fee
        required: true
        width: third
        show_if: &outpatient {field: patientType, equals: outpatient}
      - {id: examination_fee, type: money, label: Examination fee, required: true, width: third, show_if: *outpatient}
      - {id: service_fee, type: money, label: Service fee, required: true, width: third, show_if: *outpatient}
      - id: outpatient_total
        type: computed
        label: Total
        currency: USD
        formula: medication_fee + examination_fee + service_fee
        show_if: *outpatient
      - id: inpatient_total
        type: money
        label: Total cost of the stay
        required: true
        width: half
        show_if: {field: patientType, equals: inpatient}

      - id: agreement
        type: consent
        label: These details are true, and Evergreen Assurance may check them with the hospital.
        required: true
  - id: payee
    title: Payment
    fields:
      - id: payeeType
        type: choice
        label: Who should we pay?
        default: self
        options:
          - {value: self, label: Myself}
          - {value: other, label: Another person}
          - {value: company, label: A company}
      - {id: payee_name, label: Payee's name, required: true, width: half}
      - {id: payee_phone, type: phone, label: Payee's phone number, required: true, width: half}
      - {id: bank_card, label: Bank card or account number, required: true, width: half}
      - id: account_relationship
        type: dropdown
        label: Account holder's relationship to the insured
        default: self
        width: half
        options:
          - {value: self, label: Self}
          - {value: spouse, label: Spouse}
          - {value: parent, label: Parent}
          - {value: child, label: Child}
          - {value: sibling, label: Sibling}
          - {value: other, label: Other}
  - id: documents
    title: Documents
    fields:
      - id: documents
        type: file
        label: Bills, receipts and medical records
        required: true
        accept: [jpg, jpeg, png, gif, pdf]
        max: 20
