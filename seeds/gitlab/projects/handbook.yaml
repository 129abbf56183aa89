path: northlight/handbook
name: Handbook
description: How we work at Northlight, in the open.
visibility: public
years: 6
stars: 9
topics: [documentation]
members: {ebergstrom: maintainer, jwhitlock: maintainer, mokafor: developer, hsato: developer, kwame: developer}
readme: Anyone may propose a change. Pages are plain Markdown under `pages/`.
history:
  Describe the first week:
    pages/onboarding.md: "# Your first week\n\n- Monday: collect your laptop and meet your buddy.\n- Wednesday: ride along with a courier.\n- Friday: ship a small change.\n"
  Write down the expenses policy:
    pages/expenses.md: "# Expenses\n\nHand in receipts within 30 days.\n\n| Item | Limit |\n|---|---|\n| Meals when travelling | 35 a day |\n| Books and courses | 500 a year |\n"
  Explain code review:
    pages/code-review.md: "# Code review\n\nAnswer within one working day. Say which comments block the merge.\n"
  Raise the learning budget:
    pages/expenses.md: [500 a year, 800 a year]
series:
  file: pages/glossary.md
  head: "# Glossary\n"
  line: "- **{0}**: {1}"
  commit: Explain "{0}" in the glossary
  issue: What does "{0}" mean?
  report: I keep hearing "{0}" in meetings and cannot find it in the handbook.
  answer: It is {1}. That belongs in the glossary.
  labels: [question, documentation]
  rows: [[round, one courier's trip from the hub and back], [slot, the hour in which a delivery is promised], [hub, a warehouse where orders are packed], [short, an ordered item that we could not supply], [tote, the reusable box that an order travels in], [cut-off, the last moment to change an order], [glut, a surplus that a farm sells cheaply], [cold chain, keeping chilled goods cold all the way], [buddy, the colleague who looks after a newcomer], [wave, a batch of orders packed together]]
issues: |
  # Add a page about parental leave | open | documentation, help wanted
  The policy exists only as an old email.
  > I have the current wording and will ask whether it can be public.
  # Meal limit is too low for capital cities | open | question
  35 a day did not cover the last conference.
  # Onboarding mentions the old office | closed | documentation
  A new colleague went to the wrong building.
  > Sorry! Corrected.
  # Describe how on-call is paid | open | documentation
  Candidates ask about it in most interviews.
proposals:
  - branch: meal-limit
    edit: {pages/expenses.md: [35 a day, 45 a day]}
    review: mine
    talk: |
      # Raise the meal limit to 45 | open | documentation
      It has not changed since the page was written.
