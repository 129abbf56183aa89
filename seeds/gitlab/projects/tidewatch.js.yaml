path: open-atlas/tidewatch.js
name: Tidewatch.js
description: Tide charts for the browser. A companion to Tidewatch.
visibility: public
years: 3
stars: 17
topics: [javascript, oceanography]
licence: true
members: {samrivera: developer}
readme: Call `path(heights, width, height)` and put the result in an SVG `<path>`.
pins: {file: package.json, names: [bundlebee, testbench, lintel]}
history:
  Draw the tide curve:
    src/chart.js: |
      export function path(heights, width, height) {
        const top = Math.max(...heights);
        const step = width / (heights.length - 1);
        const points = heights.map((h, i) => `${i * step},${height - (h / top) * height}`);
        return `M${points.join(" L")}`;
      }
  Label heights:
    src/labels.js: |
      export function label(metres) {
        return `${metres.toFixed(2)} m`;
      }
issues: |
  # Negative heights are drawn outside the chart | open | bug
  Spring lows fall below the bottom edge.
  > The scale assumes that the lowest value is zero.
  # Chart has no text alternative | open | ♿ accessibility
  A table of highs and lows would do.
  # Heights in feet | open | feature, good first issue
  The Python library has them.
  # Is this a port of the Python library? | closed | question
  The names are nearly the same.
  > No. That one predicts and this one draws.
proposals:
  - branch: one-decimal
    edit: {src/labels.js: [toFixed(2), toFixed(1)]}
    talk: |
      # Show one decimal in labels | open |
      Centimetres suggest more precision than we have.
