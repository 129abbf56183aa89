id: workplace-survey
title: Spring workplace survey
organisation: Larkfield People Team
contact: people@larkfield.example
category: Work
look: survey
accent: "#b45309"
icon: message-square-heart
reference_prefix: SRV
submit_label: Send answers
once: true
review: false
closes_at: 2026-03-20T17:00Z
summary: Five minutes on how work is going, and what we should fix first.
description: |
  Twice a year we ask everyone the same questions, so that we can see what is getting better and what is not.

  Last autumn you asked for quieter mornings and better chairs. Meeting-free Wednesdays began in January, and the chairs
  arrived last month.

  Only the People Team sees single answers. Managers get totals for groups of five or more.
confirmation: Thank you. We will share the results at the April all-hands.
pages:
  - id: you
    title: How you work
    fields:
      - {id: team, type: dropdown, label: "Which team are you in?", required: true, options: [Design, Engineering, Finance, Operations, People, Sales]}
      - {id: tenure, type: choice, label: "How long have you been here?", required: true, options: [Under a year, 1 to 3 years, Over 3 years]}
      - {id: office_days, type: number, label: Days a week in the studio, required: true, min: 0, max: 5, decimals: 0}
      - id: commute
        type: checkboxes
        label: How do you get here?
        options: [Walk, Bicycle, Bus, Train, Car]
        show_if: {field: office_days, gt: 0}
  - id: opinions
    title: How it is going
    fields:
      - id: statements
        type: grid
        label: How far do you agree?
        required: true
        rows:
          - {value: goals, label: I know what is expected of me}
          - {value: workload, label: My workload is manageable}
          - {value: tools, label: I have the tools that I need}
          - {value: voice, label: I can disagree openly}
          - {value: growth, label: I am learning new things}
        options: [Strongly disagree, Disagree, Neutral, Agree, Strongly agree]
      - id: recommend
        type: scale
        label: How likely are you to recommend working here?
        required: true
        min: 0
        max: 10
        min_label: Not at all likely
        max_label: Extremely likely
      - {id: low_score_reason, type: long_text, label: "What would raise your score?", required: true, show_if: {field: recommend, lte: 6}}
  - id: priorities
    title: What comes next
    fields:
      - id: priorities
        type: ranking
        label: Put these in order of importance to you
        required: true
        options: [Flexible hours, Training budget, Quiet rooms, Better equipment, Team events]
      - {id: comments, type: long_text, label: "Anything else?", max_length: 1000}
      - {id: follow_up, type: consent, label: The People Team may contact me about my answers}
      - {id: email, type: email, label: Your email, required: true, show_if: {field: follow_up, equals: true}}
