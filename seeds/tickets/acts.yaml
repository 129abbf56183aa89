# By category: the kinds of hall that it plays, and each act as [name, show, what is said of it].
Concerts:
  halls: [arena, club, theater, club]
  acts:
    - [The Paper Lanterns, Slow Burn Tour, "Four-part harmonies and a borrowed pedal steel, back on the road with their third record."]
    - [Juno Vasari, Afterglow Live, "The year's most played chorus, with a nine-piece band and a great deal of confetti."]
    - [Velvet Antler, Twenty Years Loud, "The first two albums played front to back, by the line-up that made them."]
    - [Marlo Quince Trio, Standards After Dark, "Piano, bass and brushes. Two sets, and requests in the second."]
    - [Saltmarsh Choir, Songs of the Working Coast, "Sixteen voices and one concertina. You will be asked to sing."]
    - [DJ Parallax, All Night Signal, "Three hours of house and disco edits under a wall of light."]
    - [Odessa Thorne, Kitchen Table Songs, "One guitar, and the stories behind thirty years of songs."]
    - [Los Faroles del Sur, Cumbia Nocturna, "Accordion, brass and percussion from a family band of eleven."]
    - [Glass Orchard, Reunion Tour, "Their first shows in a decade, with strings."]
    - [Big Tuesday Brass, Second Line Revue, "Sousaphone funk that starts in the lobby and ends in the street."]
Comedy:
  halls: [theater, club]
  acts:
    - [Dara Pemberton, Reply All, "A new hour on offices, in-laws and the group chat that would not end."]
    - [Wendell Oyelaran, Some Assembly Required, "He bought a house. It is going badly."]
    - [The Understudies, Made Up on the Spot, "A whole musical, improvised from the audience's suggestions."]
    - [Mina Kowalczyk, Overqualified, "The former tax lawyer returns with slides."]
    - [Late Edition, The Week in Review, "Four comics and the day's papers, recorded in front of you."]
Theater:
  halls: [theater]
  acts:
    - [The Lighthouse Keeper's Daughter, "", "A new musical about a storm, a ledger and a long-kept secret. Two and a half hours, with an intermission."]
    - [A Murder at Pell Station, "", "Seven passengers, one snowdrift and no alibis. Please keep the ending to yourself."]
    - [Twelve Chairs for Dinner, "", "The farce in which every door is the wrong one."]
    - [Northern Line Dance Company, Tides, "Three new works for fourteen dancers, with live percussion."]
    - [Letters from the Orchard, "", "Two sisters and forty years of mail. Ninety minutes, without an intermission."]
Classical:
  halls: [hall]
  acts:
    - [Riverbend Symphony, Spring Festival Overtures, "The season's brightest program, with a talk an hour before."]
    - [Aldous String Quartet, The Late Quartets, "The cycle ends with the two that players fear most."]
    - [Ilse Maranta, Piano Recital, "Nocturnes and études, and a sonata written for her last winter."]
    - [Civic Opera, The Clockmaker's Wedding, "A comic opera in two acts, sung in English."]
    - [Baroque Collective, Concertos by Candlelight, "Gut strings, a harpsichord and four hundred candles."]
Family:
  halls: [arena, theater]
  acts:
    - [Circus Minimus, Up and Away, "Acrobats, clowns and a very small cannon. For ages four and up."]
    - [Professor Fizz, Science That Goes Bang, "Seventy minutes of experiments that you should not try at home."]
    - [The Snow Fox, "", "Life-size puppets tell a winter tale. Booster seats are free at the door."]
Talks:
  halls: [hall, theater]
  acts:
    - [Anouk Ferreira, Life in the Deep, "The submersible pilot shows what lives six miles down, and takes questions."]
    - [True Stories Night, Second Chances, "Five local people, ten minutes each, and no notes."]
