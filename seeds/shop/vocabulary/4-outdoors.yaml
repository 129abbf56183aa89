name: Sports & Outdoors
aisles:
- name: Camping & Hiking
  brands: [Ridgefern, Tarnwick, Cairnline, Outvale]
  kinds:
  - name: Tents
    drawing: tent
    title: "{Sleeps} {Seasons} Dome Tent"
    price: [60, 420]
    specs: {Sleeps: [1-Person, 2-Person, 4-Person, 6-Person], Seasons: [3-Season, 4-Season], Waterproof rating: [1500 mm, 3000 mm, 5000 mm], Poles: [Fiberglass, Aluminum]}
    pitch: Two crossing poles, taped seams and a full rain fly. Stakes and guy lines are in the bag.
    praise: [I pitched it alone in six minutes, we stayed dry through a night of storms, it goes back in its bag easily, the vents keep condensation down]
    faults: [water came in at the floor seam, the stakes bend in hard ground, the door zipper jams]
  - name: Backpacks
    drawing: backpack
    title: "{Volume} {Use} Backpack"
    price: [30, 190]
    finish: choice
    specs: {Volume: [18 L, 24 L, 32 L, 45 L], Use: [Hiking, Travel, Commuter], Laptop sleeve: [None, 14 in, 16 in], Rain cover: [Included, Not included]}
    pitch: A ventilated back panel, two bottle pockets and a sternum strap with a whistle.
    praise: [it fits under an airline seat, the hip belt takes the weight, there is a pocket for everything, my back stays dry on climbs]
    faults: [the side pockets are too tight for a bottle, a buckle snapped, the straps squeak]
  - name: Flashlights
    drawing: flashlight
    title: "{Brightness} {Power} LED Flashlight"
    price: [12, 85]
    specs: {Brightness: [300-Lumen, 600-Lumen, 1200-Lumen, 2000-Lumen], Power: [Rechargeable, AA-Powered], Beam distance: [90 m, 160 m, 280 m]}
    pitch: A machined aluminum body that survives a drop and a downpour, with four brightness levels.
    praise: [it lights the far end of the field, the low mode is right for reading, it lasted a three-day outage, I can work it with gloves on]
    faults: [it turns itself on in my pocket, the head gets too hot to hold, I must click through strobe to turn it off]
  - name: Water Bottles
    drawing: bottle
    title: "{Capacity} Insulated Steel Water Bottle"
    price: [14, 48]
    finish: choice
    specs: {Capacity: [18 oz, 24 oz, 32 oz, 40 oz], Keeps cold: [12 hours, 24 hours, 36 hours], Lid: [Loop cap, Straw lid]}
    pitch: Double walls keep drinks cold and the outside dry. The mouth is wide enough for ice.
    praise: [there is still ice the next morning, it has never leaked in my bag, it fits my cup holder, there is no metal taste]
    faults: [it dented on the first drop, the lid gasket grows mold, the paint chips]
- name: Fitness & Cycling
  brands: [Corevia, Ironlark, Velomar, Asanora]
  kinds:
  - name: Yoga Mats
    drawing: yoga-mat
    title: "{Thickness} {Material} Yoga Mat"
    price: [18, 105]
    finish: choice
    specs: {Thickness: [3 mm, 5 mm, 8 mm], Material: [Foam, Natural Rubber], Length: [68 in, 72 in, 80 in]}
    pitch: A textured top grips damp hands. It unrolls flat and comes with a carrying strap.
    praise: [I do not slip in hot classes, my knees are happy on a wood floor, the ends do not curl, it wipes clean easily]
    faults: [the rubber smell lingers, it flakes where my feet go, it stretches during lunges]
  - name: Dumbbells
    drawing: dumbbell
    title: "{Weight} {Coating} Dumbbell Pair"
    price: [16, 130]
    specs: {Weight: [5 lb, 10 lb, 20 lb, 35 lb], Coating: [Neoprene, Rubber, Urethane], Grip: [Knurled, Contoured]}
    pitch: Solid iron under a coating that spares your floor. The weight given is for each one.
    praise: [both weigh exactly what they should, the grip is secure with sweaty hands, they are quiet to put down, they have not marked my floor]
    faults: [the coating split, the handles are too thick, they arrived covered in oil]
  - name: Bike Helmets
    drawing: helmet
    title: "{Style} Bike Helmet, {Vents} Vents"
    price: [28, 160]
    finish: choice
    specs: {Style: [Commuter, Mountain, Road], Vents: ["12", "18", "22"], Rear light: [Included, Not included]}
    options: {Size: {S: 0, M: 0, L: 0}}
    pitch: A dial at the back adjusts the fit with one hand. The pads come out for washing.
    praise: [my head stays cool on climbs, the dial makes fitting easy, there is room for a ponytail, it is light enough to forget]
    faults: [the chin strap loosens, it presses on my forehead, the pads peeled off]
