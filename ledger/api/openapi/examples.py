"""The games' examples, gathered by operation. Tests send each request, and check each answer against its schema."""

from games import GAMES
from games.contract import Table
from ledger.api.game_api import Examples, GameApi
from ledger.api.openapi.components import Schema
from ledger.game_parts import part_of


def _gathered(operation: str) -> Examples:
    given = (part_of(key, GameApi).examples.get(operation, {}) for key in GAMES)
    return {name: example for examples in given for name, example in examples.items()}


ROUNDS = _gathered("record_round")
REQUESTS: dict[str, Examples] = {
    **{operation: _gathered(operation) for operation in ("evaluate_hands", "open_session", "record_rounds")},
    "settle_round": ROUNDS,
    "record_round": ROUNDS,
    "correct_round": {
        name: (summary, {**entered, "reason": "Misheard"}) for name, (summary, entered) in ROUNDS.items()
    },
}
# Offered by an earlier release.
BY_TYPES = ROUNDS["niuniu_by_types"][1]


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
    """Example answers, by operation.

    Worked out by the games, so they can't go stale. Each is for its operation's first status.
    """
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
