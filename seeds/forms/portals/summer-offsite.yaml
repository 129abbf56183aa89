id: summer-offsite
title: Summer offsite RSVP
organisation: Larkfield Operations
contact: operations@larkfield.example
category: Events
owner: mira@larkfield.example
look: survey
accent: "#15803d"
icon: tent-tree
reference_prefix: OFF
once: true
review: false
closes_at: 2026-04-30T17:00Z
summary: 18–19 June at Hollin Lake. Tell us whether you are coming.
description: Partners and children are welcome. The coach leaves the studio at 08:30 on Thursday.
pages:
  - id: rsvp
    title: Are you coming?
    fields:
      - {id: team, type: dropdown, label: Team, required: true, options: [Design, Engineering, Finance, Operations, People, Sales]}
      - {id: attending, type: choice, label: "Will you join us?", required: true, options: ["Yes", "No"]}
  - id: plans
    title: Your plans
    show_if: {field: attending, equals: "Yes"}
    fields:
      - {id: guests, type: number, label: Guests you are bringing, required: true, min: 0, max: 4, decimals: 0}
      - {id: travel, type: choice, label: "How will you travel?", required: true, options: [Coach, Own car, Train]}
      - {id: meal, type: dropdown, label: Dinner, required: true, options: [Meat, Fish, Vegetarian, Vegan]}
      - {id: activities, type: ranking, label: Rank the activities, options: [Kayaking, Hill walk, Pottery, Cooking class]}
      - {id: last_year, type: scale, label: "How was last year's offsite?", min_label: Poor, max_label: Excellent}
      - {id: notes, type: long_text, label: "Anything we should know?"}
