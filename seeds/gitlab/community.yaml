# The first person is signed in, and owns the default mailbox. Several names are meant to be confused with one another.
people:
  - [mokafor, Mira Okafor, Bristol, Operations manager, Larkfield Studio]
  - [m.okafor, Marcus Okafor, Leeds, Support engineer, Northlight]
  - [priya.raman, Priya Raman, Chennai, Engineering manager, Northlight]
  - [praman, Pranav Raman, Pune, Data engineer, Northlight]
  - [tlindqvist, Tobias Lindqvist, Malmö, Staff engineer, Northlight]
  - [dchen, Daniel Chen, Vancouver, Backend engineer, Northlight]
  - [dani-chen, Danielle Chen, Toronto, Product designer, Northlight]
  - [sofia.marquez, Sofía Márquez, Valencia, Frontend engineer, Northlight]
  - [kwame, Kwame Boateng, Accra, Site reliability engineer, Northlight]
  - [hsato, Hana Sato, Sapporo, Android engineer, Northlight]
  - [lnovak, Luka Novak, Ljubljana, Security engineer, Northlight]
  - [lenanovak, Lena Novak, Graz, Quality engineer, Northlight]
  - [amira-h, Amira Haddad, Amman, Product manager, Northlight]
  - [oisin, Oisín Breathnach, Galway, Platform engineer, Northlight]
  - [ytanaka, Yuto Tanaka, Osaka, Frontend engineer, Northlight]
  - [grace_w, Grace Wanjiru, Nairobi, Analytics engineer, Northlight]
  - [ebergstrom, Elin Bergström, Umeå, Head of people, Northlight]
  - [rcosta, Rafael Costa, Porto, Mobile engineer, Northlight]
  - [noor.aziz, Noor Aziz, Kuala Lumpur, Backend engineer, Northlight]
  - [jwhitlock, June Whitlock, Portland, Technical writer, Northlight]
  - [ingrid, Ingrid Halvorsen, Tromsø, Oceanographer, Open Atlas]
  - [mateo-r, Mateo Rojas, Valparaíso, Research programmer, Open Atlas]
  - [fennwick, Alba Fennwick, Falmouth, Cartographer, Open Atlas]
  - [tane.p, Tāne Parata, Wellington, Hydrographer, Open Atlas]
  - [zofia-k, Zofia Kowalczyk, Gdańsk, Systems programmer, Open Atlas]
  - [sam-rivers, Sam Rivers, Austin, Accessibility specialist, A11y Guild]
  - [samrivera, Sam Rivera, San Juan, Web developer, Freelance]
  - [bettina, Bettina Vogel, Leipzig, Accessibility auditor, A11y Guild]
  - [idris.m, Idris Mahlangu, Durban, Screen reader tester, A11y Guild]
  - [chloe-d, Chloé Dubreuil, Nantes, Interface designer, A11y Guild]
  - [vikram-s, Vikram Sethi, Delhi, Tools engineer, Quillstone]
  - [pixelmoth, Wren Ashby, Glasgow, Game developer, Freelance]
  - [anika.b, Anika Bose, Kolkata, Student, Riverbend University]
  - [gustavo, Gustavo Pires, Recife, Systems administrator, Quillstone]
  - [minjun, Min-jun Seo, Busan, Backend engineer, Larkspur Freight]
  - [thandi, Thandi Moyo, Bulawayo, Data journalist, The Weekly Ledger]
  - [ottoline, Ottoline Marsh, Norwich, Librarian, Riverbend University]
  - [emre.k, Emre Kaya, İzmir, Embedded engineer, Larkspur Freight]
  - [jonas_w, Jonas Weber, Basel, Consultant, Freelance]
  - [jweber, Johanna Weber, Bremen, Harbour pilot, Freelance]

bios:
  - Small commits, short functions, long walks.
  - I read the release notes so that you need not.
  - Mostly here for the bug reports.
  - Happy to pair on anything with a failing test.
  - Deleting code is my favourite kind of contribution.
  - Slow to answer on Fridays.
  - ""
  - ""
statuses:
  - [palm_tree, Away until next Monday]
  - [rocket, Heads down on the release]
  - [eyes, Reviewing all day]
  - [fire, On call this week]

# The signed-in user's roles are written out, here and in each project, because tasks depend on them.
groups:
  - {path: northlight, name: Northlight, visibility: public, description: Groceries from nearby farms delivered by bike., members: {priya.raman: owner, tlindqvist: maintainer, amira-h: reporter, m.okafor: reporter, lenanovak: reporter}}
  - {path: northlight/platform, name: Platform, visibility: internal, description: "Billing, sign-in and the services behind the shop.", members: {dchen: maintainer, noor.aziz: developer, oisin: developer, lnovak: developer}}
  - {path: northlight/platform/infra, name: Infrastructure, visibility: private, description: Everything that can wake someone at night., members: {kwame: owner}}
  - {path: northlight/web, name: Web, visibility: public, description: The shop and its design system., members: {mokafor: maintainer, sofia.marquez: maintainer, ytanaka: developer, dani-chen: developer}}
  - {path: northlight/mobile, name: Mobile, visibility: internal, description: Apps for couriers., members: {hsato: maintainer, rcosta: developer}}
  - {path: northlight/data, name: Data, visibility: internal, description: The warehouse and its reports., members: {grace_w: maintainer, praman: developer}}
  - {path: open-atlas, name: Open Atlas, visibility: public, description: Free tools for coasts and maps., members: {ingrid: owner, mateo-r: maintainer, fennwick: developer, tane.p: developer}}
  - {path: open-atlas/tools, name: Tools, visibility: public, description: Command-line programs for map data., members: {zofia-k: maintainer}}
  - {path: a11y-guild, name: A11y Guild, visibility: public, description: Volunteers who make the web easier to use., members: {sam-rivers: owner, mokafor: owner, bettina: maintainer, idris.m: developer, chloe-d: developer}}

labels:
  bug: ["#c4302b", Something does not work as described]
  feature: ["#1f6fb5", Something new]
  question: ["#7a4fb5", Needs an answer rather than a change]
  documentation: ["#176f6b", "Guides, comments and examples"]
  good first issue: ["#1d7a3e", Small and well understood]
  help wanted: ["#8a5a00", The maintainers would welcome a hand]
  needs triage: ["#5f6570", Nobody has looked at this yet]
  dependencies: ["#34478f", Updates a library]
  🔥 urgent: ["#a8321a", Drop other work]
  ♿ accessibility: ["#0b5cad", A barrier for disabled people]
  🐢 performance: ["#4d6b1f", Too slow or too large]
  security: ["#7d1d3f", Affects who can see or do what]
  tech debt: ["#6b5544", "Works, but costs us time"]
  won't fix: ["#41454d", Considered and declined]

# What is said where the subject does not matter.
remarks:
  approval:
    - Looks good to me.
    - Read it twice and found nothing to change. Approved.
    - Thanks, this is easy to follow. Approved.
    - Checked it locally and it behaves as described.
    - Nice and small. 👍
  bump:
    - I read the {name} changelog up to {version}; nothing in it touches what we call.
    - "{name} {version} passes the whole suite here."
    - Routine update. The {name} maintainers list no breaking changes.
  asking:
    - "@{user} could you take a look at this when you have a moment?"
    - "@{user} you know this part best. What do you think?"
    - "@{user} does this overlap with what you are working on?"

licence: |
  Copyright {year} the {name} contributors

  You may use, change and share this work for any purpose, provided that this notice stays with it.
  It comes with no warranty of any kind.

# Commits that any software project might get. Each adds to its file, so they make sense in any order.
chores:
  Ignore editor swap files: {.gitignore: "*.swp\n"}
  Ignore local settings: {.gitignore: ".env.local\n"}
  Ignore coverage reports: {.gitignore: "coverage/\n"}
  Ignore log files: {.gitignore: "*.log\n"}
  Agree on line endings and indentation: {.editorconfig: "root = true\n\n[*]\nend_of_line = lf\nindent_style = space\n"}
  Treat pictures as binary: {.gitattributes: "*.png binary\n"}
  Normalise line endings on checkout: {.gitattributes: "* text=auto\n"}
  Describe how to propose a change: {docs/development.md: "## Proposing a change\n\nOpen an issue first if it will take more than a day.\n\n"}
  Write down how we word commits: {docs/development.md: "## Commit messages\n\nStart with a verb, and say why in the body.\n\n"}
  Explain who reviews what: {docs/development.md: "## Reviews\n\nOne maintainer's approval is enough. Authors do not merge their own work.\n\n"}
  Ask for a test with every fix: {docs/development.md: "## Tests\n\nA fix comes with a test that failed before it.\n\n"}
  Document how versions are numbered: {docs/releasing.md: "## Versions\n\nRaise the first number for anything that breaks a caller.\n\n"}
  Document how to withdraw a release: {docs/releasing.md: "## Withdrawing a release\n\nNever move a tag. Release a fix and mark the old notes.\n\n"}
  Say how to report a security problem: {docs/security.md: "# Security\n\nOpen a confidential issue. We answer within three working days.\n"}
