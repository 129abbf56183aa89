# Seat maps. A section is [name, x, y, rows, seats in a row, lowest price, highest price, tier].
# Seats are 24 apart, so its box follows from these.
theater:
  stage: [400, 30, 400, 70]
  numbering: fanned
  sections:
    orch_l: [Orchestra Left, 150, 170, 9, 8, 62, 94, 1]
    orch_c: [Orchestra Center, 408, 150, 10, 16, 84, 138, 0]
    orch_r: [Orchestra Right, 858, 170, 9, 8, 62, 94, 1]
    mezz_l: [Mezzanine Left, 150, 480, 5, 10, 46, 58, 2]
    mezz_c: [Mezzanine Center, 456, 480, 5, 12, 58, 78, 1]
    mezz_r: [Mezzanine Right, 810, 480, 5, 10, 46, 58, 2]
    balc_l: [Balcony Left, 210, 670, 6, 14, 24, 39, 3]
    balc_r: [Balcony Right, 654, 670, 6, 14, 24, 39, 3]
  landmarks: [[Exit, 20, 250], [Exit, 1080, 250], [Bar, 20, 520], [Restrooms, 1080, 520], [Lobby, 550, 840]]
arena:
  stage: [450, 30, 300, 80]
  numbering: left_to_right
  sections:
    floor_a: [Floor A, 384, 170, 8, 8, 110, 166, 0]
    floor_b: [Floor B, 624, 170, 8, 8, 110, 166, 0]
    floor_c: [Floor C, 384, 420, 8, 8, 78, 106, 1]
    floor_d: [Floor D, 624, 420, 8, 8, 78, 106, 1]
    s101: [Section 101, 140, 120, 6, 7, 54, 74, 2]
    s102: [Section 102, 140, 320, 6, 7, 54, 74, 2]
    s103: [Section 103, 140, 520, 6, 7, 54, 74, 2]
    s104: [Section 104, 330, 690, 5, 10, 38, 54, 3]
    s105: [Section 105, 630, 690, 5, 10, 38, 54, 3]
    s106: [Section 106, 892, 520, 6, 7, 54, 74, 2]
    s107: [Section 107, 892, 320, 6, 7, 54, 74, 2]
    s108: [Section 108, 892, 120, 6, 7, 54, 74, 2]
  landmarks: [[Gate A, 14, 172], [Food court, 14, 572], [Gate B, 400, 840], [Restrooms, 1086, 572], [Gate C, 1086, 172]]
hall:
  stage: [380, 30, 440, 80]
  numbering: fanned
  flare: 56
  sections:
    stalls: [Stalls, 384, 170, 9, 16, 68, 116, 0]
    terr_l: [West Terrace, 110, 220, 7, 6, 48, 66, 1]
    terr_r: [East Terrace, 890, 220, 7, 6, 48, 66, 1]
    circle: [Grand Circle, 336, 470, 5, 20, 44, 64, 2]
    gallery: [Gallery, 288, 670, 5, 24, 22, 38, 3]
  landmarks: [[Coat check, 120, 520], [Café, 980, 520], [Foyer, 550, 830]]
club:
  stage: [450, 80, 300, 80]
  numbering: right_to_left
  sections:
    front: [Front Room, 432, 230, 6, 14, 38, 53, 0]
    side_l: [Left Booths, 200, 250, 8, 6, 30, 44, 1]
    side_r: [Right Booths, 856, 250, 8, 6, 30, 44, 1]
    back: [Back Room, 408, 460, 5, 16, 24, 32, 2]
    loft: [Loft, 360, 660, 3, 20, 18, 22, 3]
  landmarks: [[Bar, 220, 560], [Restrooms, 880, 560], [Entrance, 550, 790]]
