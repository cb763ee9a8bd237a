"""Niuniu with wild jokers (癫子牛牛): five cards each, every player against the banker.

Start at `game`. A round goes through `entry`, `banker`, `showdown` and `payments`, in `settlement`. A hand goes
through `shapes`, `evaluator` and `hands`. `referee` runs a round step by step.

To add a house rule:

1. Declare it in `rules.HOUSE_RULES` with `added_later=True`. The pad's and the admin's forms are drawn from that.
2. Give `Rules` a field for it, with the same default. If it changes which hand beats which, put that in `Ranking`.
3. If the pad needs it to score a round offline, add it to `Niuniu.tables` and `schemas`, and to forms/niuniu*.js.
   If it changes the odds, add it to `deck_of` in the statistics.
4. Add it to docs/players/niuniu.md and its translation, to tests/games/cases/house_rules.json, and to the slow second
   implementation in tests/games/niuniu/literal.py. Regenerate docs/openapi.json.

`version` goes up only if a round could settle differently under the defaults.
"""
