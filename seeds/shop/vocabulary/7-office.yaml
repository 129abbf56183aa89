name: Office
aisles:
- name: Stationery
  brands: [Inkmoor, Foliant, Papyra, Scrivell]
  kinds:
  - name: Notebooks
    drawing: notebook
    title: "{Size} Spiral Notebook, {Pages} Pages"
    price: [4, 24]
    finish: pattern
    specs: {Pages: ["80", "120", "200"], Size: [A5, B5, A4], Paper: [80 gsm, 100 gsm, 120 gsm]}
    pitch: A stiff cover in the design shown, acid-free paper and a pocket inside the back.
    praise: [fountain pen ink does not bleed through, it lies completely flat, pages tear out cleanly, the cover survives my backpack]
    faults: [the spiral snags on things, the cover corners fray, the paper smudges]
  - name: Pens
    drawing: pen
    title: "{Tip} Retractable Gel Pens, {Pack}"
    price: [4, 26]
    specs: {Pack: [2-Pack, 6-Pack, 12-Pack, 24-Pack], Tip: [0.38 mm, 0.5 mm, 0.7 mm], Refillable: ["Yes", "No"]}
    options: {Ink: {Black: 0, Blue: 0}}
    pitch: Quick-drying ink, a cushioned grip and a steel clip.
    praise: [they do not smear for a left-hander, the line is crisp and even, my hand does not cramp in exams, every pen wrote at once]
    faults: [the ink skips, one leaked in my bag, they run dry very quickly]
- name: Furniture & Lighting
  brands: [Deskara, Sitwyn, Lindqvar, Workwell]
  kinds:
  - name: Office Chairs
    drawing: chair
    title: "{Upholstery} Office Chair with {Support}"
    price: [95, 640]
    finish: choice
    specs: {Upholstery: [Fabric, Mesh, Leather], Support: [Lumbar Support, Adjustable Arms, Tilt Lock], Weight limit: [250 lb, 300 lb, 400 lb]}
    options: {Casters: {For carpet: 0, For hard floors: 15}}
    pitch: Seat height, depth and recline all adjust. It assembles with the one hex key in the box.
    praise: [my back pain is gone, assembly took fifteen minutes, the seat is still firm at five o'clock, it rolls silently]
    faults: [the seat slowly sinks, it creaks when I lean back, the armrests wobble]
  - name: Desk Lamps
    drawing: desk-lamp
    title: "{Brightness} Swing-Arm LED Desk Lamp"
    price: [20, 120]
    specs: {Brightness: [400-Lumen, 650-Lumen, 900-Lumen], Dimming: [3 steps, 5 steps, Stepless], USB port: ["Yes", "No"]}
    pitch: A sprung arm holds any angle, and the flicker-free light goes from warm to daylight.
    praise: [the arm stays where I put it, my eyes are less tired at night, it remembers the last setting, the base takes little room]
    faults: [it buzzes when dimmed, it tips over at full reach, the switch is awkward to find]
