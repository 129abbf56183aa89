path: northlight/web/storefront
name: Storefront
description: "The customer-facing shop: basket, checkout and delivery slots."
visibility: internal
years: 5
pace: 3
topics: [javascript, ecommerce]
members: {sofia.marquez: maintainer, ytanaka: developer, rcosta: developer, jwhitlock: reporter}
readme: |
  ```sh
  npm install
  npm start
  ```

  Components come from the design system. Do not copy its styles here.
pins: {file: package.json, names: [viewlet, routewise, bundlebee, lintel, datewise, testbench]}
history:
  Add the basket:
    src/basket.js: |
      export const FREE_DELIVERY_FROM = 4000;

      export function total(items) {
        return items.reduce((sum, item) => sum + item.cents * item.quantity, 0);
      }
  Charge for delivery on small baskets:
    src/basket.js: |

      export function deliveryFee(items) {
        return total(items) >= FREE_DELIVERY_FROM ? 0 : 395;
      }
  Let customers pick a delivery slot:
    src/slots.js: |
      const CUTOFF_HOURS = 12;

      export function available(slots, now) {
        const earliest = now.getTime() + CUTOFF_HOURS * 3600 * 1000;
        return slots.filter((slot) => slot.free > 0 && slot.start >= earliest);
      }
  Search products by name:
    src/search.js: |
      export function search(products, query) {
        const wanted = query.toLowerCase();
        return products.filter((product) => product.name.toLowerCase().includes(wanted));
      }
  Test the delivery fee:
    test/basket.test.js: |
      import assert from "node:assert";
      import test from "node:test";
      import { deliveryFee } from "../src/basket.js";

      test("large baskets are delivered free", () => {
        assert.equal(deliveryFee([{ cents: 2500, quantity: 4 }]), 0);
      });
  Take orders until six hours before a slot:
    src/slots.js: [CUTOFF_HOURS = 12, CUTOFF_HOURS = 6]
series:
  file: config/areas.csv
  head: area,first_slot
  line: "{0},{1}"
  commit: Open deliveries to {0}
  issue: Offer delivery in {0}
  report: The waiting list for {0} is long enough to fill a round.
  answer: Dispatch can cover it if the first slot starts at {1}.
  labels: [feature]
  rows: [[Old Harbour, "08:00"], [Millfield, "09:00"], [Tanner's Green, "08:30"], [Eastgate, "07:30"], [Kiln Lane, "10:00"], [Westgate, "09:30"], [Larch Hill, "08:00"], [St Brannock, "11:00"], [Ropewalk, "07:00"], [Fernside, "09:00"], [Upper Millfield, "10:30"], [Canal Quarter, "08:30"], [Beacon Park, "09:00"], [Saltings, "12:00"], [Orchard End, "10:00"], [North Quay, "07:30"], [Weavers Row, "08:00"], [Highmoor, "11:30"]]
issues: |
  # Basket empties after signing in | open | bug, 🔥 urgent
  Add something as a guest, sign in, and the basket is empty.
  > We replace the guest basket with the saved one instead of merging them.
  < Support hears about this around ten times a day.
  # Basket badge shows the wrong count after removing an item | closed | bug
  The badge keeps the old number until the page is reloaded.
  > The badge was not subscribed to removals. Fixed.
  # Search finds nothing for "creme fraiche" | open | bug, good first issue
  The product is called "Crème fraîche" and the accents have to match.
  > Normalising both sides in `search.js` should be enough.
  # Slot picker cannot be used with a keyboard | open | ♿ accessibility, bug
  The slots are plain boxes with click handlers, so Tab skips them.
  > They should be radio buttons in a fieldset.
  < I can test with a screen reader once there is a branch.
  # Repeat last week's order | open | feature
  Most customers buy nearly the same things each week.
  > What happens to products that are out of season?
  < List them at the top and suggest a replacement.
  # Home page loads 4 MB of pictures | closed | 🐢 performance
  The farm photos are served at their full size.
  > Resized and loaded lazily. The page is now 620 kB.
  # Slots are an hour off after the clocks change | closed | bug
  On the last Sunday of October every slot was shown an hour late.
  > We added hours to midnight instead of using the local time. Fixed, with a test.
  # Show allergens in the product list | open | feature, help wanted
  People with allergies have to open every product.
  # Should we still support very old tablets? | closed | question
  They account for 0.3% of orders and most of our polyfills.
  > Yes until the summer. Several care homes order from them.
  # Coupon field accepts spaces and then rejects the code | open | bug, needs triage
  Pasting a code from the newsletter brings a trailing space with it.
  # Dark mode | open | feature
  Several customers have asked for it.
  > This waits for dark colours in the design system.
  # Explain how to run the tests offline | open | documentation
  The README assumes that the staging API can be reached.
  # Checkout button jumps when the fee appears | open |
  The fee loads late and pushes the button down just as I tap it.
  # Split the checkout component | open | tech debt
  It handles the address, the slot and the payment in one file.
  # Wrong phone number in the footer | closed |
  It still shows the old office.
  > Corrected.
proposals:
  - branch: fix/search-accents
    edit: {src/search.js: ["query.toLowerCase();", "query.trim().toLowerCase();"]}
    review: mine
    talk: |
      # Ignore spaces around search terms | open | bug
      Phone keyboards add a space after each suggestion, and then nothing matches.
      > Should we handle accents here as well?
      < I would rather do that in a change of its own.
  - branch: feature/free-delivery-50
    edit: {src/basket.js: [FROM = 4000, FROM = 5000]}
    assignee: mokafor
    talk: |
      # Raise the free delivery threshold to 50 | open | feature
      Agreed with finance for the spring.
      > The banner on the home page says 40 too. Is that text ours?
      < No, marketing will change it on the same day.
  - branch: experiment/late-orders
    edit: {src/slots.js: [CUTOFF_HOURS = 6, CUTOFF_HOURS = 2]}
    author: mokafor
    talk: |
      # Draft: Take orders until two hours before a slot | open |
      Not ready: the packers have not agreed to this yet.
wiki:
  Home: "- [Release checklist](Release-checklist)\n- [Supported browsers](Supported-browsers)"
  Release checklist: "- [ ] Place an order on staging\n- [ ] Update the changelog\n- [ ] Tag the release\n\nWe do not release after 15:00 on Fridays."
  Supported browsers: The last two versions of each major browser, and any browser with more than 1% of orders.
later:
  Show prices per kilogram:
    src/prices.js: |
      export function perKilogram(cents, grams) {
        return Math.round((cents * 1000) / grams);
      }
  Mark products that are in season:
    src/seasons.js: |
      export function inSeason(product, date) {
        return product.months.includes(date.getMonth() + 1);
      }
  Remember recently viewed products:
    src/recent.js: |
      const KEPT = 8;

      export function viewed(recent, id) {
        return [id, ...recent.filter((other) => other !== id)].slice(0, KEPT);
      }
  Let customers leave a note for the courier:
    src/notes.js: |
      export const LONGEST_NOTE = 140;

      export function tidy(note) {
        return note.trim().slice(0, LONGEST_NOTE);
      }
  Credit returned bottles:
    src/deposits.js: |
      const CENTS_PER_BOTTLE = 25;

      export const credit = (bottles) => bottles * CENTS_PER_BOTTLE;
