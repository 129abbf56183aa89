name: Clothing & Shoes
aisles:
- name: Tops & Outerwear
  brands: [Northloom, Cardale, Ellery Bay, Stitchwell]
  kinds:
  - name: T-Shirts
    drawing: t-shirt
    title: "{Fit} {Fabric} T-Shirt"
    price: [11, 48]
    finish: choice
    specs: {Fabric: [Cotton, Organic Cotton, Merino], Fit: [Slim, Classic, Relaxed], Care: [Machine wash cold, Machine wash warm]}
    options: &sizes {Size: {S: 0, M: 0, L: 0, XL: 0, XXL: 2}}
    pitch: A crew neck with taped shoulders and a printed label that will not itch.
    praise: [the collar keeps its shape, it is thick enough not to show through, it gets softer with each wash, it is long enough to stay tucked in]
    faults: [it shrank a full size, the hem twisted after washing, it pills under the arms]
  - name: Hoodies
    drawing: hoodie
    title: "{Weight} {Fabric} Pullover Hoodie"
    price: [28, 95]
    finish: choice
    specs: {Weight: [Lightweight, Midweight, Heavyweight], Fabric: [Fleece, French Terry], Care: [Machine wash cold, Tumble dry low]}
    options: *sizes
    pitch: A lined hood, ribbed cuffs and a pouch pocket deep enough for a phone.
    praise: [the inside is still soft after many washes, the hood stays up in wind, the cuffs have not stretched, it is warm enough for fall mornings]
    faults: [it leaves lint on everything, the sleeves are too short, the drawstring came out in the wash]
  - name: Jackets
    drawing: jacket
    title: "{Insulation} Puffer Jacket, {Shell} Shell"
    price: [55, 260]
    finish: choice
    specs: {Insulation: [Synthetic, 600-Fill Down, 800-Fill Down], Shell: [Ripstop, Water-Repellent], Pockets: ["2", "3", "5"]}
    options: *sizes
    pitch: Warm without bulk, with a high collar. It packs into its own pocket.
    praise: [it kept me warm at ten below, it packs down to nothing, drizzle rolls right off, there is room for a sweater underneath]
    faults: [the zipper snags on the lining, the filling pokes through the seams, it is tight across the shoulders]
- name: Footwear
  brands: [Stridewell, Talus Peak, Fleetmoor, Cobbin]
  kinds:
  - name: Running Shoes
    drawing: sneaker
    title: "{Cushioning} {Terrain} Running Shoes"
    price: [45, 170]
    finish: choice
    specs: {Cushioning: [Lightweight, Cushioned, Max-Cushion], Terrain: [Road, Trail], Heel drop: [4 mm, 8 mm, 10 mm]}
    options: &shoe_sizes {Size: {"7": 0, "8": 0, "9": 0, "10": 0, "11": 0, "12": 0}}
    pitch: A breathable mesh upper on a springy foam sole, with a removable insole.
    praise: [I ran a half marathon without a blister, the toe box is roomy, they grip on wet pavement, my knees feel better on long runs]
    faults: [they run half a size small, the tread wore smooth early, the heel rubs]
  - name: Boots
    drawing: boot
    title: "{Upper} Hiking Boots, {Lining} Lining"
    price: [70, 230]
    specs: {Upper: [Canvas, Suede, Full-Grain Leather], Lining: [Mesh, Waterproof, Insulated], Weight per pair: [2.1 lb, 2.6 lb, 3.2 lb]}
    options: *shoe_sizes
    pitch: A padded collar supports the ankle, and deep lugs shed mud.
    praise: [my feet stayed dry through stream crossings, they needed no breaking in, they hold on loose gravel, the ankle support is excellent]
    faults: [the sole started to separate, the laces will not stay tied, they are too narrow]
  - name: Socks
    drawing: socks
    title: "{Fabric} Crew Socks, {Pack}"
    price: [7, 36]
    finish: pattern
    specs: {Pack: [2 Pairs, 3 Pairs, 6 Pairs], Fabric: [Cotton, Bamboo, Merino], Cushion: [Light, Medium]}
    options: {Size: {S/M: 0, L/XL: 0}}
    pitch: Knitted in the design shown, with a flat toe seam and a reinforced heel.
    praise: [they stay up all day, I cannot feel the toe seam, they dry overnight, my feet stay warm without sweating]
    faults: [a hole opened at the heel, the cuff is too tight, they shrank in the dryer]
- name: Accessories
  brands: [Pellam, Daywear Co., Solstrand, Quayside]
  kinds:
  - name: Caps
    drawing: cap
    title: "{Fabric} Baseball Cap with {Closure}"
    price: [12, 38]
    finish: choice
    specs: {Fabric: [Twill, Corduroy, Wool], Closure: [Snap Back, Brass Buckle], Panels: ["5", "6"]}
    pitch: An unstructured crown and a curved brim, with a sweatband that wicks.
    praise: [it fits my large head, the brim keeps its curve, it survived the wash, it felt broken in from day one]
    faults: [the crown sits too high, it faded in the sun, the strap slips]
  - name: Sunglasses
    drawing: sunglasses
    title: "{Lens} Sunglasses, {Frame} Frame"
    price: [16, 140]
    specs: {Lens: [UV400, Polarized, Photochromic], Frame: [Acetate, Recycled Nylon], Lens width: [50 mm, 54 mm, 58 mm]}
    pitch: Spring hinges and scratch-resistant lenses. A hard case and a cloth are included.
    praise: [they cut the glare off water, they do not slide down my nose, I forget I am wearing them, the case is sturdy]
    faults: [the lenses scratch easily, a hinge screw fell out, they pinch behind the ears]
  - name: Umbrellas
    drawing: umbrella
    title: "{Canopy} {Opening} Umbrella"
    price: [14, 55]
    finish: pattern
    specs: {Canopy: [38-Inch, 46-Inch, 54-Inch], Opening: [Auto-Open, Windproof], Ribs: ["8", "10", "16"]}
    pitch: Fiberglass ribs flex in a gust. The canopy, in the design shown, dries with a shake.
    praise: [it held up in a coastal gale, it covers two people, it opens with one hand, it is easy to spot in the stand]
    faults: [a rib snapped in moderate wind, it is hard to close, water drips through at the top]
  - name: Tote Bags
    drawing: tote
    title: "{Volume} {Fabric} Tote Bag"
    price: [12, 60]
    finish: pattern
    specs: {Volume: [12 L, 18 L, 25 L], Fabric: [Canvas, Waxed Cotton], Inner pockets: ["1", "2", "3"]}
    pitch: Printed in the design shown, with a flat bottom and straps long enough for a winter coat.
    praise: [it carries a week of groceries, my laptop fits with room to spare, it stands up by itself, the straps do not dig in]
    faults: [the strap stitching came undone, the print rubbed off, the inner pocket is too shallow]
