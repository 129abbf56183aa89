id: appointment
title: Book an appointment
organisation: Alder Grove Health
contact: reception@aldergrove.example
category: Health
look: clinic
accent: "#0f766e"
icon: heart-pulse
reference_prefix: APT
submit_label: Confirm booking
summary: See a doctor, nurse or physiotherapist at one of our three clinics.
description: |
  Appointments for the next two weeks are shown as they stand. A time is yours only once you have confirmed it, so it
  may go to someone else while you decide.

  > **In an emergency, do not use this form.** Call your local emergency number.

  To move an appointment, open it below and choose *Amend*. To cancel, choose *Withdraw*. Please give us a day's notice so
  that someone else can have the time.
confirmation: Please arrive ten minutes early and bring a list of any medicines that you take.
guides:
  - id: clinics
    title: Our clinics
    body: |
      | Clinic | Address | Services | Getting in |
      |---|---|---|---|
      | Riverside | 4 Ferry Walk | Doctor, travel vaccines, blood tests | Step-free, no parking |
      | Market Square | 18 Corn Street | Doctor, physiotherapy, blood tests | First floor, stairs only |
      | Northgate | 220 Orchard Road | Doctor, physiotherapy, travel vaccines | Step-free, free parking |

      All clinics are open from Monday to Friday, 08:00 to 17:30.
  - id: preparing
    title: Preparing for your visit
    body: |
      **Blood tests.** If you were told to fast, book a time before 10:00 and drink only water after midnight.

      **Travel vaccines.** Come at least four weeks before you leave, and bring your vaccination record.

      **Physiotherapy.** Wear loose clothes. A first visit lasts 40 minutes.
pages:
  - id: service
    title: Service
    fields:
      - id: service
        type: choice
        label: Who do you need to see?
        required: true
        options:
          - {value: Doctor, help: "New symptoms, reviews and referrals"}
          - {value: Physiotherapy, help: "Backs, joints and injuries"}
          - {value: Travel vaccines, help: Advice and jabs before a trip}
          - {value: Blood test, help: When a clinician has asked for one}
      - id: clinic
        type: dropdown
        label: Clinic
        required: true
        depends_on: service
        options_by:
          Doctor: [Riverside, Market Square, Northgate]
          Physiotherapy: [Market Square, Northgate]
          Travel vaccines: [Riverside, Northgate]
          Blood test: [Riverside, Market Square]
      - {id: destination, label: "Where are you travelling to?", required: true, show_if: {field: service, equals: Travel vaccines}}
  - id: time
    title: Time
    fields:
      # The seed's recipe replaces these with two weeks of each clinic's diary.
      - id: slot
        type: slot
        label: Available times
        required: true
        depends_on: clinic
        options_by:
          Riverside: [2026-03-03T09:00]
          Market Square: [2026-03-03T09:00]
          Northgate: [2026-03-03T09:00]
  - id: patient
    title: Your details
    fields:
      - {id: full_name, label: Full name, required: true}
      - {id: birth_date, type: date, label: Date of birth, required: true, width: half, max: today}
      - {id: phone, type: phone, label: Mobile number, required: true, width: half}
      - id: guardian
        label: Parent or guardian who will attend
        required: true
        show_if: {formula: "years(birth_date, today)", lt: 16}
      - {id: reason, type: long_text, label: "Anything we should know beforehand?", max_length: 400}
      - {id: reminders, type: checkboxes, label: Remind me by, options: [Text message, Email, Phone call]}
