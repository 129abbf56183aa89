# The Spring Forum: the studio's client day on Thursday, March 26.
- subject: Spring Forum - can you run it this year?
  with: [boss]
  days: 55
  labels: [Spring Forum]
  folder: all-mail
  important: true
  messages:
    - boss: >
        I'd like to bring the client day back, and I'd like you to run it. Late March, one day, somewhere that isn't
        our kitchen. Last time we had 60 people and turned some away.
    - me: >
        Happy to. Thursday, March 26 misses the school break and the Halden launch. What can I spend, and do you want
        an outside speaker?
    - boss: >
        The 26th it is. Keep it under $13,000 all in. One outside speaker, please, and someone who has done the work
        and not just written about it. Anything over $2,000 needs {finance}'s sign-off first.
      starred: true
- subject: Availability on March 26
  with: [venue]
  days: 49
  labels: [Spring Forum]
  messages:
    - me: >
        We're looking for a room for about {guests} people on Thursday, March 26, from 8:30 to 5, with two smaller
        rooms for afternoon workshops. Is anything free, and is it all step-free?
    - venue: >
        The Estuary Hall is free, with the Heron and Curlew rooms next door. All three are on the ground floor. The
        day rate is ${hire:,}, and a 20% deposit holds the date. The quote and a plan are attached.
      attach:
        - name: Tern-quote-March-26.pdf
          title: Tern Conference Center - Quotation
          lines: ["{venue_street}", "For: Larkfield Studio, March 26, 2026", "", [Item, Amount], ["Estuary Hall, Heron and Curlew rooms", "${hire:,}.00"], [Deposit due on booking, "${deposit:,}.00"], "", "Cancellation is free until 21 days before the event."]
        - {name: ground-floor.svg, title: Tern Conference Center - ground floor, rooms: [Estuary Hall, Heron Room, Curlew Room, Reception, Cloakroom, Kitchen]}
    - me: That suits us. Please hold it; the deposit will go out with Friday's payments. Can we bring our own caterer?
    - venue: >
        Held. Outside caterers are fine if they send us their insurance certificate a week ahead. The loading bay
        opens at 7.
- subject: Lunch for {guests} on March 26
  with: [caterer]
  days: 39
  labels: [Spring Forum]
  messages:
    - me: >
        You fed us very well at the summer party. Could you quote for arrival coffee, a standing lunch and afternoon
        cake for {guests} at the Tern Conference Center? About a third will be vegetarian.
    - caterer: >
        We'd love to. It comes to ${head} a head, staff and crockery included. I've kept the whole menu free of nuts so
        that nobody has to ask.
      attach:
        - name: Saffron-and-Sage-menu.pdf
          title: Saffron & Sage - Spring menu
          lines: ["Arrival: coffee, tea, cardamom buns", "Lunch: chicken with preserved lemon; roast squash and barley; three salads", "Afternoon: rhubarb cake, fruit", "", [Item, Guests, Each, Total], [Day menu, "{guests}", "${head}.00", "${catering:,}.00"], "", "Final numbers are due by March 16."]
    - me: Approved at ${head} a head. Our order number is {order}; please put it on the invoice or it will bounce.
    - caterer: Noted. I need final numbers and any allergies by Monday, March 16.
      starred: true
- subject: Invitation to speak at the Larkfield Spring Forum
  with: [speaker]
  cc: [boss]
  days: 41
  labels: [Spring Forum]
  messages:
    - me: >
        {boss} heard your talk on redesigning hospital waiting rooms and hasn't stopped quoting it. Would you open our
        client day on March 26? We're thinking of 40 minutes and questions. We can offer $800 and your travel.
    - speaker: >
        How kind. I teach until noon on the Wednesday, so I'd come that evening and would need a room. Could I talk
        about what went wrong as well? It's the more useful half.
    - me: Please do. I'll book the hotel. Could you send a title and a short biography by the end of February?
- subject: Talk title and biography
  with: [speaker]
  days: 3
  labels: [Spring Forum]
  messages:
    - speaker: |
        Just inside your deadline. The title is "The Queue Is the Service".

        Biography: {speaker.name} teaches service design at Ashgrove University, after twelve years of running outpatient clinics.

        I'd prefer a clip-on microphone, as I wander.
      unread: true
- subject: Sound and screens for the forum
  with: [av]
  days: 27
  labels: [Spring Forum]
  messages:
    - av: >
        I went to see the hall yesterday. Their projector is too dim for a room with that much glass, so I've quoted
        for ours, with four microphones and a technician for the day.
      attach:
        - name: Brightline-quote.pdf
          title: Brightline AV - Quotation
          lines: ["Larkfield Spring Forum, March 26", "", [Item, Amount], ["Projector, 4 microphones, technician", "${sound:,}.00"], [Recording (optional), $420.00], "", "Valid for 30 days."]
    - me: Yes to the main package, no to the recording. Does the hall have a hearing loop? Two guests have asked.
    - av: It has, and it works; I tested it. We'll be there from 7:15 and finished with the sound check by 8.
- subject: Forum budget so far
  with: [finance]
  cc: [boss]
  days: 19
  labels: [Spring Forum, Finance]
  important: true
  messages:
    - me: >
        Here is where the forum stands: ${forum_total:,} committed. Only the venue deposit has been paid. Could you
        sign off the venue and the catering?
      attach:
        - name: forum-budget.xlsx
          title: Budget
          rows: [[Item, Supplier, Amount], [Venue, Tern Conference Center, "{hire}"], [Catering, Saffron & Sage, "{catering}"], [Sound and screens, Brightline AV, "{sound}"], [Print, Inkwell Press, "{printing}"], [Speaker, "{speaker.name}", 800], [Photography, Northlight Pictures, 650], [Total, null, "{forum_total}"]]
    - finance: Both signed off. The speaker's hotel and train aren't in there, so leave $500 of room. Code it all to MKT-210.
- subject: Banner artwork, second try
  with: [designer, marketing]
  days: 12
  labels: [Spring Forum]
  messages:
    - designer: I've dropped the orange, which looked like a warning sign at full size. Shout today if anything is wrong.
      attach:
        - {name: forum-banner-v2.svg, title: Spring Forum 2026, caption: "March 26, Tern Conference Center", color: "#0f766e"}
    - marketing: Much better. Should it have the web address?
    - me: They'll already be in the building when they see it, so I'd leave it clean. I'll send it to Inkwell.
    - designer: Agreed. Ask for matte, or the photographs will be all glare.
- subject: Badges, programs and two banners
  with: [printer]
  days: 10
  labels: [Spring Forum]
  messages:
    - me: Could you price {guests} name badges, the same number of folded programs and two matte pull-up banners, for March 24?
    - printer: >
        That's ${printing} delivered. I need the names by noon on March 18. Do check the accents; last time a spreadsheet
        ate them and we reprinted nine.
    - me: Please go ahead. I'll send the names as soon as registration closes.
- subject: Registrations this week
  with: [marketing]
  days: 4
  labels: [Spring Forum]
  messages:
    - marketing: >
        Six more since Monday, list attached. Norwick still haven't answered, which is odd, as they asked for the
        workshop. Could {accounts} give them a nudge?
      attach:
        - name: new-registrations.csv
          rows: [[Name, Company, Diet, Workshop], ["{guest[0]}", Halden Foods, Vegetarian, Research], ["{guest[1]}", Halden Foods, None, Prototyping], ["{guest[2]}", Pennant Insurance, No gluten, Research], ["{guest[3]}", Ashgrove University, Vegan, Research], ["{guest[4]}", Oakline Workspaces, None, Prototyping], ["{guest[5]}", Corbel Property, None, Prototyping]]
    - me: I'll ask. It may be their gift rules; they had to decline a box of pastries once.
    - marketing: That would explain it. We could offer to invoice them for lunch.
      unread: true
- subject: Photographer for March 26
  with: [photographer]
  days: 24
  labels: [Spring Forum]
  messages:
    - me: Are you free on the morning of March 26? We want the talks and people chatting, nothing posed.
    - photographer: >
        I am. A half day is $650, with about 80 edited pictures within a week. A different lanyard color for anyone
        who'd rather not be photographed saves a lot of trouble afterwards.
    - me: Booked, and I'm stealing the lanyard idea.
- subject: Parking on the day
  with: [venue]
  days: 0
  labels: [Spring Forum]
  messages:
    - venue: >
        The city is resurfacing our north lot in the week of March 23, so we'll have 30 spaces and not the usual 70.
        The garage by the station is a five-minute walk. You may want to warn your guests.
      unread: true
- subject: Forum volunteers
  with: [assistant, designer, marketing]
  days: 3
  labels: [Spring Forum]
  messages:
    - me: "I need two people on the door from 8 and one to carry the microphone. So far I have"
      draft: true
