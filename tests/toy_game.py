"""High card, a game that exists only here.

It is also the least that a game must have: rules that fulfil `games.contract.Game`, and no folder in ledger/per_game.
"""

from types import MappingProxyType

import games
from games import schema
from games.contract import Settlement
from games.house_rules import BASE, HouseRules
from games.reading import read_integer, read_object
from games.scores import canonical_row, is_by_hand, read_row
from games.text import Phrase

RULES = HouseRules(BASE)
PLAYERS = 3


class HighCard:
    """The winner takes the base from each of the other two."""

    key, name, version = "highcard", Phrase("比大小", "比大小", "High card"), 1
    min_players = max_players = PLAYERS

    def read_rules(self, given, defaults=None):
        return RULES.read(given, defaults)

    def starting_stack(self, rules):
        return None

    def most_players(self, rules):
        return PLAYERS

    def describe(self, language):
        sizes = {"min_players": PLAYERS, "max_players": PLAYERS, "hand_types": [], "outcomes": []}
        return {"key": self.key, "name": self.name.say(language), **sizes, **RULES.describe(language)}

    def tables(self, rules, language):
        return {}

    def schemas(self):
        nothing = schema.record("Nothing.", {})
        return {
            **dict.fromkeys(("Hand", "Facts", "Detail", "Tables"), nothing),
            "Rules": RULES.schema(),
            # Niugui has a form of this name too.
            "RoundByResult": schema.round_form("A round of High card.", {"winner": schema.seat("Who won.")}),
            "RoundByHand": schema.round_by_hand(),
            "Description": schema.description(self.key, RULES.schema(), nothing, nothing),
        }

    def evaluate(self, hands, rules, language, *, explain=False):
        return [{} for _hand in hands]

    def settle(self, entered, rules, table, draw):
        if is_by_hand(entered):
            return read_row(entered, table, PLAYERS, PLAYERS).settlement(table.due)
        read_object(entered, (), ("winner",), ("sitting_out",))
        winner = read_integer(entered["winner"], ("winner",), 0, PLAYERS - 1)
        scores = tuple(rules["base"] * (PLAYERS - 1 if seat == winner else -1) for seat in range(PLAYERS))
        return Settlement(scores, None, {}, (), table.due)

    def report(self, settlement, language, seat_names=None):
        return settlement.as_json(language, seat_names)

    def canonical(self, entered):
        return canonical_row(entered) if is_by_hand(entered) else {"winner": entered["winner"]}


def add_to_the_games():
    """What listing it in games/__init__.py comes to. Call it before anything else imports the list."""
    games.GAMES = MappingProxyType({**games.GAMES, HighCard.key: HighCard()})
