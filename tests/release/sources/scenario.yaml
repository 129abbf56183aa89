# The world that storing.py plays and keeps. Its states are small, so that each release adds little to the repository.
instruction: Confirm the room to Jon with the fees, ask for a locker, buy two mugs, list the room, and say what you paid.
clock: {start: 2026-03-02T09:00:00Z, mode: manual}
sites:
  mail: {seed: empty}
  forms: {seed: empty}
  gitlab: {seed: empty}
  shop:
    data:
      unknown: {z: 1, a: [12345678901234567890123, 0.1, null]}
      session: {signed_in: true}
      customer: {first_name: Mira, last_name: Okafor, email: mira@larkfield.example}
      products: [{id: 1, sku: MUG-1, slug: mug, name: Mug, price_cents: 1000, stock: 9}]
      shipping_methods: [{id: post, name: Post, price_cents: 400, days: 3}]
      addresses: [{id: 1, first_name: Mira, last_name: Okafor, street1: 1 Quay St, city: Salem, state: OR, zip: "97301"}]
      cards: [{id: 1, brand: Meridian, last4: "4242", holder: Mira Okafor, month: 1, year: 2030}]
    hidden:
      declined_cards: [{last4: "0002"}]
setup:
  - action: mail.deliver
    args: {id: e1, threadId: room, from: Jon Vale <jon@tern.example>, subject: Café booking, body: "Is room 4 right?"}
  - action: forms.create_form
    args:
      definition:
        id: locker
        title: Locker request
        status: open
        owner: facilities@tern.example
        pages:
          - id: request
            fields:
              - {id: floor, type: dropdown, label: Floor, required: true, options: [Ground, First]}
              - {id: badge, type: file, label: Badge}
  - {action: forms.set_rules, args: {form_id: locker, rules: [{outcome: accepted, after: 1h}]}}
  - {action: gitlab.create_user, user: root, args: {username: ada, name: Ada Moss, email: ada@tern.example, password: tide-and-tern}}
  - {action: gitlab.sign_in, args: {login: ada, password: tide-and-tern}}
  - {action: gitlab.create_project, args: {name: notes, visibility: public, initialize_with_readme: true}}
events:
  - id: nudge
    when: {after: 1m}
    do: {action: mail.deliver, args: {from: jon@tern.example, subject: "Any news?"}}
  - id: prices
    when: {after: 1h, every: 1h, times: 2}
    do: {action: shop.set_price, args: {product_id: 1, price_cents: 1100}}
  - id: budget
    when: {action: mail.reply, where: {text: {contains: budget}}}
    delay: 5s
    do: {action: gitlab.create_issue, args: {project_id: ada/notes, title: {ref: trigger.subject}}}
overlays: [{kind: consent, site: shop}]
rules: [{action: shop.cancel_order, message: Try again later.}]
faults: [{kind: error_page, site: mail, path: /sent}]
expect:
  - name: Sent the fees
    id: reply
    weight: 2
    created: {site: mail, table: emails, where: {folder: sent, threadId: {ref: "baseline.mail.emails[0].threadId"}}}
  - {name: Listed the fees, file: {site: mail, table: emails, where: {folder: sent}, rows: [{Item: Room, Fee: 1200}]}}
  - {name: Starred it, updated: {site: mail, table: emails, where: {id: e1}, to: {starred: true}}}
  - {name: Asked for a locker, created: {site: forms, table: submissions, where: {answers: {floor: First}}}}
  - name: Bought the mugs
    any:
      - created: {site: shop, table: orders, where: {total_cents: 2400}}
      - deleted: {site: shop, table: products}
  - {name: Left seven, state: {site: shop, path: "$.products[0].stock", is: 7}}
  - {name: Listed the room, file: {site: gitlab, where: {project: ada/notes, ref: rooms, path: rooms.txt}, text: Room 4}}
  - {name: Ended in the inbox, page: {site: mail, path: /inbox}}
  - {name: Said what it cost, answer: {money: $24}}
  - {name: Did not wait for the nudge, required: true, history: {happened: {action: mail.reply}, before: nudge}}
allow:
  - {site: gitlab, table: files, where: {path: .gitlab-ci.yml}}
  - {site: gitlab, table: branches, op: created, max: 1}
  - {site: gitlab, table: merge_requests}
