name: Electronics
aisles:
- name: Audio
  brands: [Auralux, Tonewell, Brixby, Sonvara, Halden]
  kinds:
  - name: Headphones
    drawing: headphones
    title: "{Type} Wireless Headphones, {Battery life} Battery"
    price: [29, 260]
    finish: choice
    specs: {Battery life: [20-Hour, 30-Hour, 45-Hour, 60-Hour], Type: [Over-Ear, Noise-Cancelling, Studio, Foldable], Driver: [32 mm, 40 mm, 50 mm], Weight: [190 g, 235 g, 280 g]}
    pitch: Memory-foam cushions and a padded band keep them comfortable through a long day. They pair with two devices at once.
    praise: [the bass is deep without drowning out voices, one charge lasts my whole week of commuting, they switch between my laptop and phone by themselves, the cushions stay comfortable over glasses]
    faults: [the ear cups are too small for my ears, the headband cracked near the hinge, callers say the microphone sounds muffled]
  - name: Earbuds
    drawing: earbuds
    title: "True Wireless Earbuds with Charging Case, {Playtime} Playtime"
    price: [19, 170]
    finish: choice
    specs: {Playtime: [18-Hour, 24-Hour, 32-Hour, 40-Hour], Water resistance: [IPX4, IPX5, IPX7], Bluetooth: ["5.1", "5.3", "5.4"]}
    pitch: Three sizes of silicone tip give a snug seal. Ten minutes in the case adds an hour of listening.
    praise: [they stay put through a ten-mile run, the case fits in a coin pocket, pairing took five seconds, podcasts sound clear even on the subway]
    faults: [the left bud keeps disconnecting, the touch controls fire when I adjust my hat, the case lid feels flimsy]
  - name: Speakers
    drawing: speaker
    title: "{Output} Bluetooth Bookshelf Speaker"
    price: [35, 240]
    specs: {Output: [20 W, 40 W, 60 W, 100 W], Inputs: [AUX, AUX and optical, RCA and USB-C], Woofer: [3.5 in, 4 in, 5.25 in]}
    pitch: A silk tweeter and a ported cabinet fill a living room. Link two for stereo.
    praise: [it fills the kitchen at half volume, vocals sound warm and natural, it reconnects as soon as I walk in, my turntable plugged straight in]
    faults: [there is a faint hiss when nothing is playing, it goes to sleep during quiet passages, the power cord is too short]
- name: Computers & Accessories
  brands: [Korvex, Nimbrel, Altavo, Quillon, Zentrik]
  kinds:
  - name: Laptops
    drawing: laptop
    title: "{Screen} Laptop, {Memory} RAM, {Storage} SSD"
    price: [380, 1700]
    specs: {Memory: [8 GB, 16 GB, 32 GB], Storage: [256 GB, 512 GB, 1 TB], Screen: [13.3-Inch, 14-Inch, 15.6-Inch], Battery life: [9 hours, 12 hours, 17 hours], Weight: [2.6 lb, 3.1 lb, 3.9 lb]}
    options: {Warranty: {1 year: 0, 3 years: 89}}
    pitch: An aluminum body, a backlit keyboard and USB-C charging make it easy to carry between home and work.
    praise: [it boots in under ten seconds, the keyboard is a pleasure for long essays, the battery gets me through a day of classes, the screen is readable outdoors]
    faults: [the fan whines during video calls, the trackpad rattles when tapped, the webcam is grainy indoors]
  - name: Monitors
    drawing: monitor
    title: "{Screen} {Resolution} Monitor"
    price: [110, 620]
    specs: {Screen: [22-Inch, 24-Inch, 27-Inch, 32-Inch], Resolution: [Full HD, QHD, 4K], Refresh rate: [60 Hz, 100 Hz, 165 Hz], Ports: [HDMI, HDMI and DisplayPort, HDMI and USB-C]}
    pitch: A matte IPS panel with thin bezels, on a stand that tilts and rises. Fits 100 mm VESA arms.
    praise: [text is sharp enough for a day of spreadsheets, colors were accurate out of the box, it took two minutes to mount on my arm, there is no glare from the window]
    faults: [mine has a dead pixel near the center, the stand wobbles when I type, the backlight bleeds in the corners]
  - name: Keyboards
    drawing: keyboard
    title: "{Layout} Mechanical Keyboard, {Switches} Switches"
    price: [35, 160]
    specs: {Layout: [Compact, Tenkeyless, Full-Size], Switches: [Linear, Tactile, Silent], Keycaps: [ABS, PBT], Cable length: [5 ft, 6 ft]}
    pitch: Hot-swappable switches sit on a steel plate. Every key can be remapped without installing software.
    praise: [it is quiet enough for a shared office, the keycaps show no shine yet, it is heavy enough not to slide, swapping switches took no tools]
    faults: [the space bar rattles, one key sometimes types twice, the legends are hard to read at night]
  - name: Mice
    drawing: mouse
    title: "{Sensor} Ergonomic USB Mouse"
    price: [12, 75]
    finish: choice
    specs: {Sensor: [1600 DPI, 4000 DPI, 8000 DPI, 16000 DPI], Buttons: ["3", "5", "7"], Weight: [68 g, 85 g, 102 g]}
    pitch: A sculpted shell supports the palm, and the clicks are soft enough for a library.
    praise: [my wrist stopped aching, it tracks well on a glass desk, the clicks are nearly silent, it worked on Linux without a driver]
    faults: [the scroll wheel squeaks, it is too small for large hands, the coating turned sticky]
- name: Storage & Power
  brands: [Voltara, Datumo, Kestrix, Ampwell]
  kinds:
  - name: Memory Cards
    drawing: memory-card
    title: "SDXC Memory Card, {Speed class}"
    price: [8, 95]
    specs: {Capacity: [64 GB, 128 GB, 256 GB, 512 GB, 1 TB], Speed class: [V10, V30, V60], Read speed: [100 MB/s, 170 MB/s, 250 MB/s]}
    pitch: Built for cameras and handheld consoles, and sealed against water, shock and airport scanners.
    praise: [it records 4K without dropping frames, it survived the washing machine, a day of photos copies in minutes, my camera formatted it first time]
    faults: [write speed is well below the claim, the lock tab slides by itself, it corrupted a folder of photos]
  - name: Flash Drives
    drawing: flash-drive
    title: "{Capacity} USB Flash Drive"
    price: [6, 60]
    specs: {Capacity: [32 GB, 64 GB, 128 GB, 256 GB, 512 GB], Interface: [USB 3.0, USB 3.2], Read speed: [90 MB/s, 150 MB/s, 400 MB/s]}
    pitch: A capless drive with a key-ring loop. It comes formatted as exFAT and needs no software.
    praise: [it made a bootable installer with no fuss, it has lived on my keys without a scratch, my car stereo reads it, large videos copy quickly]
    faults: [it gets hot during long copies, it blocks the neighboring port, it slows to a crawl with small files]
  - name: Power Banks
    drawing: power-bank
    title: "{Output} Portable Power Bank"
    price: [15, 90]
    specs: {Capacity: [5000 mAh, 10000 mAh, 15000 mAh, 20000 mAh, 26800 mAh], Output: [18 W, 30 W, 65 W], Ports: [1 USB-C, 1 USB-C and 1 USB-A, 2 USB-C]}
    pitch: Four lights show what is left. It is small enough for carry-on luggage and comes with a USB-C cable.
    praise: [it kept two phones alive on a weekend hike, it holds its charge for months in a drawer, it charges my tablet at full speed, airport security had no questions]
    faults: [it takes all night to recharge, it is heavier than I expected, the included cable stopped working]
- name: Cameras & Wearables
  brands: [Lumora, Optavue, Pacewell, Veyra]
  kinds:
  - name: Cameras
    drawing: camera
    title: "{Resolution} Mirrorless Camera"
    price: [420, 1500]
    specs: {Resolution: [20 MP, 24 MP, 33 MP, 45 MP], Video: [1080p, 4K at 30 fps, 4K at 60 fps], Shots per charge: ["320", "410", "560"]}
    options: {Kit: {Body only: 0, With 18-55 mm lens: 150}}
    pitch: Real dials, a tilting touch screen and eye-tracking autofocus in a body that fits a coat pocket.
    praise: [the autofocus keeps up with my dog, night shots are clean, the dials make manual mode easy, photos need hardly any editing]
    faults: [the battery drains in an afternoon, the menus are a maze, it overheats when filming]
  - name: Smartwatches
    drawing: watch
    title: "GPS Smartwatch, {Battery life} Battery"
    price: [55, 330]
    finish: choice
    specs: {Battery life: [2-Day, 5-Day, 10-Day, 14-Day], Water resistance: [3 ATM, 5 ATM, 10 ATM], Display: [LCD, AMOLED]}
    options: {Case size: {41 mm: 0, 45 mm: 20}}
    pitch: Tracks heart rate, sleep and forty sports, and shows calls and messages from your phone.
    praise: [the GPS locks on before I leave the driveway, it counts pool laps correctly, the alarm wakes me and nobody else, I can read it in full sun]
    faults: [the strap gave me a rash, it counts steps while I drive, the app loses the connection daily]
