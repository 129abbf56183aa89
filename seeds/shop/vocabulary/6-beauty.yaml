name: Beauty & Health
aisles:
- name: Hair Care
  brands: [Lunessa, Verdelle, Silkmere, Orlisse]
  kinds:
  - name: Shampoo
    drawing: shampoo
    title: "{Formula} Shampoo with {Ingredient}, {Volume}"
    price: [6, 34]
    specs: {Volume: [8 fl oz, 12 fl oz, 16 fl oz, 32 fl oz], Formula: [Hydrating, Volumizing, Clarifying], Ingredient: [Argan Oil, Tea Tree, Oat Milk]}
    pitch: A sulfate-free wash that is gentle enough for every day and safe on dyed hair.
    praise: [my scalp stopped itching, a little lathers a lot, my curls are less frizzy, the scent is light and clean]
    faults: [the pump broke, it leaves my hair greasy, the perfume is overpowering]
  - name: Hair Dryers
    drawing: hair-dryer
    title: "{Power} Ionic Hair Dryer with {Attachment}"
    price: [22, 180]
    specs: {Power: [1400 W, 1600 W, 1875 W], Attachment: [Concentrator, Diffuser], Heat settings: ["2", "3", "4"], Cord: [6 ft, 9 ft]}
    pitch: A light motor, a cool-shot button and a filter that twists off for cleaning.
    praise: [it halves my drying time, it is quiet enough for early mornings, my arm does not tire, it leaves a real shine]
    faults: [the nozzle keeps falling off, I hit the buttons by accident, it trips the bathroom outlet]
- name: Personal Care
  brands: [Dentiva, Solenne, Purewick, Calmora]
  kinds:
  - name: Toothbrushes
    drawing: toothbrush
    title: "Sonic Electric Toothbrush with {Heads}"
    price: [20, 130]
    finish: choice
    specs: {Heads: [1 Brush Head, 4 Brush Heads, 8 Brush Heads], Modes: ["2", "3", "5"], Battery life: [14 days, 30 days, 60 days]}
    pitch: A two-minute timer pauses every thirty seconds, and a sensor warns when you press too hard.
    praise: [my hygienist noticed the difference, one charge lasted a long trip, the gentle mode suits sore gums, the timer keeps my kids honest]
    faults: [it stopped holding a charge, the bristles splay quickly, grime collects under the head]
  - name: Sunscreen
    drawing: sunscreen
    title: "{Protection} {Type} Sunscreen, {Volume}"
    price: [7, 32]
    specs: {Volume: [1.7 fl oz, 3 fl oz, 6 fl oz], Protection: [SPF 30, SPF 50, SPF 70], Type: [Mineral, Sport, Daily Face], Water resistance: [40 minutes, 80 minutes]}
    pitch: Broad-spectrum protection without fragrance. Apply fifteen minutes before going out.
    praise: [it sinks in without a trace, nobody burned in a week at the beach, it sits well under makeup, it does not clog my pores]
    faults: [it stings my eyes, it stained my collar, it feels greasy for hours]
