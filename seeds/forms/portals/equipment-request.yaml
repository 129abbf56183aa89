id: equipment-request
title: Equipment request
organisation: Larkfield Operations
contact: operations@larkfield.example
category: Work
owner: mira@larkfield.example
accent: "#0369a1"
icon: monitor
reference_prefix: EQ
review: false
summary: Ask Operations for a monitor, a chair or anything else that you need to work.
description: Requests are decided every week. Please check the store cupboard first.
pages:
  - id: request
    title: Your request
    fields:
      - {id: team, type: dropdown, label: Team, required: true, options: [Design, Engineering, Finance, Operations, People, Sales]}
      - {id: item, type: choice, label: "What do you need?", required: true, options: [Monitor, Keyboard, Headset, Chair, Standing desk, Drawing tablet]}
      - {id: cost, type: money, label: Estimated cost, required: true, width: half}
      - {id: needed_by, type: date, label: Needed by, width: half}
      - {id: manager_agreed, type: choice, label: "Has your manager agreed?", required: true, options: ["Yes", "No"]}
      - {id: reason, type: long_text, label: "Why do you need it?", required: true}
