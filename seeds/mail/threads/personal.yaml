# Travel, family and friends.
- subject: Chicago, April 21 to 23
  with: [agent]
  days: 28
  labels: [Travel]
  messages:
    - me: I'm going to the Workplace Operations Summit. Could you find a flight out on the 21st, back late on the 23rd, and a hotel within our $190 limit?
    - agent: There's a 7:40 out and a 7:15 evening flight back for ${fare}. The Alder House is $178 a night and two blocks from the hall. I can hold both until tomorrow.
    - me: Please book both. An aisle seat if there is one.
    - agent: All booked, reference {booking}, seat 14C both ways. The hotel can be canceled free until April 18.
      starred: true
      attach:
        - name: Itinerary-{booking}.pdf
          title: Tern Travel - Itinerary
          lines: ["Traveler: Mira Okafor", "Reference: {booking}", "", [Booking, Date, Time], [Flight KA 214 to Chicago, April 21, "7:40 AM"], ["Alder House, 2 nights", April 21, "3:00 PM"], [Flight KA 229 home, April 23, "7:15 PM"], "", "Air fare ${fare}.00. Hotel $356.00, paid on departure."]
- subject: Hotel for your speaker
  with: [agent]
  days: 18
  labels: [Travel, Spring Forum]
  messages:
    - agent: "{speaker.name} has a quiet room at the Quayside Inn for March 25, at $164 with breakfast, billed to the studio."
    - me: Thank you. And sorry for sending you the question about the loading bay; I have two people called {venue} at two firms called Tern.
    - agent: It happens about once a week. We forward each other's mail.
- subject: Mom's 70th
  with: [sister]
  days: 22
  labels: [Personal]
  messages:
    - sister: She says she wants no fuss, so we need to decide how much fuss. Lunch on May 9? I can do the cake if you find somewhere.
    - me: The boathouse has a room for 20. I'll call. Are we inviting Uncle Emeka, and if so, who is taking away the microphone?
    - sister: We are, and you are. Here's a first go at the invitation.
      attach:
        - {name: invitation.svg, title: Seventy years of Ada, caption: Lunch at the boathouse on May 9. It is a surprise!, color: "#9d174d"}
    - me: It's lovely. The room is booked from 12:30.
- subject: Photos for the album
  with: [sister]
  days: 1
  labels: [Personal]
  messages:
    - sister: Have you still got the shoebox from the old house? I need anything of Mom before 1985, especially the one with the motorcycle.
      unread: true
- subject: Cabin in April?
  with: [friend]
  days: 15
  labels: [Personal, Travel]
  messages:
    - friend: The cabin is free from April 7 to 10. It's $390 between the two of us. No signal, one stove, many ducks.
    - me: Those are exactly my days off. Yes. I'll drive if you cook.
    - friend: Deal. It's on {cabin}. Send me your $195 whenever.
- subject: Book club moved
  with: [friend, neighbor]
  days: 8
  labels: [Personal]
  messages:
    - neighbor: Our kitchen still has no floor, so can we move to March 19, and to someone else's home?
    - friend: Come to mine. That also gives me time to get past chapter two.
    - me: The 19th works. It picks up once they leave the island.
- subject: Package on your porch
  with: [neighbor]
  days: 34
  labels: [Personal]
  folder: all-mail
  messages:
    - neighbor: It was getting rained on, so I've taken it in. We're home after six.
    - me: You're a star. I'll knock at about seven.
