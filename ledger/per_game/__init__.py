"""All that the service knows of each game beyond its rules, which are in `games/`. A game needs no folder here.

A folder is named for the game's key, and its `PARTS` lists any of these. Each base class has defaults that work.

| part | base class | without it |
|---|---|---|
| statistics | `stats.game_statistics.GameStatistics` | totals, streaks and head to head by who scored more |
| review | `review.game_review.GameReview` | the awards and figures that every game has |
| admin | `dashboard.game_admin.GameAdmin` | rounds by scores or as JSON |
| API | `api.game_api.GameApi` | no figures or examples of its own |
| rules page | `pad.rules_pages.RulesPage` | no page |
| demo | `upkeep.demo.DemoPlay` | not in the demo |

Apps find a part with `ledger.game_parts.part_of`, and never import from here.
"""
