path: pixelmoth/pixel-garden
name: Pixel Garden
description: A tiny gardening game that grows while you are away.
visibility: public
years: 3
stars: 12
topics: [lua, game]
licence: true
members: {anika.b: developer}
readme: Plant something, water it, and come back tomorrow. Nothing ever dies.
history:
  Grow watered plants:
    src/plant.lua: |
      local Plant = {}
      local STAGES = 4

      function Plant.grow(plant, days)
        if plant.watered then
          plant.stage = math.min(STAGES, plant.stage + days)
        end
      end

      return Plant
  Add rain:
    src/weather.lua: |
      local RAIN_CHANCE = 0.1

      return function()
        return math.random() < RAIN_CHANCE and "rain" or "sun"
      end
series:
  file: data/plants.csv
  head: plant,season
  line: "{0},{1}"
  commit: Add {0} seeds
  issue: "Plant idea: {0}"
  report: The garden needs more colour in {1}. How about {0}?
  answer: Lovely. It needs four sprites, one for each stage.
  labels: [feature]
  rows: [[sunflower, summer], [snowdrop, winter], [pumpkin, autumn], [tulip, spring], [lavender, summer], [hellebore, winter], [aster, autumn]]
issues: |
  # Plants shrink when the clock is set back | open | bug
  After a flight west my pumpkins were seedlings again.
  > `days` goes negative. Charming, but wrong.
  # Let me turn off the swaying | open | ♿ accessibility
  The constant motion makes me queasy.
  # Add a snail | closed | feature
  It need not do anything.
  > There is now a snail. It does nothing.
  < Perfect.
proposals:
  - branch: more-rain
    edit: {src/weather.lua: ["= 0.1", "= 0.25"]}
    talk: |
      # Make it rain more often | open |
      I played for two weeks and never saw the puddles.
