name: Toys & Games
aisles:
- name: Games
  brands: [Playvane, Riddlewood, Joyforge, Tessel]
  kinds:
  - name: Game Controllers
    drawing: controller
    title: "Wireless Game Controller with {Feature}"
    price: [22, 120]
    finish: choice
    specs: {Feature: [Dual Rumble, Motion Control, Back Paddles, Magnetic Sticks], Battery life: [12 hours, 20 hours, 40 hours], Works with: [PC, PC and phones]}
    pitch: Textured grips and remappable buttons. Play over Bluetooth or with the USB-C cable.
    praise: [I notice no input lag, the D-pad is precise, it is comfortable for long sessions, my PC recognized it at once]
    faults: [the left stick drifts, the triggers feel mushy, it disconnects across the room]
  - name: Jigsaw Puzzles
    drawing: puzzle
    title: "{Pieces}-Piece Jigsaw Puzzle, {Scene}"
    price: [9, 36]
    specs: {Pieces: ["300", "500", "1000", "2000"], Scene: [Fishing Village, Night Market, Alpine Lake, Old Library], Board: [Recycled card, Linen finish]}
    pitch: Thick pieces, no two cut alike, with a full-size poster to work from.
    praise: [the pieces click together firmly, there was almost no dust in the box, it kept the family busy for a weekend, the matte finish does not glare]
    faults: [one piece was missing, pieces fit where they do not belong, the picture peels at the tabs]
- name: Toys
  brands: [Bramblekin, Tumbletot, Zoomery, Little Alder]
  kinds:
  - name: Stuffed Animals
    drawing: teddy
    title: "{Height} {Fabric} Teddy Bear"
    price: [12, 60]
    specs: {Height: [10-Inch, 16-Inch, 24-Inch], Fabric: [Plush, Organic Cotton, Corduroy], Age: [From birth, 3 years and up]}
    pitch: Embroidered eyes and double-stitched seams make a friend that can go in the washing machine.
    praise: [my daughter will not sleep without it, it came out of the wash like new, it sits up by itself, it is wonderfully soft]
    faults: [it sheds fluff, a seam opened under the arm, it is smaller than it looks]
  - name: Remote Control Cars
    drawing: toy-car
    title: "{Scale} Scale Remote Control Car, {Top speed}"
    price: [18, 140]
    specs: {Top speed: [6 mph, 12 mph, 20 mph, 30 mph], Scale: ["1:24", "1:18", "1:12"], Run time: [15 minutes, 25 minutes, 40 minutes]}
    pitch: Sprung wheels and a tough shell take the crashes. Several can race without interference.
    praise: [it has survived the stairs twice, it runs well on grass, my six-year-old learned it in minutes, the range covers the whole yard]
    faults: [the battery lasts ten minutes, the steering pulls left, a wheel came off]
