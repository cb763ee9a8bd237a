"""Niuniu with wild jokers (癫子牛牛): five cards each, every player against the banker.

Start at `game`. A round goes through `entry`, `banker`, `showdown` and `payments`, in `settlement`. A hand goes
through `shapes`, `evaluator` and `hands`. `referee` runs a round step by step.

To add a house rule:

1. Declare it in `rules.HOUSE_RULES` with `added_later=True`. The pad's and the admin's forms are drawn from that.
2. Give `Rules` a field for it, with the same default. If it changes which hand beats which, put that in `Ranking`.
3. Apply it: to hands in `shapes`, to ties in `showdown`, to points in `payments`. If it changes what is paid, update
   `Payment.explain`, `messages` and `schemas._payment`, so that the explanation stays true.
4. Phones score with no network. Run `python -m ledger.pad.rules_data`, and apply whatever that data doesn't carry in
   ledger/pad/static/pad/rules/. If the forms need it, add it to `Niuniu.tables` and to `later` in `schemas._tables`.
   If it changes the odds, add it to `deck_of` in ledger/per_game/niuniu/statistics.py.
5. Add it to tests/games/cases/house_rules.json and to the second implementation in tests/games/niuniu/literal.py, and
   vary it in `random_rules` there. tests/ledger/pad/test_rules_on_the_phone.py varies it by itself.
6. Add it to docs/players/niuniu.md and its translation, and regenerate docs/openapi.json.

`version` goes up only if a round could settle differently under the defaults.
"""
