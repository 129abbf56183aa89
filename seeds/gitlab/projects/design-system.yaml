path: northlight/web/design-system
name: Design System
description: Colours, type and components shared by Northlight's products.
visibility: public
years: 4
stars: 14
topics: [css, design, accessibility]
licence: true
members: {dani-chen: maintainer, chloe-d: developer}
readme: Link `css/tokens.css` first, then the components that you need.
pins: {file: package.json, names: [stylecheck, swatchbook, bundlebee]}
history:
  Add colour and spacing tokens:
    css/tokens.css: |
      :root {
        --leaf: #2f7d46;
        --soil: #3b2f2a;
        --muted: #8a8a8a;
        --space: 8px;
        --radius: 4px;
      }
  Add buttons:
    css/button.css: |
      .button {
        min-height: 36px;
        padding: var(--space) calc(var(--space) * 2);
        border-radius: var(--radius);
        background: var(--leaf);
        color: white;
      }
  Show a focus ring on buttons:
    css/button.css: |

      .button:focus-visible {
        outline: 2px solid var(--soil);
        outline-offset: 2px;
      }
  Add cards:
    css/card.css: |
      .card {
        padding: calc(var(--space) * 2);
        border: 1px solid var(--muted);
        border-radius: var(--radius);
      }
series:
  file: icons/index.txt
  head: "# name: where it is used"
  line: "{0}: {1}"
  commit: Add the {0} icon
  issue: We need a {0} icon
  report: The design for {1} uses a placeholder.
  answer: I will draw it on the 24 pixel grid like the others.
  labels: [feature]
  rows: [[basket, the header], [bicycle, order tracking], [leaf, organic products], [snowflake, frozen goods], [clock, delivery slots], [wheat, allergen notes], [receipt, order history], [gift, vouchers], [crate, bottle returns], [map-pin, saved addresses]]
issues: |
  # Muted text fails the contrast check | open | ♿ accessibility, bug
  `--muted` on white is well below 4.5 to 1.
  > #6b6b6b passes and still looks secondary.
  # Buttons are too small to tap | open | ♿ accessibility
  Couriers miss them with gloves on. 44 pixels would be better.
  # Dark colours | open | feature, help wanted
  The storefront wants a dark mode and needs tokens for it.
  > Let us name tokens by purpose first, so that `--leaf` need not change meaning.
  # Focus ring is clipped inside cards | closed | bug
  Cards hide their overflow.
  > Removed `overflow: hidden` from cards.
  # Can I use this in my own project? | closed | question
  I run a small food co-op and like the components.
  > Yes, see the licence. Please use your own logo.
  < Thank you!
  # Add examples for every component | open | documentation, good first issue
  Cards have none.
proposals:
  - branch: a11y/muted-contrast
    edit: {css/tokens.css: ["#8a8a8a", "#6b6b6b"]}
    review: mine
    talk: |
      # Darken muted text | open | ♿ accessibility
      This brings it above 4.5 to 1 on white.
      > Card borders use this token too. Is the darker border intended?
      < Yes, they were hard to see.
  - branch: rounder-corners
    edit: {css/button.css: ["var(--radius)", 999px]}
    talk: |
      # Make buttons fully round | closed |
      It looks friendlier.
      > They would be mistaken for the filter chips. Closing.
later:
  Add text fields:
    css/field.css: ".field {\n  padding: var(--space);\n  border: 1px solid var(--soil);\n  font: inherit;\n}\n"
  Add badges:
    css/badge.css: ".badge {\n  padding: 0 var(--space);\n  border-radius: 999px;\n  font-size: 0.85em;\n}\n"
  Respect the wish for less motion:
    css/motion.css: "@media (prefers-reduced-motion: reduce) {\n  * {\n    animation: none !important;\n  }\n}\n"
