"""Examples in both games. Tests send each request, and check each answer against its schema."""

from typing import Any

from games import GAMES
from games.contract import Table
from ledger.api.openapi.components import Schema

Examples = dict[str, tuple[str, Any]]
"""A summary and a value by name. A name starts with the game that it suits."""

PLAYERS = [{"name": name} for name in ("王", "张三", "阿强", "Mei")]
BY_RESULT = {"spade_2": 0, "spade_3": 2, "finish": [0, 2]}
BY_CARDS = {
    "seats": [
        {"bid": 3, "cards": "3S 7H TC 4D 5S"},
        {"bid": 1, "bet": 2, "cards": "大王 红桃2 红桃5 红桃9 红桃K"},
        {"cards": ["AS", "AD", "4C", "6C", "2D"]},
        {"bet": 3, "cards": "KS QS JD 8C 8D"},
    ]
}
BY_TYPES = {
    "banker": 0,
    "seats": [
        {"bid": 2, "type": "niu_7"},
        {"bet": 2, "type": "niu_9"},
        {"type": "niu_7", "beats_banker": False},
        {"type": "niu_2"},
    ],
}
ROUNDS: Examples = {
    "niugui_by_result": ("Niugui: ♠2 and ♠3 go out first and second", BY_RESULT),
    "niugui_by_hand": ("Either game, by hand: the null is filled in", {"scores": [9, -3, -3, None]}),
    "niuniu_by_cards": ("Niuniu, by cards: the highest bid banks", BY_CARDS),
    "niuniu_by_types": ("Niuniu, by the types that were called", BY_TYPES),
}
HANDS: Examples = {
    "niugui": ("Niugui: what are these plays?", {"hands": ["4D 4S", ["3S", "4H", "5C", "6D", "7D"]]}),
    "niuniu": ("Niuniu: which hand wins?", {"hands": [["3S", "7H", "TC", "4D", "5S"], "大王 红桃2 红桃5 红桃7 红桃K"]}),
}


def _each_round(**beside: Any) -> Examples:
    return {name: (summary, {**entered, **beside}) for name, (summary, entered) in ROUNDS.items()}


REQUESTS: dict[str, Examples] = {
    "evaluate_hands": HANDS,
    "settle_round": ROUNDS,
    "open_session": {
        "niugui": ("Niugui, doubled", {"game": "niugui", "players": PLAYERS, "rules": {"base": 2}}),
        "niuniu": ("Niuniu, with a title", {"game": "niuniu", "players": PLAYERS, "title": "Friday"}),
    },
    "record_round": ROUNDS,
    "correct_round": _each_round(reason="Misheard"),
    "record_rounds": {
        "niugui": ("Two rounds of Niugui", {"rounds": [BY_RESULT, {"scores": [9, -3, -3, None]}]}),
        "niuniu": ("Two rounds of Niuniu", {"rounds": [BY_CARDS, BY_TYPES]}),
    },
}


def _settled(key: str, entered: Schema) -> Schema:
    game = GAMES[key]
    return game.report(game.settle(entered, game.read_rules(None), Table(), min), "en")


def _recorded(key: str, entered: Schema) -> Schema:
    game = GAMES[key]
    settlement = game.settle(entered, game.read_rules(None), Table(), min)
    return {
        "version": 1,
        "players": [1, 2, 3, 4],
        "scores": list(settlement.scores),
        "outcome": settlement.outcome,
        "voided": False,
        "played_at": "2026-03-20T21:30:00+08:00",
        "day": "2026-03-20",
        "entered": game.canonical(entered),
        "facts": settlement.facts,
        "number": 1,
        "position": 1,
        "session": 1,
    }


def _evaluated(key: str, request: Schema) -> Schema:
    return {"results": GAMES[key].evaluate(request["hands"], GAMES[key].read_rules(None), "en")}


def answers() -> dict[str, Examples]:
    """Worked out by the games, so they can't go stale. Each is for its operation's first status."""
    workings = {"evaluate_hands": _evaluated, "settle_round": _settled, "record_round": _recorded}
    return {
        operation: {
            name: (summary, work(name.partition("_")[0], request))
            for name, (summary, request) in REQUESTS[operation].items()
        }
        for operation, work in workings.items()
    }


def as_openapi(examples: Examples) -> Schema:
    return {name: {"summary": summary, "value": value} for name, (summary, value) in examples.items()}
