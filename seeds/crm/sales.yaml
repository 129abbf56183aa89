first_names: >
  Agnes Alistair Annika Basil Bettina Calvin Cora Dashiell Dina Edwin Elodie Fabian Flora Gareth Gwen Hamid Hazel Ignacio
  Imogen Jasper Joanne Kenji Kirsten Lars Lucinda Malik Marguerite Nestor Noemi Orla Oswald Paloma Percy Quentin Renata
  Rufus Sabine Silas Tamsin Thaddeus Ulla Vikram Vivian Wendell Winnie Xavier Yara Yosef Zelda Zoran
last_names: >
  Ainsworth Almeida Appleby Arkwright Baptiste Barlowe Bergström Birkett Bostwick Calloway Carmody Chatterton Cordero
  Cranston Dalgleish Danforth DeLuca Dunmore Eastwick Eberhardt Ellingham Escobedo Fairweather Farquhar Fenwick Fujimoto
  Gallardo Garrity Goldsworthy Greenhalgh Haldane Hargreave Hathaway Hollister Ibarra Ingleby Iwasaki Jardine Jellicoe
  Jorgensen Kavanagh Kettering Kimura Kowalczyk Lacombe Langdale Lindgren Loxley Maddox Marchetti McAllister Merriweather
  Montoya Nakagawa Nettleton Nygaard Oakes O'Rourke Ostrowski Padgett Pemberton Prescott Quigley Quintero Radcliffe
  Ramaswamy Redfern Rutledge Salcedo Sandoval Sheridan Stanhope Szabo Talbot Thackeray Tremblay Truesdale Underhill Urbina
  Valdivia Vanterpool Villanueva Wainwright Westbrook Whitlock Winslow Yamada Yardley Zamora Zielinski Abernathy Blakemore
  Coltrane Devereux Everhart Fitzwilliam Granger Holloway Kincaid Lockhart Mortimer Northcott Pellegrino Rosenthal
  Stroud Tennant Vickery Woodhouse Ackroyd Brightwell Cavendish Dewhurst Easterbrook Foxworth
# A customer's name is one of each of these, and then a sector's ending.
beginnings: Ash Birch Cold Dun Elm Fair Glen Hart Ivy King Lin Mill North Oak Pen Red Stan Thorn West Yar
endings: field ford wood bridge more

tasks: [Send the revised quote, Call back about timing, Ask who signs the order, Send two references,
        Check that the proposal arrived, Book a follow-up call, Confirm the budget, Send our insurance certificate]
events: [Site visit, Introductory call, Proposal walk-through, Quarterly review]
# What is said on a deal, by its stage.
notes:
  Qualification: They have a budget, but it is not released until their board meets.
  Needs Analysis: Good meeting. They care more about dates than about price.
  Proposal: The proposal went out today. They are also talking to one other firm.
  Negotiation: They want 45 days to pay. I have said 30, and that we can talk about the deposit.
  Closed Lost: Lost on price. They asked us to try again next year.
talk:
  - ["sales: Please bring your close dates up to date before Friday. Half the forecast is in the past again.",
     "accounts: Mine are done."]
  - ["marketing: The new inquiry form is live. Its leads arrive with the source Website, and are mine until somebody takes them."]
  - ["finance: When you win a deal, please put the customer's order number in its description. It saves me a call.",
     "head: Will do.", "finance: Thank you!"]
  - ["me: If you find the same person twice, merge them and don't just delete one. Deleting loses the calls that were logged."]
  - ["boss: Thank you all for a strong finish to the year. We kept every one of our ten largest customers.",
     "sales: And two of them have grown."]
terms:
  - Quotes hold for 30 days from the day on which they are sent.
  - Invoices are due 30 days after they are issued.
  - New customers pay a deposit of 20% with their first order.
  - Either side may end a running agreement with 60 days' notice.

trades:
  architecture:
    customers: {city: Government, clinic: Healthcare, builder: Construction, theater: Nonprofit}
    sectors:
      - [Homes, Construction, [Development Manager, Land Director, Project Manager]]
      - [Medical Group, Healthcare, [Facilities Director, Practice Manager, Chief Operating Officer]]
      - [Academy, Education, [Business Manager, Head of Campus, Trustee]]
      - [Estates, Real Estate, [Asset Manager, Managing Partner, Leasing Director]]
    offerings: [[Feasibility study, 9000, 28000], [Concept design, 24000, 70000], [Permit drawings, 30000, 90000],
                [Accessibility audit, 4000, 12000], [Site supervision, 18000, 56000], [Interior refit, 15000, 48000]]
    campaigns: [Timber Buildings Expo, Open studio evening]
    inquiries: [Has a site under option and wants to know what would fit on it., Saw the branch library and asked who designed it.,
                Needs an elevator added to a listed building., Is planning a second location for next year.]
    steps: [Walk the site with them, Send the fee proposal, Wait for the zoning letter, Present to their board]
    troubles:
      Door schedule disagrees with the plans: The contractor has found four doors on the second floor that are not in the schedule.
      Permit office wants a fire strategy: The reviewer will not go on until there is a stamped egress drawing.
      Roof light leaks at the curb: Water came in during last week's storm. They ask whether it is the detail or the workmanship.
      Billed for a meeting that was canceled: They dispute three hours on the last invoice.
      Cannot open the model: Their engineer needs it in an older format.
      Brick sample is the wrong color: The panel on site is much redder than the one that they approved.
    talk:
      - ["head: We can't start any new concept work before May. Please don't promise April.", "sales: Understood. Studies are still fine?", "head: Studies are fine."]
      - ["accounts: Clients keep asking for the carbon figures from the library. Can we make a one-page sheet of them?"]
  coffee:
    customers: {hotel: Hospitality, grocer: Retail, cafe: Food and Drink, college: Education}
    sectors:
      - [Café, Food and Drink, [Owner, Head Barista, General Manager]]
      - [Hotel, Hospitality, [Food and Beverage Manager, Purchasing Manager, Executive Chef]]
      - [Market, Retail, [Category Buyer, Store Manager, Owner]]
      - [Software, Technology, [Office Manager, Workplace Lead, Finance Director]]
    offerings: [[Espresso supply, 9000, 32000], [Filter coffee supply, 5000, 18000], [Own-label bags, 12000, 44000],
                [Barista training, 1500, 4500], [Grinder lease, 2400, 7200], [Cold brew kegs, 4000, 14000]]
    campaigns: [Regional Coffee Fair, Public cupping]
    inquiries: [Is unhappy with how fresh their present roaster's beans are., Opens a second counter in the summer.,
                Wants a decaf that is worth drinking., Asked for samples and the wholesale list.]
    steps: [Send three samples, Hold a tasting on site, Quote for weekly delivery, Check their water]
    troubles:
      Bags arrived with split seals: Six of twenty bags were open at the top. They have sent photographs.
      Espresso runs fast since the new lot: Their baristas have gone as fine as the grinder allows.
      Delivery came after opening time: It is the second Monday running, and they ran out before nine.
      Charged for whole bean and sent ground: They have kept it, and want the difference credited.
      Roast date is missing from labels: Their shop cannot shelve the bags without it.
      Grinder is making a scraping noise: It is on lease from us, and is eight months old.
    talk:
      - ["head: The Huila is nearly gone. Please quote the house blend for anything that starts after April.", "accounts: Noted. Two of mine will ask why."]
      - ["supervisor: The van is full on Mondays. New customers get Wednesday or Thursday."]
  freight:
    customers: {dairy: Food and Drink, hardware: Retail, brewery: Food and Drink, mill: Manufacturing}
    sectors:
      - [Foods, Food and Drink, [Logistics Manager, Supply Planner, Plant Manager]]
      - [Plastics, Manufacturing, [Shipping Lead, Operations Director, Buyer]]
      - [Furniture, Retail, [Distribution Manager, Owner, Inventory Controller]]
      - [Growers, Agriculture, [Packhouse Manager, Sales Manager, Owner]]
    offerings: [[Chilled route, 40000, 120000], [Pallet storage, 12000, 48000], [Store deliveries, 30000, 96000],
                [Peak season cover, 8000, 26000], [Port shuttle, 22000, 64000], [Returns handling, 5000, 16000]]
    campaigns: [Supply Chain Expo, Depot open day]
    inquiries: [Ships about forty pallets a week and has outgrown their own truck., Needs chilled storage from June.,
                Their carrier has dropped the northern route., Wants one price for storage and delivery.]
    steps: [Get last year's volumes, Price the lanes, Show them the depot, Run a trial week]
    troubles:
      Two pallets arrived crushed: The receiver signed for them as damaged. They are claiming the cost of the goods.
      No proof of delivery: Their customer says that the load never came, and will not pay.
      Trailer ran warm overnight: The log shows 46°F for two hours. They want it in writing.
      Waiting time billed in error: They say that the driver was early, and that the dock was free at the booked time.
      Missed the delivery window: The store turned the truck away, and it has to go again.
      Stock count is three pallets short: Our report and their books disagree since January.
    talk:
      - ["supervisor: The chilled bay is 94% full. Ask me before you quote any more cold storage.", "sales: When does the extension open?", "supervisor: June, if the doors arrive."]
      - ["finance: The fuel surcharge is 11.5% from this month. Older quotes say 10%."]
  publishing:
    customers: {bookshop: Retail, district: Education, library: Government, museum: Nonprofit}
    sectors:
      - [Books, Retail, [Head Buyer, Owner, Events Manager]]
      - [Schools, Education, [Curriculum Director, Head of Science, Purchasing Officer]]
      - [Library, Government, [Collections Manager, Digital Services Lead, Director]]
      - [Gardens, Nonprofit, [Head of Retail, Education Officer, Director]]
    offerings: [[Spring list order, 3000, 14000], [Classroom sets, 12000, 52000], [E-book licenses, 4000, 18000],
                [Custom edition, 15000, 46000], [Backlist restock, 2000, 8000], [Author tour, 2500, 9000]]
    campaigns: [Regional Book Fair, Teachers' preview]
    inquiries: [Asked for reading copies of the field guides., Is replacing their science books next fall.,
                Would like an edition with their own cover., Wants to know our terms for returns.]
    steps: [Send reading copies, Agree the discount, Wait for the adoption vote, Show them the cover proofs]
    troubles:
      Pages are bound out of order: In eleven copies, a section comes twice and the next is missing.
      Cartons arrived wet: About thirty books cannot be sold. They ask whether to send them back.
      Wrong discount on the invoice: They were promised 45% and were given 40%.
      E-book will not open for borrowers: It fails in their lending app, though only on tablets.
      Teacher's guides were left out: The class sets came without them, and term begins next week.
      Books did not come for the signing: The author was there, and the stock was not.
    talk:
      - ["head: The bird guide is reprinting, and will be back in five weeks. Take orders, but give no earlier date.", "accounts: I have told the two shops that were waiting."]
      - ["marketing: The fall catalog closes on the 20th. Tell me of any custom edition that should be in it."]
  solar:
    customers: {school: Education, orchard: Agriculture, housing: Real Estate, storage: Real Estate}
    sectors:
      - [Farms, Agriculture, [Owner, Farm Manager, Bookkeeper]]
      - [Apartments, Real Estate, [Asset Manager, Property Manager, Board Chair]]
      - [Metalworks, Manufacturing, [Plant Manager, Finance Director, Maintenance Lead]]
      - [College, Education, [Facilities Director, Sustainability Officer, Business Manager]]
    offerings: [[Rooftop array, 42000, 140000], [Battery storage, 24000, 76000], [Carport canopy, 60000, 160000],
                [Maintenance plan, 2400, 9000], [Inverter upgrade, 7000, 22000], [Car chargers, 9000, 34000]]
    campaigns: [Clean Energy Expo, Open roof day]
    inquiries: [Their power bill has doubled in three years., Is replacing the roof and wants panels at the same time.,
                Needs to keep a cold store running through outages., Asked how long the tax credit will last.]
    steps: [Get twelve months of bills, Survey the roof, Apply to the utility, Send the payback figures]
    troubles:
      Output is down by a third: One string has shown nothing since the storm.
      Monitoring has been offline for a week: They changed their router, and the gateway has not come back.
      Leak under the array: There is a stain on the ceiling below the second row of mounts.
      Credits are missing from the power bill: The utility says that it has no record of the final inspection.
      Battery did not take over in an outage: It was fully charged, and the lights still went out.
      Inverter fan is loud: Tenants on that side can hear it in the afternoon.
    talk:
      - ["head: The utility now takes eleven weeks to approve a connection. Allow for that in your close dates.", "sales: It was six in the fall!"]
      - ["supervisor: Both crews are booked to the end of April. Surveys can still be fitted in on Fridays."]
  veterinary:
    customers: {shelter: Nonprofit, farm: Agriculture, insurer: Finance, stables: Agriculture}
    sectors:
      - [Dairy, Agriculture, [Herd Manager, Owner, Calf Manager]]
      - [Kennels, Hospitality, [Owner, Kennel Manager, Front Desk Lead]]
      - [Animal Rescue, Nonprofit, [Shelter Director, Foster Coordinator, Treasurer]]
      - [Riding School, Education, [Yard Manager, Head Instructor, Owner]]
    offerings: [[Health plan, 6000, 26000], [Vaccination round, 1800, 7500], [Out-of-hours cover, 4000, 15000],
                [Dental days, 2000, 6500], [Staff first aid course, 900, 2800], [Parasite testing, 1500, 5200]]
    campaigns: [County Agricultural Show, Hospital open day]
    inquiries: [Their vet retires in the summer., Wants a fixed monthly price in place of call-out fees.,
                Has taken in more animals than they can get seen., Asked whether we visit on weekends.]
    steps: [Visit and count the animals, Get their records from the last vet, Price a monthly plan, Agree the visiting days]
    troubles:
      Lab results have not come: The samples were taken nine days ago.
      Charged twice for one call-out: Two animals were seen on one visit, and each has its own fee.
      Vaccination cards have the wrong date: They need corrected ones before an inspection.
      Nobody answered the night line: They rang three times, and went to the emergency clinic.
      Repeat prescription was not ready: They drove in for it and had to come back.
      Visit was moved without notice: They had kept the animals in all morning.
    talk:
      - ["head: We can take on two more farms before calving, and no more.", "accounts: I have three asking. I'll find out who is serious."]
      - ["supervisor: The dental unit is away for repair until the 16th, so please book no dental days before then."]
