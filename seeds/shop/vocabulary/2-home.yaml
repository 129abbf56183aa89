name: Home & Kitchen
aisles:
- name: Small Appliances
  brands: [Hearthly, Brewick, Copperlin, Maisonel]
  kinds:
  - name: Kettles
    drawing: kettle
    title: "{Capacity} Electric Kettle with {Control}"
    price: [22, 110]
    finish: choice
    specs: {Capacity: [0.8 L, 1.2 L, 1.5 L, 1.7 L], Control: [Auto Shut-Off, Temperature Presets, Keep-Warm], Power: [1000 W, 1200 W, 1500 W]}
    pitch: The inside is all stainless steel, with a removable limescale filter and a base that turns full circle.
    praise: [it boils two cups in about a minute, the spout pours without a drip, the handle stays cool, there is no plastic taste]
    faults: [the lid leaks when pouring, the beep wakes the whole house, rust spots appeared on the bottom]
  - name: Toasters
    drawing: toaster
    title: "{Slots} Toaster with {Feature}"
    price: [24, 130]
    specs: {Slots: [2-Slice, 4-Slice], Feature: [Bagel Setting, Defrost Setting, Extra-Wide Slots], Shade settings: ["5", "7", "9"]}
    pitch: A high-lift lever raises small slices, and the crumb tray slides out from the front.
    praise: [both sides come out evenly done, thick sourdough fits, the crumb tray is easy to empty, frozen waffles come out crisp]
    faults: [it toasts one side more than the other, the lever does not always stay down, the sides get very hot]
  - name: Blenders
    drawing: blender
    title: "{Power} Countertop Blender, {Jar} Jar"
    price: [35, 280]
    specs: {Power: [600 W, 900 W, 1200 W, 1500 W], Jar: [48 oz, 64 oz, 72 oz], Speeds: ["3", "5", "10"]}
    pitch: Six steel blades crush ice and puree soup. The jar and lid go in the dishwasher.
    praise: [frozen fruit is smooth in thirty seconds, it makes proper nut butter, it rinses clean with a drop of soap, it fits under my cabinets]
    faults: [it is as loud as a lawn mower, the jar leaks at the base, the motor smells hot with ice]
- name: Cook & Dine
  brands: [Fernhollow, Ostler Lane, Kilnworth, Tabelle]
  kinds:
  - name: Frying Pans
    drawing: pan
    title: "{Diameter} {Surface} Frying Pan"
    price: [18, 120]
    specs: {Diameter: [8-Inch, 10-Inch, 12-Inch], Surface: [Nonstick, Ceramic, Enameled Iron], Oven safe to: [350 °F, 450 °F, 500 °F], Induction: ["Yes", "No"]}
    pitch: A thick base spreads heat to the edges, and the rolled rim pours cleanly.
    praise: [eggs slide off with no butter, it sears a steak evenly, it wipes clean in seconds, the handle is well balanced]
    faults: [the coating began to flake, the base warped on high heat, the handle works loose]
  - name: Knives
    drawing: knife
    title: "{Blade} Chef's Knife, {Steel}"
    price: [20, 150]
    specs: {Blade: [6-Inch, 8-Inch, 10-Inch], Steel: [Stainless Steel, High-Carbon Steel, Layered Steel], Edge angle: [15°, 17°, 20°]}
    pitch: Forged in one piece with a riveted handle. Wash it by hand and it will last for decades.
    praise: [it slices tomatoes paper thin, it holds its edge for months, the balance suits a pinch grip, it goes through squash easily]
    faults: [the tip chipped, it spots with rust unless dried at once, the handle is slippery when wet]
  - name: Mugs
    drawing: mug
    title: "{Capacity} {Material} Mug"
    price: [8, 28]
    finish: pattern
    specs: {Capacity: [10 oz, 12 oz, 16 oz], Material: [Stoneware, Porcelain], Dishwasher safe: ["Yes", Top rack only]}
    pitch: Glazed in the design shown, with a handle that takes three fingers.
    praise: [coffee stays warm to the last sip, the glaze is even prettier in person, it fits under my espresso machine, it came very well packed]
    faults: [the rim chipped in the sink, the handle gets hot in the microwave, tea stains the inside]
- name: Decor
  brands: [Loomhaven, Marlowe Row, Nookery, Wrenfield]
  kinds:
  - name: Throw Pillows
    drawing: pillow
    title: "{Size} {Cover} Throw Pillow"
    price: [14, 58]
    finish: pattern
    specs: {Size: [16-Inch, 18-Inch, 22-Inch], Cover: [Cotton, Linen, Velvet], Fill: [Recycled fiber, Feather]}
    pitch: The design shown is on both sides. The cover has a hidden zipper and is machine washable.
    praise: [it keeps its shape after naps, the cover washed without fading, the zipper really is invisible, it is plump enough to support my back]
    faults: [it went flat quickly, a seam opened at the corner, the fabric is scratchy]
  - name: Rugs
    drawing: rug
    title: "{Material} Area Rug, {Size}"
    price: [45, 390]
    finish: pattern
    specs: {Size: [3 x 5 ft, 5 x 7 ft, 8 x 10 ft], Material: [Wool, Cotton, Jute], Pile: [Flatweave, Low, Medium]}
    pitch: Woven in the design shown and finished with a knotted fringe. Use a pad on hard floors.
    praise: [it lay flat within a day, the robot vacuum crosses it easily, a wine spill blotted right out, it is soft under bare feet]
    faults: [it sheds constantly, the corners curl up, it smelled of chemicals for a week]
  - name: Table Lamps
    drawing: table-lamp
    title: "{Height} Ceramic Table Lamp with {Shade} Shade"
    price: [28, 140]
    specs: {Height: [15-Inch, 19-Inch, 24-Inch], Shade: [Linen, Paper, Silk], Bulb: ["E26, up to 60 W", "E12, up to 40 W"]}
    pitch: A weighted base and a pull chain suit a nightstand or a hall table. An LED bulb is included.
    praise: [the light is soft enough for bedtime, the cat cannot knock it over, it took a minute to assemble, it works with my smart bulb]
    faults: [the shade arrived dented, the pull chain sticks, it is too dim to read by]
  - name: Wall Clocks
    drawing: clock
    title: "{Diameter} {Movement} Wall Clock"
    price: [14, 70]
    specs: {Diameter: [10-Inch, 12-Inch, 16-Inch], Movement: [Silent Sweep, Quartz, Radio-Controlled], Battery: [1 AA, 2 AA]}
    pitch: A clear dial under real glass, readable across a room. It hangs from a single nail.
    praise: [I cannot hear it at night, it has not lost a minute, I can read it without glasses, it hung straight first time]
    faults: [it loses five minutes a week, the hands catch on each other, it eats batteries]
  - name: Candles
    drawing: candle
    title: "{Scent} Soy Candle, {Net weight}"
    price: [9, 38]
    specs: {Net weight: [6 oz, 9 oz, 14 oz], Scent: [Cedar & Smoke, Fig Leaf, Sea Salt, Vanilla Bean], Wick: [Cotton, Wood]}
    pitch: Poured in small batches into a jar that you can reuse. Trim the wick before each burn.
    praise: [the scent reaches the next room, it burns evenly to the edge, it leaves no soot, the jar now holds my pencils]
    faults: [it tunnels down the middle, I can barely smell it, the wick drowns in the wax]
