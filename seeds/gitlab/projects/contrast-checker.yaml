path: a11y-guild/contrast-checker
name: Contrast Checker
description: Check that text can be read against its background.
visibility: public
years: 5
pace: 2
stars: 27
topics: [typescript, accessibility]
licence: true
forks: [samrivera]
members: {samrivera: developer, ottoline: reporter}
readme: Give it two colours and it tells you their contrast ratio, and whether that is enough for body text.
pins: {file: package.json, names: [typeforge, testbench, lintel, huekit]}
history:
  Compute the contrast ratio:
    src/ratio.ts: |
      export function ratio(first: number, second: number): number {
        const [darker, lighter] = [first, second].sort((a, b) => a - b);
        return (lighter + 0.05) / (darker + 0.05);
      }
  Parse hexadecimal colours:
    src/parse.ts: |
      export function parse(colour: string): number[] {
        const digits = colour.replace("#", "");
        return [0, 2, 4].map((at) => parseInt(digits.slice(at, at + 2), 16));
      }
  Judge large text separately:
    src/verdict.ts: |
      export function passes(ratio: number, large: boolean): boolean {
        return Math.round(ratio * 10) / 10 >= (large ? 3 : 4.5);
      }
series:
  file: data/names.csv
  head: name,hex
  line: "{0},{1}"
  commit: Recognise the colour name {0}
  issue: The colour name "{0}" is not recognised
  report: Checking `{0}` against white gives `NaN`.
  answer: It is missing from our table. Its value is `{1}`.
  labels: [bug, good first issue]
  rows: [[navy, "#000080"], [teal, "#008080"], [maroon, "#800000"], [olive, "#808000"], [silver, "#c0c0c0"], [coral, "#ff7f50"], [indigo, "#4b0082"], [gold, "#ffd700"], [crimson, "#dc143c"]]
issues: |
  # A ratio of 4.46 is reported as passing | open | bug, 🔥 urgent
  The ratio is rounded before it is compared.
  > You are right, it must not be rounded up.
  # Three-digit colours give NaN | open | bug, good first issue
  `#fff` should mean `#ffffff`.
  # Suggest the nearest passing colour | open | feature
  Designers want to know what to use instead.
  > Changing only the lightness keeps the brand's hue.
  < That is what I do by hand today.
  # The result is shown only by red and green | closed | ♿ accessibility
  I cannot tell them apart, which is a little ironic.
  > It now says Pass or Fail in words.
  # How are transparent colours handled? | open | question
  I get the same result at any opacity.
  # Screen readers do not announce the new ratio | closed | ♿ accessibility, bug
  Nothing is spoken when I change a colour.
  > The result is a live region now.
  < Confirmed with two screen readers.
proposals:
  - branch: fix/no-rounding
    edit: {src/verdict.ts: ["Math.round(ratio * 10) / 10", ratio]}
    review: mine
    assignee: mokafor
    talk: |
      # Compare the ratio without rounding | open | bug
      Some pairs that passed will now fail, correctly.
      > This deserves a line in the release notes.
wiki:
  How we test: Every release is tried with a keyboard alone, at 400% zoom and with two screen readers.
later:
  Show ratios with two decimals:
    src/format.ts: |
      export function format(ratio: number): string {
        return `${(Math.floor(ratio * 100) / 100).toFixed(2)}:1`;
      }
  Keep the colours in the address:
    src/share.ts: |
      export function link(text: string, background: string): string {
        return `?${new URLSearchParams({ text, background })}`;
      }
