path: mokafor/cron-explain
name: cron-explain
description: Turns cron expressions into plain sentences.
visibility: public
years: 5
pace: 2
stars: 21
topics: [javascript, cli]
licence: true
forks: [gustavo]
members: {gustavo: developer, minjun: reporter}
readme: "```console\n$ cron-explain '30 4 * * 1'\nAt 04:30 on Monday\n```"
pins: {file: package.json, names: [argwise, testbench, lintel]}
history:
  Split an expression into fields:
    src/parse.js: |
      export function parse(expression) {
        const fields = expression.split(" ");
        if (fields.length !== 5) throw new Error("Expected five fields");
        const [minute, hour, day, month, weekday] = fields;
        return { minute, hour, day, month, weekday };
      }
  Describe times and weekdays:
    src/explain.js: |
      const DAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

      export function explain({ minute, hour, weekday }) {
        const time = `At ${hour.padStart(2, "0")}:${minute.padStart(2, "0")}`;
        return weekday === "*" ? time : `${time} on ${DAYS[weekday]}`;
      }
series:
  file: src/shortcuts.txt
  head: "# shortcut  expression"
  line: "{0}  {1}"
  commit: Understand the {0} shortcut
  issue: The {0} shortcut is rejected
  report: My crontab uses `@{0}` and I get "Expected five fields".
  answer: It stands for `{1}`, so a lookup before parsing will do.
  labels: [bug]
  rows: [[hourly, 0 * * * *], [daily, 0 0 * * *], [weekly, 0 0 * * 0], [monthly, 0 0 1 * *], [yearly, 0 0 1 1 *], [midnight, 0 0 * * *]]
issues: |
  # Weekday 7 is explained as "undefined" | open | bug, good first issue
  Both 0 and 7 mean Sunday.
  # Tabs between fields are rejected | open | bug
  My crontab is aligned with tabs.
  > Splitting on any white space is the fix.
  # Show the next five run times | open | feature, help wanted
  A sentence is good, but dates would convince me.
  > Which time zone would you expect?
  < The machine's, with a flag to change it.
  # Support a seconds field | closed | won't fix
  Some schedulers have six fields.
  > They disagree about where the sixth goes, so I would only be guessing.
  # Twelve-hour clock | open | feature, needs triage
  "At 4:30 pm" reads better to my team.
proposals:
  - branch: split-on-whitespace
    edit: {src/parse.js: ['split(" ")', 'trim().split(/\s+/)']}
    review: mine
    assignee: mokafor
    talk: |
      # Accept tabs and repeated spaces | open | bug
      I tried it on all 140 lines of our crontabs.
