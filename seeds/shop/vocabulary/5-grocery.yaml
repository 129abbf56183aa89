name: Grocery
aisles:
- name: Beverages
  brands: [Morrow Hill, Daybreak Mill, Kettlebrook, Altura Sol]
  kinds:
  - name: Coffee
    drawing: coffee
    title: "{Origin} {Roast} Coffee, {Net weight}"
    price: [8, 42]
    specs: {Net weight: [10 oz, 12 oz, 16 oz, 32 oz], Origin: [Colombia, Ethiopia, Sumatra, Guatemala], Roast: [Light Roast, Medium Roast, Dark Roast]}
    options: {Grind: {Whole bean: 0, Filter: 0, Espresso: 0}}
    pitch: Arabica beans, roasted weekly and packed in a resealable bag with a valve.
    praise: [it was roasted nine days before it arrived, it tastes of cocoa with no bitterness, it makes a smooth cold brew, it pulls a thick crema]
    faults: [it tastes burnt, the bag does not reseal, the beans were stale]
  - name: Tea
    drawing: tea
    title: "{Blend} Tea, {Count}"
    price: [4, 22]
    specs: {Count: [20 Bags, 40 Bags, 80 Bags, 100 Bags], Blend: [Breakfast, Jasmine, Peppermint, Masala Chai], Packaging: [Individually wrapped, Loose in the box]}
    pitch: Whole leaves in compostable bags without staples. Steep for four minutes.
    praise: [one bag makes two good cups, it never turns bitter, the aroma fills the kitchen, it is lovely iced]
    faults: [the bags split in the cup, it brews too weak, the box arrived crushed]
- name: Pantry
  brands: [Villa Orsa, Meadowkeep, Tamberlin, Goodacre]
  kinds:
  - name: Olive Oil
    drawing: oil
    title: "{Olive} Extra Virgin Olive Oil, {Volume}"
    price: [8, 38]
    specs: {Volume: [250 ml, 500 ml, 750 ml, 1000 ml], Olive: [Arbequina, Koroneiki, Picual], Harvest: [October 2025, November 2025]}
    pitch: Cold-pressed within hours of picking and bottled in dark glass with a pouring spout.
    praise: [it has a peppery finish, it is wonderful on plain bread, the harvest date is on the label, the spout does not drip]
    faults: [the cap leaked in transit, it is too bitter for dressing, it tasted flat]
  - name: Honey
    drawing: honey
    title: "Raw {Blossom} Honey, {Net weight}"
    price: [6, 30]
    specs: {Net weight: [8 oz, 12 oz, 16 oz, 32 oz], Blossom: [Wildflower, Clover, Buckwheat, Acacia], Jar: [Glass, Recycled plastic]}
    pitch: Strained but never heated. If it sets, stand the jar in warm water. Not for children under one.
    praise: [you can taste the flowers, it is thick enough to stay on toast, it dissolves quickly in tea, the jar takes a whole spoon]
    faults: [it arrived already crystallized, the jar was sticky outside, the lid is very hard to open]
  - name: Chocolate
    drawing: chocolate
    title: "{Cocoa} Dark Chocolate with {Flavor}, {Pack}"
    price: [4, 34]
    specs: {Pack: [1 Bar, 3 Bars, 6 Bars, 10 Bars], Cocoa: [60%, 70%, 85%], Flavor: [Sea Salt, Almonds, Cocoa Nibs], Bar weight: [2.8 oz, 3.5 oz]}
    pitch: Made from the bean with cane sugar and cocoa butter. May contain nuts and milk.
    praise: [it has a clean snap, one square is enough after dinner, it is not too sweet, it melts smoothly for baking]
    faults: [it arrived melted, the texture is chalky, it came broken into crumbs]
