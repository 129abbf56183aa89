# How each office answers. For each form, the first rule that fits decides.
- id: expense-large
  form_id: expense-claim
  when: {all: [{field: total, gt: 2500}, {not: {field: purpose, contains: approved by}}]}
  outcome: needs_info
  fields: [purpose]
  after: 120
  message: Claims over $2,500 need a director's approval. Add "approved by" and the director's name to the business purpose.
- id: expense-other
  form_id: expense-claim
  when: {field: items, any_row: {all: [{field: category, equals: Other}, {field: amount, gt: 100}]}}
  outcome: rejected
  fields: [items]
  after: 120
  message: Expenses over $100 cannot be filed under Other. Choose the category that fits and send the claim again.
- {id: expense, form_id: expense-claim, outcome: accepted, after: 300, message: Approved for payment.}

- id: visa-refused-before
  form_id: visa-application
  when: {all: [{field: refused_before, equals: "Yes"}, {field: entries, equals: Multiple}]}
  outcome: rejected
  fields: [entries]
  after: 600
  message: After an earlier refusal we can only issue a single-entry visa.
- {id: visa, form_id: visa-application, outcome: accepted, after: 900, message: Your visa is granted. Bring your passport to the consulate to collect it.}

- id: insurance-away
  form_id: insurance-claim
  when: {all: [{field: at_home, equals: "No"}, {field: cover, not_equals: Premier}]}
  outcome: rejected
  after: 180
  message: Only Premier cover includes belongings away from home.
- id: insurance-evidence
  form_id: insurance-claim
  when: {all: [{field: losses.cost, gt: 500}, {field: evidence, answered: false}]}
  outcome: needs_info
  fields: [evidence]
  after: 90
  message: Please add a receipt or a quote for each item over $500.
- {id: insurance, form_id: insurance-claim, outcome: accepted, after: 300, message: "We have accepted your claim and will pay it, less your excess, within three working days."}

- {id: conference, form_id: conference, outcome: accepted, after: 30, final: false, message: Your ticket is confirmed. The invoice follows within a week.}
- {id: appointment, form_id: appointment, outcome: accepted, after: 20, final: false, message: Reception has confirmed your appointment.}

- id: grant-size
  form_id: skills-grant
  when: {all: [{field: fund, equals: Small Employer Fund}, {field: employees, gt: 25}]}
  outcome: rejected
  fields: [fund]
  after: 60
  message: The Small Employer Fund is for employers of up to 25 people.
- id: grant-share
  form_id: skills-grant
  when: {formula: requested - cost * 0.6, gt: 0}
  outcome: rejected
  fields: [requested]
  after: 60
  message: We pay at most 60% of the total cost.
- {id: grant, form_id: skills-grant, outcome: accepted, after: 120, message: Your grant is approved. Send us the provider's invoice after the course.}
