"""The tables by which a phone scores with no network, as `games` produces them.

`python -m ledger.pad.rules_data` writes them to the pad's `rules/data.js`. A test fails while that file is out of date.
"""

import json
from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations, combinations_with_replacement

from games.cards import JOKERS, RANKS, RUNS, SUITS
from games.contract import MAX_SCORE, MAX_SEATS, Json
from games.niugui import outcomes, plays
from games.niugui import rules as niugui_rules
from games.niuniu import hand_types, shapes
from games.niuniu import rules as niuniu_rules
from ledger.pad.scripts import STATIC

FILE = STATIC / "pad/rules/data.js"


def _spelt(ranks: Iterable[int]) -> str:
    return "".join(RANKS[rank] for rank in ranks)


def _threes() -> list[Json]:
    """The ranks that serve as the three of a niu, grouped by the fewest house rules that must be on for it."""
    switches = [name for name, usual in shapes.STANDARD._asdict().items() if not usual]
    choices = [on for count in range(len(switches) + 1) for on in combinations(switches, count)]
    groups: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
    for three in combinations_with_replacement(shapes.STANDARD.ranks, 3):
        enough = [on for on in choices if shapes.Counting(**dict.fromkeys(on, True)).serves(*three)]
        for on in enough:
            if not any(set(fewer) < set(on) for fewer in enough):
                groups[on].append(_spelt(three))
    return [{"needs": on, "ranks": ranks} for on, ranks in groups.items()]


def _niuniu() -> Json:
    heights: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for ranks, kind, height in shapes.special_types():
        heights[kind][_spelt(ranks)] = height
    standard = niuniu_rules.HOUSE_RULES.read(None)

    def without(switch: str) -> niuniu_rules.Rules:
        return niuniu_rules.Rules.of(standard | {switch: False})

    return {
        "points": dict(zip(RANKS, shapes.POINTS, strict=True)),
        "faces": shapes.FACES,
        "types": hand_types.TYPES,
        "ordinary": hand_types.ORDINARY,
        "niuByPoints": [shapes.niu_of(points) for points in range(10)],
        "threes": _threes(),
        "heights": heights,
        "needs": {kind: on for on in ("jokers", "faces") for kind in hand_types.TYPES if kind not in without(on).types},
        "mostWithoutFaces": [
            niuniu_rules.Rules.of(standard | {"faces": False, "jokers": jokers}).max_players for jokers in (False, True)
        ],
    }


def _niugui() -> Json:
    standard = niugui_rules.HOUSE_RULES.read(None)
    unit = niugui_rules.Rules.of(standard | {"points": dict.fromkeys(standard["points"], 1)})
    return {
        "endings": {"pair": outcomes.endings(2), "solo": outcomes.endings(1)},
        "shares": {
            each.key: {"stake": each.stake, "black": each.black_score(unit), "red": each.red_score(unit)}
            for each in outcomes.OUTCOMES
        },
        "plays": list(plays.PLAY_NAMES),
        "ranks": plays.PLAY_RANKS,
        "flushRanks": plays.FLUSH_RANKS,
    }


def module_text() -> str:
    tables = {
        "DECK": {"ranks": RANKS, "suits": SUITS, "jokers": JOKERS, "runs": RUNS},
        "LIMITS": {"score": MAX_SCORE, "seats": MAX_SEATS},
        "NIUGUI": _niugui(),
        "NIUNIU": _niuniu(),
    }
    lines = (f"export const {name} = {json.dumps(table, separators=(',', ':'))};\n" for name, table in tables.items())
    return "// Made from games/ by `python -m ledger.pad.rules_data`. Don't edit it.\n" + "".join(lines)


if __name__ == "__main__":
    FILE.write_text(module_text(), encoding="utf-8", newline="\n")
