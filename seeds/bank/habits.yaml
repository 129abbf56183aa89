# A habit is a merchant, a category, the least and the most in dollars, and how many times in three months.
debit:
  - [Fernway Market, Groceries, 24, 138, 8]
  - [Oxcart Fuel, Transport, 31, 58, 4]
  - [Bellwort Pharmacy, Health, 9, 46, 2]
  - [Cash machine, Cash, 60, 60, 2]
personal card:
  - [Kettle & Crumb, Dining, 5, 17, 6]
  - [Trattoria Vesper, Dining, 38, 96, 3]
  - [Loam Garden Center, Home, 14, 88, 2]
  - [Regal Owl Cinema, Entertainment, 15, 42, 2]
  - [Dogear Books, Shopping, 11, 54, 3]
company card:
  - [Swiftpost, Postage, 9, 64, 4]
  - [Saltbox Deli, Meals, 28, 140, 3]
  - [Civic Center Parking, Travel, 8, 26, 2]

# A subscription is a merchant, a category, its cents, and its day of the month.
subscriptions:
  personal card:
    - [Reelhouse Streaming, Entertainment, 1399, 6]
    - [Ironbark Gym, Health, 4200, 17]
  company card:
    - [Nimbus Drive, Software, 14400, 3]
    - [Tallybook Accounting, Software, 8900, 21]

# A weekend abroad: the merchant, the category, the town, the country, and the least and the most in euros.
abroad:
  - [Pensão do Miradouro, Travel, Porto, Portugal, 160, 240]
  - [Tasca da Ponte, Dining, Porto, Portugal, 24, 61]

securities:
  WLDX: [Meridale World Index Fund, 96]
  BNDQ: [Quarry Bond Fund, 48]
  HLIO: [Helio Grid Systems, 63]
  KRLN: [Kirlane Foods, 41]
  OSTR: [Ostrand Shipping, 27]
  PVMD: [Pavane Medical, 118]
  TSSL: [Tessel Semiconductor, 152]
  VRDW: [Verdow Water Works, 35]

# For each trade: how its smaller customers' money arrives, what else goes on the company's card, and who is paid by
# check, for what.
trades:
  architecture:
    receipts: Client fees, lockbox
    card:
      - [Basswood Model Supply, Materials, 34, 210, 3]
      - [County Permit Office, Fees, 85, 420, 2]
    checks:
      - [Plumb & Level Model Makers, Site model]
      - [Marguerite Osei, Perspective drawings]
      - [Borehole Soil Testing, Soil report]
      - [Institute of Builders, Annual dues]
      - [Lumen Acoustic Studies, Noise survey]
  coffee:
    receipts: Web shop and café takings
    card:
      - [Tamper Barista Supply, Materials, 28, 190, 3]
      - [Blue Flame Propane, Utilities, 90, 310, 2]
    checks:
      - [Trueweight Scale Service, Scale calibration]
      - [Riverside Farmers Market, Stall for the season]
      - [Marguerite Osei, Label artwork]
      - [Flue & Stack Cleaning, Roaster chimney]
      - [Roasters Guild, Annual dues]
  freight:
    receipts: Freight bills, lockbox
    card:
      - [Turnpike Toll Authority, Travel, 60, 340, 3]
      - [Axle Stop Truck Wash, Maintenance, 45, 130, 2]
    checks:
      - [Hookline Towing, Recovery of unit 14]
      - [Coldchain Reefer Repair, Compressor]
      - [Trueweight Scale Service, Yard scale]
      - [Crossway Driver Medicals, Three physicals]
      - [State Haulers Association, Annual dues]
  publishing:
    receipts: Bookshop remittances, lockbox
    card:
      - [Lanternslide Picture Library, Rights, 45, 380, 3]
      - [Ampersand Type Foundry, Software, 60, 240, 2]
    checks:
      - [Marguerite Osei, Cover illustration]
      - [Fieldfare Cartography, Four maps]
      - [Regional Book Fair, Table for two days]
      - [Skillet Test Kitchen, Recipe testing]
      - [Small Press Alliance, Annual dues]
  solar:
    receipts: Homeowner installments
    card:
      - [Conduit Corner Electrical, Materials, 38, 290, 3]
      - [County Permit Office, Fees, 120, 460, 2]
    checks:
      - [Slate & Shingle Roofing, Flashing repair]
      - [Highline Tree Care, Shade clearing]
      - [Deepcut Trenching, Cable trench]
      - [Harness Safety Training, Roof course]
      - [Solar Installers League, Annual dues]
  veterinary:
    receipts: Front desk card takings
    card:
      - [Hayloft Feed & Bedding, Materials, 32, 180, 3]
      - [Cleanfold Laundry, Maintenance, 70, 160, 2]
    checks:
      - [Dr. Marguerite Osei, Weekend relief]
      - [Quiet Meadow Cremations, Monthly account]
      - [Anvil Lane Farriery, Two horses]
      - [Steamtight Autoclave Repair, Door seal]
      - [Veterinary Practice Society, Annual dues]
