"""The hands pictured on the rules pages. What each one is, the games themselves say."""

from games import GAMES
from games.contract import Json
from games.text import Language
from ledger.game_parts import part_of
from ledger.pad.rules_pages import RulesPage


def pictured_hands(key: str, language: Language) -> dict[str, list[Json]]:
    game, page = GAMES[key], part_of(key, RulesPage)
    return {
        group: game.evaluate(hands, game.read_rules(page.house_rules.get(group)), language, explain=True)
        for group, hands in page.hands.items()
    }
