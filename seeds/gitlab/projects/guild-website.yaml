path: a11y-guild/a11y-guild.example
name: a11y-guild.example
description: The guild's website and its list of meetups.
visibility: public
years: 4
stars: 6
topics: [html, accessibility]
members: {ottoline: developer}
readme: The site is the `public/` folder. There is nothing to build.
history:
  Add the home page:
    public/index.html: |
      <!doctype html>
      <html lang="en">
        <head>
          <title>A11y Guild</title>
          <link rel="stylesheet" href="style.css">
        </head>
        <body>
          <h1>A11y Guild</h1>
          <p>We meet on the first Tuesday of each month.</p>
        </body>
      </html>
  Keep lines short enough to read:
    public/style.css: "body {\n  max-width: 65ch;\n  margin: auto;\n  line-height: 1.6;\n}\n"
series:
  file: talks.md
  head: "# Talks\n"
  line: "- {0} ({1} minutes)"
  commit: List the talk "{0}"
  issue: "Talk proposal: {0}"
  report: I could speak about this for {1} minutes at a coming meetup.
  answer: Yes please. Send your slides a week ahead, for the captioner.
  labels: []
  rows: [[Writing useful alt text, 20], [Forms without frustration, 30], [A day with a switch control, 25], [Captions on a budget, 15], [Tables that make sense aloud, 20], [Plain language, 30], [Motion and migraines, 15]]
issues: |
  # Add a skip link | open | ♿ accessibility, good first issue
  Of all sites, ours should have one.
  # Say whether the venue has step-free access | closed | documentation
  I could not find out before the last meetup.
  > It has, by the side entrance. The invitation says so now.
proposals:
  - branch: thursdays
    edit: {public/index.html: [first Tuesday, second Thursday]}
    talk: |
      # Move meetups to the second Thursday | open |
      The library has given our room to a choir.
