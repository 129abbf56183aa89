# Running the studio: the building, suppliers, money and colleagues.
- subject: Heating on the third floor
  with: [landlord]
  days: 47
  labels: [Facilities]
  folder: all-mail
  messages:
    - me: The radiators along the north wall have been cold since Monday, and people are working in coats. Can someone come today?
    - landlord: Sorry about that. An engineer will be with you between 1 and 3. The job number is {ticket}.
    - me: A stuck valve, apparently, and we're warm again. He says that the one in the small meeting room will go next.
    - landlord: I've ordered a second valve so that it's on the shelf.
- subject: Lease renewal - {office}
  with: [landlord]
  cc: [boss, finance]
  days: 17
  labels: [Facilities, Finance]
  important: true
  messages:
    - landlord: Your lease ends on August 31. Our proposal for three more years is attached. We'd like an answer by April 15.
      starred: true
      attach:
        - name: Lease-proposal-2026.pdf
          title: Corbel Property - Proposed terms
          lines: ["Premises: third floor, {office}", "Term: three years from September 1, 2026", "", [Item, Now, Proposed], [Monthly rent, "$8,400", "$8,950"], [Service charge, $610, $640], [Parking spaces, "4", "4"], "", "The tenant may end the lease after 24 months, with six months' notice."]
    - me: >
        Thank you. That's a rise of 6.5% in a year when the elevator was out for five weeks. Would you move on the
        rent, or bring the break forward to 18 months?
    - landlord: I can't promise on the rent, but I'll put the earlier break to the owners when they meet on March 10.
- subject: Fire drill results
  with: [landlord]
  days: 33
  labels: [Facilities]
  messages:
    - landlord: >
        Your floor was out in 3 minutes 40, which is fine. There were boxes in front of the east stairs, which is not.
        Please clear them and tell me who your second fire warden is.
    - me: The boxes are gone. Our second warden is {assistant.name}.
- subject: Replacement desk chairs
  with: [furniture]
  days: 26
  labels: [Facilities]
  messages:
    - me: We tried both samples for a week and the mesh one won easily. What would {chairs} cost, and will you take the old ones away?
    - furniture: They're ${chair} each, so ${chairs_total:,}, and we'll recycle the old ones for nothing. Gray is in stock; green takes six weeks.
      attach:
        - name: Oakline-quote.pdf
          title: Oakline Workspaces - Quotation
          lines: ["Deliver to: Larkfield Studio, {office}", "", [Item, Quantity, Each, Total], [Arden mesh chair, "{chairs}", "${chair}.00", "${chairs_total:,}.00"], "", "Ten-year warranty on the frame and five on the fabric."]
    - me: Gray, please. Any morning but a Monday.
    - furniture: Booked for Wednesday, March 11, between 8 and 10. Could you reserve the freight elevator?
      starred: true
- subject: Missed clean on Tuesday
  with: [cleaner]
  days: 19
  labels: [Facilities]
  messages:
    - me: Nobody came last night, and we have clients in at 11. That's the second time since New Year. What happened?
    - cleaner: >
        I'm sorry. Your usual cleaner was ill and the cover's key card had expired. Someone is on the way, and I'll
        have your carpets cleaned for nothing to make up for it.
    - me: Thank you. I've asked the building for a spare card that you can keep at your office.
- subject: Insurance renewal, April 1
  with: [broker]
  cc: [finance]
  days: 13
  labels: [Finance]
  messages:
    - broker: Your renewal has come in at ${premium:,}. Before I push back, is the equipment list still right?
      attach:
        - name: equipment-schedule.xlsx
          title: Equipment
          rows: [[Item, Quantity, Value each], [Laptops, 24, 1800], [Monitors, 30, 320], [Cameras, 2, 2100], [Large-format printer, 1, 5200], [Laser cutter, 1, 7400]]
    - me: We sold the laser cutter in October. The rest is right. Are we covered for an event away from the office?
    - broker: Without the cutter it's ${lower_premium:,}. Events of up to 150 people are covered as standard. Shall I renew?
      starred: true
- subject: Year-end audit - documents needed
  with: [auditor]
  cc: [finance]
  days: 31
  labels: [Finance]
  messages:
    - auditor: |
        We begin on March 9. From you I need only three things:

        1. The signed lease
        2. The asset register at December 31
        3. Any supplier contract worth more than $10,000 a year

        And before you ask: no relation to your {finance}.
    - me: The first two are in the shared folder. Only the cleaning contract is that large, and I'll scan it this week. Do you need a room?
    - auditor: A table and a socket for three days would be ideal.
- subject: February expenses close on Wednesday
  with: [finance, designer, marketing, accounts]
  days: 0
  labels: [Finance]
  messages:
    - finance: >
        Claims for February are due by 5 on Wednesday, March 4. Anything later is paid in April. A card slip is not a
        receipt; I need to see what you bought.
      unread: true
- subject: Card charge I don't recognize
  with: [finance]
  days: 25
  labels: [Finance]
  folder: all-mail
  messages:
    - finance: There's $149 to "PLNTLY SVCS" on the office card on January 28. Yours?
    - me: That's the people who water the plants. They changed their billing name. It's quarterly.
    - finance: Mystery solved. I'll add a note so that I don't ask again in April.
- subject: New starter on March 9
  with: [hr, it]
  days: 11
  labels: [Work]
  messages:
    - hr: "{starter} has signed and joins the research team on Monday, March 9. Can we have a desk, a laptop and a key card ready?"
    - it: The laptop is due on the 4th. I'll make the accounts on the Friday before.
    - me: The key card is ordered. I'd use the free desk beside {designer}; see the plan.
      attach:
        - {name: third-floor-desks.svg, title: Third floor - north end, rooms: ["{designer}", Free, "{marketing}", "{accounts}", "{assistant}", Printers]}
    - hr: Perfect. I'll book lunch for the first day.
- subject: Vacation days carried over
  with: [hr]
  days: 52
  labels: [Work]
  folder: all-mail
  messages:
    - hr: You have four days left from last year. They lapse at the end of April, so please book them.
    - me: April 7 to 10, then, once the forum is behind me.
    - hr: Booked. Enjoy it.
- subject: Updated travel policy
  with: [hr, finance, accounts, designer]
  days: 38
  labels: [Work, Travel]
  messages:
    - hr: The new policy applies from February 1. The main changes are a higher hotel limit and trains for any trip under four hours.
      attach:
        - name: Travel-policy-2026.pdf
          title: Larkfield Studio - Travel policy
          lines: ["In force from February 1, 2026", "", [Expense, Limit], [Hotel, $190 a night], [Meals, $60 a day], [Own car, $0.70 a mile], "", "Take the train when the journey is under four hours.", "Claim by the third working day of the next month."]
    - accounts: Is the hotel limit before or after tax?
    - finance: After. If a city really can't be done for that, ask me before you book.
- subject: Wi-Fi down on Saturday morning
  with: [it, assistant, designer]
  days: 6
  messages:
    - it: I'm replacing the access points on Saturday from 8 to noon. Nothing changes for you except, I hope, the dead spot by the kitchen.
    - designer: Will the file server be up? I have an export running over the weekend.
    - it: Yes. Anything on a cable is unaffected.
- subject: Someone is pretending to be {boss}
  with: [it, finance, assistant]
  days: 18
  important: true
  messages:
    - it: >
        Several of us have had mail under {boss}'s name that asks for gift cards. Look at the address: it has a digit 1
        where the l should be. Don't answer; report it as spam.
    - assistant: I got as far as finding my coat. Reported.
- subject: Quick favor
  with: [impostor]
  days: 19
  folder: spam
  messages:
    - impostor: I am in a meeting and cannot talk. I need six gift cards of $100 for a client today. Buy them and send me the codes. Keep this between us.
      unread: true
- subject: Workshop at your studio on March 12
  with: [client]
  cc: [accounts]
  days: 7
  labels: [Work]
  messages:
    - client: "{accounts} says that you're the one to ask. There will be five of us on the 12th, with about 40 product samples that have to stay cold. Is there a fridge?"
    - me: I'll clear ours the night before. Send me the five names for the front desk. Do you need parking?
    - client: One space, for the van. Names to follow once I know whether our director is coming.
- subject: Supplier registration for Norwick Transit
  with: [buyer]
  cc: [accounts]
  days: 14
  labels: [Work]
  messages:
    - buyer: We can't raise an order for the signage study until your supplier record is renewed. I need a tax form and proof of liability insurance.
    - me: The certificate is attached, and the tax form is on your portal. The policy renews on April 1; I'll send the new certificate then.
      attach:
        - name: Liability-certificate.pdf
          title: Pennant Insurance - Certificate
          lines: ["Insured: Larkfield Studio, {office}", "Period: April 1, 2025 to March 31, 2026", "", [Cover, Limit], [General liability, "$2,000,000"], [Professional liability, "$1,000,000"]]
    - buyer: Received. Your supplier number is NT-{ticket}. Allow ten working days for the order.
- subject: Kitchen supplies
  with: [assistant]
  days: 5
  messages:
    - assistant: I did the stock count. We seem to get through twice the oat milk that we did in the fall. Shall I raise the standing order?
      attach:
        - name: kitchen-stock.csv
          rows: [[Item, In stock, Used per week], [Coffee beans (kg), 3, 4], [Oat milk, 2, 14], [Whole milk, 6, 5], [Tea (boxes), 9, 2], [Dishwasher tablets, 40, 10]]
    - me: Yes, go to 16 a week, and order coffee today or there will be a mutiny by Wednesday.
    - assistant: Done. It comes on Monday afternoon.
- subject: Notes from our one-to-one
  with: [boss]
  days: 21
  labels: [Work]
  messages:
    - me: |
        What we agreed:

        - I lead on the lease, and you join the last meeting.
        - {assistant} takes over the supply orders from March.
        - We look at a second meeting room after the audit.
    - boss: All correct. Add the operations course you mentioned; there's training money left and I'd like you to use it.
- subject: Board pack - one page from you
  with: [boss]
  days: 3
  labels: [Work]
  important: true
  messages:
    - boss: Could I have a page on the lease for the board by Friday, March 6? Stay or move, what each costs, and which you would do.
      unread: true
- subject: Leftover cake
  with: [designer, assistant]
  days: 10
  folder: trash
  messages:
    - designer: Half a lemon cake in the kitchen. I will not be taking it home.
    - assistant: Now a quarter.
- subject: Blue umbrella
  with: [assistant, marketing]
  days: 18
  folder: trash
  messages:
    - assistant: Someone left a blue umbrella at the front desk. It goes in the lost property box on Friday.
- subject: Bike storage
  with: [landlord]
  days: 6
  messages:
    - me: "Nine of us now cycle in and the rack holds six. Is there any chance of using the old mail room"
      draft: true
