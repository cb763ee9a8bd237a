"""The hands pictured on the rules pages. What each one is, the games themselves say."""

from games import GAMES
from games.contract import Json
from games.text import Language

HANDS = {
    "niugui": {
        "plays": ["3S", "KH KC", "9S 9H 9D", "6S 6H 6C 6D"],
        "fives": ["5S 6H 7C 8D 9S", "4H 7H 9H JH KH", "8S 8H 8D QC QD", "JS JH JC JD 5C", "6C 7C 8C 9C TC"],
    },
    "niuniu": {
        "ordinary": ["2S 3H 4C 6D 8S", "KS QH TC 2D AS", "2S 8H KC 3D 4H", "3S 7H TC 4D 5S", "4S 6H JC 3D 7C"],
        "special": [
            "TS JH QC KD KS",
            "5S 6H 7C 8D 9S",
            "2H 5H 8H JH KH",
            "9S 9H 9C 4D 4S",
            "JS JH QC KD KS",
            "8S 8H 8C 8D 3S",
            "5C 6C 7C 8C 9C",
            "AS AH 2C 3D 3S",
            "7S 7H 7C 7D RJ",
        ],
        "wild": ["7H JC AH 2H RJ", "RJ 2H 5H 7H KH", "BJ RJ 8S 8D QH"],
        "triples_and_runs": ["4S 4H 4C 2D 7S", "2S 3H 4C 6D 8S"],
    },
}
# The groups that show a house rule.
HOUSE_RULES = {"triples_and_runs": {"triples_count": True, "runs_count": True}}


def pictured_hands(key: str, language: Language) -> dict[str, list[Json]]:
    game = GAMES[key]
    return {
        group: game.evaluate(hands, game.read_rules(HOUSE_RULES.get(group)), language, explain=True)
        for group, hands in HANDS[key].items()
    }
