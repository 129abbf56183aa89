id: parking-permit
title: Business parking permit 2026
organisation: Tern County Council
contact: parking@terncounty.example
category: Government
look: government
accent: "#1e3a8a"
icon: car
reference_prefix: PRK
closes_at: 2026-02-27T17:00Z
summary: Annual on-street permits for businesses in the harbour zones.
description: |
  Permits run from 1 April to 31 March and are allocated once a year. We cannot accept late applications, and there is no
  waiting list.
pages:
  - id: permit
    title: Your permit
    fields:
      - {id: business, label: Business name, required: true}
      - {id: registration, label: Vehicle registration, required: true, width: half, max_length: 10}
      - {id: zone, type: choice, label: Zone, required: true, options: [{value: Harbour East, price: 420}, {value: Harbour West, price: 380}]}
