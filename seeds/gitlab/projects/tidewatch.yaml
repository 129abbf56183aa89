path: open-atlas/tidewatch
name: Tidewatch
description: Tide predictions from harmonic constants, in pure Python.
visibility: public
years: 8
pace: 4
stars: 31
topics: [python, oceanography]
licence: true
forks: [mokafor, anika.b, jweber]
members: {jonas_w: developer, anika.b: developer, minjun: developer}
readme: |
  ```python
  from tidewatch.predict import height

  height(hours=6.0, constituents=[(1.8, 28.984, 120.0)])
  ```

  Predictions are not for navigation.
pins: {file: requirements.txt, line: "{name}=={version}", names: [arraylite, zonebook, plotpad, docpress, testbench]}
history:
  Predict heights from constituents:
    tidewatch/predict.py: |
      from math import cos, radians

      STEP_MINUTES = 10


      def height(hours, constituents, mean=0.0):
          """Metres above datum. Each constituent is (amplitude, speed, phase)."""
          return mean + sum(a * cos(radians(speed * hours - phase)) for a, speed, phase in constituents)
  Find high waters:
    tidewatch/predict.py: |


      def high_waters(heights):
          triples = zip(heights, heights[1:], heights[2:])
          return [i + 1 for i, (before, at, after) in enumerate(triples) if before < at > after]
  Convert heights to feet:
    tidewatch/units.py: |
      FEET_PER_METRE = 3.28


      def feet(metres):
          return metres * FEET_PER_METRE
  Load stations from a table:
    tidewatch/stations.py: |
      import csv
      from pathlib import Path


      def find(name):
          with (Path(__file__).parent / "stations.csv").open() as source:
              return next(row for row in csv.DictReader(source) if row["name"] == name)
  Test a single constituent:
    tests/test_predict.py: |
      from tidewatch.predict import height


      def test_height_peaks_at_the_phase():
          assert height(0, [(2.0, 30.0, 0.0)]) == 2.0
  Sample every six minutes:
    tidewatch/predict.py: [STEP_MINUTES = 10, STEP_MINUTES = 6]
series:
  file: tidewatch/stations.csv
  head: name,mean_range_m
  line: "{0},{1}"
  commit: Add the {0} station
  issue: "Station request: {0}"
  report: The nearest station is too far from {0} to be useful. The harbour office publishes its readings.
  answer: Their record is long enough. I get a mean range of {1} m from it.
  labels: [feature, good first issue]
  rows: [[Port Averil, 3.4], [Skerry Sound, 2.1], [Gullhaven, 4.8], [Cape Morrow, 1.6], [Little Gullhaven, 4.5], [Brinemouth, 6.2], [Selkie Bay, 2.9], [Puerto Calma, 1.1], [Northwick Pier, 3.7], [Whimbrel Point, 5.3], [Oyster Reach, 2.4], [Kelp Narrows, 3.0], [Port Averil East, 3.3], [Dunlin Flats, 7.1], [Ravnsund, 0.9], [Mussel Roads, 4.1], [Ilha do Farol Velho, 2.2], [Fulmar Head, 3.9], [Samphire Creek, 5.0], [Lantern Rock, 2.7]]
issues: |
  # High water is missed when two samples are equal | open | bug
  On a flat peak neither sample is greater than the other, so `high_waters` skips it.
  > Using `>=` on one side fixes it. Would you like to send that?
  < I will try at the weekend.
  # Heights in feet are slightly low | open | bug, good first issue
  The factor is 3.28 rather than 3.28084.
  # Unknown station raises StopIteration | open | bug
  `find("Atlantis")` should say that there is no such station.
  > A `LookupError` that suggests close names would be ideal.
  # Predict currents as well as heights | open | feature, help wanted
  Kayakers care more about slack water than about high water.
  > The sum is the same, but we have no constants for currents.
  # A year of predictions takes 12 seconds | closed | 🐢 performance
  I am printing an almanac for 30 harbours.
  > Most of that was reading the station table again for each sample. It is read once now.
  < Under a second here. Thanks!
  # Which datum are heights measured from? | closed | question, documentation
  My numbers are 2 m lower than the harbour's table.
  > Mean sea level, unless you pass `mean`. Harbour tables use chart datum.
  # Times are wrong across the date line | closed | bug
  Predictions for my station are a day early.
  > Offsets above 12 hours were wrapped. Fixed.
  # Export to a calendar file | open | feature
  I would like low tides in my calendar for rock-pooling.
  # Include storm surge | closed | won't fix
  The real level was 60 cm above the prediction last night.
  > That needs a weather model, which is beyond this library.
  # Add type hints | open | tech debt, help wanted
  Editors cannot tell what a constituent is.
  # Tutorial for people who are not oceanographers | open | documentation
  The README assumes that I know what a harmonic constant is.
  # Thank you from a sailing school | closed |
  We plan every lesson with this.
  > That made our week.
proposals:
  - branch: exact-feet
    edit: {tidewatch/units.py: ["3.28", "3.28084"]}
    author: mokafor
    talk: |
      # Use a more exact factor for feet | open | bug
      At 7 m the old factor is out by about 2 mm, which shows in printed tables.
      > Could you add a test with a known value?
  - branch: fix/flat-peaks
    edit: {tidewatch/predict.py: [before < at > after, before < at >= after]}
    talk: |
      # Find high water on flat peaks | open | bug
      The first of two equal samples now counts.
      > Why the first rather than the second?
      < Being early is safer than being late.
  - branch: quarter-hours
    edit: {tidewatch/predict.py: [STEP_MINUTES = 10, STEP_MINUTES = 15]}
    before: Sample every six minutes
    talk: |
      # Sample every quarter of an hour | open | 🐢 performance
      A third fewer samples makes almanacs quicker to print.
      > I worry that the time of high water would be too coarse.
wiki:
  Home: Read [Adding a station](Adding-a-station) before you ask for one.
  Adding a station: We need at least 369 days of hourly readings under an open licence.
later:
  Find low waters:
    tidewatch/lows.py: |
      def low_waters(heights):
          triples = zip(heights, heights[1:], heights[2:])
          return [i + 1 for i, (before, at, after) in enumerate(triples) if before > at < after]
  Tell springs from neaps:
    tidewatch/phases.py: |
      def phase(todays_range, mean_range):
          if todays_range > 1.15 * mean_range:
              return "springs"
          return "neaps" if todays_range < 0.85 * mean_range else "between"
  Test low waters on a short record:
    tests/test_lows.py: |
      from tidewatch.lows import low_waters


      def test_the_ends_of_a_record_are_not_low_waters():
          assert low_waters([0.1, 1.0, 0.4, 1.2, 0.2]) == [2]
  Work out when a boat can cross a bar:
    tidewatch/clearance.py: |
      MARGIN_METRES = 0.5


      def passable(heights, charted_depth, draught):
          return [charted_depth + height >= draught + MARGIN_METRES for height in heights]
  Explain datums in the guide:
    docs/datums.md: "# Datums\n\nHeights are above mean sea level. Pass `mean` to get heights above chart datum.\n"
  Print a day's table:
    tidewatch/table.py: |
      def table(times, heights):
          return "\n".join(f"{time:%H:%M}  {height:5.2f} m" for time, height in zip(times, heights))
