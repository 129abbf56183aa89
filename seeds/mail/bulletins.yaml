# Mail that a machine or a mailing list sends. Each issue is [subject, paragraph, ...]; a sender's issues are spread
# over the last two months, newest first.
- from: {name: The Ops Letter, email: editor@opsletter.example}
  category: promotions
  color: "#1d4ed8"
  issues:
    - [The meeting room that nobody books, "Sensors in 40 offices found that rooms for twelve are mostly used by two.", "Before you build another, try cutting one in half."]
    - [How to read a service charge, "Three lines on a landlord's statement account for most overcharges.", "Start with management fees that are worked out on other fees."]
    - [A first day that works, "New starters remember whether their laptop worked and whether anyone ate lunch with them.", "Our checklist has only nine items."]
    - [Renewals are negotiations, "Suppliers expect you to ask. Most customers don't.", "Put a reminder 90 days before each contract ends."]
    - [What to count when you count desks, "Average attendance hides the Tuesday peak.", "Plan for your fifth-busiest day of the month."]
    - [The case for a boring vendor, "The cheapest quote cost one reader eleven hours of chasing.", "Here is how she now scores reliability."]
    - [Fire wardens in a hybrid office, "Your warden is at home two days in five.", "Train three times as many as you think you need."]
    - [Your year in five numbers, "Cost per desk, days to onboard, open tickets, renewals missed and energy per head.", "If you track only one, track the second."]
- from: {name: Paperkite Office Supply, email: offers@paperkite.example}
  category: promotions
  color: "#c2410c"
  issues:
    - [20% off notebooks until Friday, "Dotted, lined and plain, all in recycled paper.", "Use the code SPRING20 at checkout."]
    - [Running low on toner?, "It has been ten weeks since your last order.", "Order by 4 for delivery tomorrow."]
    - [Everything for your next event, "Lanyards, badge holders and table signs, from 40 cents each."]
    - [New - whiteboards that really wipe clean, "Glass boards in four sizes, with free fitting this month."]
    - [Your points expire soon, "You have 1,240 points, worth $12.40, to spend by March 31."]
    - [Buy four boxes of paper and get a fifth, "The offer covers letter and tabloid sizes."]
    - [A tidier desk for the new year, "Trays, cable clips and monitor stands are reduced all week."]
- from: {name: Kestrel Air, email: deals@kestrelair.example}
  category: promotions
  color: "#0369a1"
  issues:
    - [Spring fares from $59, "Twenty cities are on sale until Sunday, for travel before May 20."]
    - [You're 2 flights from Silver, "Silver members board early and check a bag free."]
    - [New nonstop to Montreal, "Daily from June 1, with introductory fares of $129."]
    - [Double miles on weekday flights, "Register before you fly to collect them."]
    - [Your January statement, "Your balance is 18,420 miles. None expire this year."]
    - [Somewhere warm?, "Long weekends by the sea, flight and hotel, from $349."]
- from: {name: Fernhill Books, email: news@fernhillbooks.example}
  category: promotions
  color: "#166534"
  issues:
    - [Our booksellers' picks for March, "A lighthouse mystery, a history of salt and a very short novel about a very long lunch."]
    - ["Author evening: maps and their makers", "Join us on March 18 at 7. Tickets are $5 and include a glass of something."]
    - [Book clubs save 15%, "Order five or more copies and we'll wrap each one."]
    - [The winter sale ends on Sunday, "Hundreds of hardbacks are half price."]
    - [What you all read last year, "Our ten best sellers, and the one we wish had been among them."]
- from: {name: Stride Fitness, email: hello@stridefitness.example}
  category: promotions
  color: "#7e22ce"
  issues:
    - [New early classes, "Spin at 6:30 and yoga at 7, every weekday from March 9."]
    - [Bring a friend for free, "Guests are welcome all weekend."]
    - [The pool reopens on Monday, "Thank you for your patience while we retiled it."]
    - [We miss you, Your last visit was three weeks ago. A short session still counts.]
    - [Holiday opening hours, "We open from 9 to 4 on public holidays."]
- from: {name: Workplace Operations Summit, email: team@opssummit.example}
  category: promotions
  color: "#be123c"
  issues:
    - [Choose your workshops, "Booking is open, and each workshop has 30 places.", "Lease negotiation filled in two days last year."]
    - [The full program is here, "Forty sessions over two days, April 22 and 23 in Chicago."]
    - [Early prices end this week, "Save $150 when you register by Friday."]
- from: {name: Linkwell, email: notifications@linkwell.example}
  category: social
  color: "#0e7490"
  issues:
    - ["{stranger} would like to connect", "{stranger} manages facilities at {company}. You have 4 connections in common."]
    - ["{marketing.name} mentioned you in a post", "\"Our Spring Forum is back, thanks to the unflappable Mira Okafor.\""]
    - [You appeared in 14 searches this week, "People from {company} and two other firms found your profile."]
    - ["Congratulate {designer.name} on 5 years", "{designer} joined Larkfield Studio five years ago this month."]
    - ["{stranger} sent you a message", "\"I'm hiring a head of operations for {company}. Open to a chat?\""]
    - ["{caterer.name} accepted your invitation", "You can now see each other's posts."]
    - ["{stranger} commented on your post", "\"We had the same trouble with our door system. Who did you switch to?\""]
    - ["{stranger} would like to connect", "{stranger} is an event producer at {company}."]
    - ["{speaker.name} published an article", "Why the waiting room is the first appointment."]
    - ["{stranger} endorsed you for Budgeting", "You now have 23 endorsements."]
    - [Your post reached 600 people, "Most of them work in design and in property."]
    - ["{stranger} started a new job", "{stranger} is now office manager at {company}."]
- from: {name: Porchlight, email: digest@porchlight.example}
  category: social
  color: "#a16207"
  issues:
    - ["Found: gray cat with one white foot", "{stranger} posted: \"Very friendly, very loud, now in my garage.\""]
    - [Street sweeping moves to Thursdays, "{stranger} posted: \"The signs change next week. They will ticket.\""]
    - [Can anyone recommend a plumber?, "{neighbor.name} posted: \"Ideally one who has seen a kitchen floor before.\""]
    - [Seed swap at the library, "{stranger} posted: \"Saturday from 10. Bring envelopes.\""]
    - ["Free: upright piano", "{stranger} posted: \"You collect. Second floor. Sorry.\""]
    - [Power cut last night, "{stranger} posted: \"A branch on the line. It was back by 2.\""]
    - [Volunteers for the creek clean-up, "{stranger} posted: \"Gloves and coffee provided.\""]
- from: {name: Snapfold, email: hello@snapfold.example}
  category: social
  color: "#be185d"
  issues:
    - ["{sister} added 12 photos to Family", "Take a look and add your own."]
    - ["{friend} liked your photo", "Frozen lake, early morning."]
    - [Three years ago today, "You were in Lisbon with {friend}."]
    - ["{sister} commented on your photo", "\"That is MY scarf.\""]
    - ["{friend} shared an album with you", "New Year's walk, 31 photos."]
- from: {name: Larkfield Helpdesk, email: helpdesk@larkfield.example}
  category: primary
  color: "#334155"
  issues:
    - [Your password expires in 14 days, "Change it from your laptop's settings. We will never ask for it by mail."]
    - ["Resolved: meeting room screen flickers", "{it} replaced the cable. Reply within three days to reopen the ticket."]
    - ["Resolved: access to the Finance folder", "You now have read access, approved by {finance.name}."]
    - [Laptop update tonight, "Leave your laptop on and plugged in. It will restart once."]
    - ["Resolved: scanner sends blank pages", "The pages were face up. {it} has added a sticker."]
- from: {name: Parcelway, email: tracking@parcelway.example}
  category: updates
  color: "#b45309"
  issues:
    - [Your parcel from Paperkite is on its way, "Parcel PW{number} should arrive on the next working day."]
    - [Delivered to the front desk, "Parcel PW{number} was signed for by {assistant.name}."]
    - [We missed you, "Nobody answered at 6:52 PM. We'll try parcel PW{number} again tomorrow."]
    - [Your parcel from Oakline is on its way, "Parcel PW{number} has two pieces and weighs 61 lb."]
    - [Collection confirmed, "We'll collect parcel PW{number} between noon and 4."]
    - [Delivered to the front desk, "Parcel PW{number} was signed for by {designer.name}."]
- from: {name: Sealwright, email: notices@sealwright.example}
  category: updates
  color: "#4338ca"
  issues:
    - ["Completed: offer letter", "Everyone has signed. {hr.name} holds the final copy."]
    - ["Completed: Brightline AV hire terms", "Everyone has signed. {av.name} holds the final copy."]
    - ["Completed: Tern Conference Center booking", "Everyone has signed. {venue.name} holds the final copy."]
- from: {name: Prize Center, email: winner@lucky-draws.example}
  folder: spam
  color: "#b91c1c"
  issues:
    - [FINAL NOTICE - claim your tablet, "Your address was chosen from millions. Pay only $4.95 shipping."]
    - [You have (1) unclaimed reward, "Answer three questions to release it."]
    - [Congratulations!!! Cruise for two, "Reply with your date of birth within 24 hours."]
- from: {name: Parcelway Delivery, email: redelivery@parcelway-fees.example}
  folder: spam
  color: "#b45309"
  issues:
    - [Your parcel is on hold, "A fee of $1.99 is owed. Send your card details to avoid its return."]
    - [Address incomplete, "We could not deliver. Confirm your details immediately."]
- from: {name: Growth Wizards, email: sales@rank-first.example}
  folder: spam
  color: "#15803d"
  issues:
    - [I found 37 errors on your website, "We can put larkfield.example on page one in seven days, guaranteed."]
    - [Following up on my follow-up, "Are you the right person? If not, who is?"]
    - [Attendee list for sale, "Get 12,000 verified contacts for only $299."]
- from: {name: Lunchbox Deli, email: specials@lunchboxdeli.example}
  folder: trash
  category: promotions
  color: "#4d7c0f"
  issues:
    - [This week's soups, "Leek and potato, spiced lentil and a chowder on Friday."]
    - [Platters for meetings, "Order by 10 for delivery at noon."]
    - [Your tenth sandwich is free, "You have two stamps to go."]
