path: mokafor/recipe-scaler
name: Recipe Scaler
description: Scale a recipe without ending up with 1.33 eggs.
visibility: private
years: 2
topics: [python, cooking]
members: {m.okafor: developer}
readme: A weekend project. Quantities are fractions, so a third stays a third.
history:
  Scale quantities:
    scaler.py: |
      from fractions import Fraction

      WHOLE = {"egg", "bay leaf"}


      def scale(ingredient, quantity, factor):
          scaled = Fraction(quantity) * Fraction(factor)
          return max(1, round(scaled)) if ingredient in WHOLE else scaled
series:
  file: densities.csv
  head: ingredient,grams_per_cup
  line: "{0},{1}"
  commit: Add the weight of a cup of {0}
  rows: [[flour, 125], [sugar, 200], [rice, 185], [oats, 90], [butter, 227]]
issues: |
  # Baking times should not scale | open | bug
  Doubling the banana bread suggests two hours in the oven.
  # Print a shopping list | open | feature
  Grouped by aisle, ideally.
