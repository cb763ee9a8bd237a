"""Niuniu as a `games.contract.Game`."""

from collections.abc import Mapping, Sequence
from typing import Any

from games.cards import at_hand
from games.contract import Draw, Json, Settlement, Table
from games.errors import GameError
from games.niuniu.banker import due_after
from games.niuniu.entry import canonical_entry, read_entry
from games.niuniu.hand_types import SPECIALS, TYPE_NAMES
from games.niuniu.hands import read_hand
from games.niuniu.rules import HOUSE_RULES, MAX_PLAYERS, MIN_PLAYERS, Rules
from games.niuniu.schemas import schemas
from games.niuniu.settlement import PlayedRound, settle_entry
from games.reading import read_list
from games.scores import canonical_row, is_by_hand, read_row
from games.text import Language, Phrase, SeatNames


class Niuniu:
    """Fulfils `games.contract.Game`, which says what each method does."""

    key = "niuniu"
    name = Phrase("癫子牛牛", "癲子牛牛", "Niuniu")
    version = 1
    min_players = MIN_PLAYERS
    max_players = MAX_PLAYERS

    def read_rules(self, given: object, defaults: Mapping[str, Any] | None = None) -> Json:
        return HOUSE_RULES.read(given, defaults)

    def starting_stack(self, rules: Mapping[str, Any]) -> int | None:
        return Rules.of(rules).stack

    def most_players(self, rules: Mapping[str, Any]) -> int:
        return Rules.of(rules).max_players

    def describe(self, language: Language) -> Json:
        return {
            "key": self.key,
            "name": self.name.say(language),
            "min_players": self.min_players,
            "max_players": self.max_players,
            "hand_types": self.tables(self.read_rules(None), language)["types"],
            "outcomes": [],
            **HOUSE_RULES.describe(language),
        }

    def tables(self, rules: Mapping[str, Any], language: Language) -> Json:
        house = Rules.of(rules)
        return {
            "types": [_describe_type(kind, house, language) for kind in house.types],
            "base": house.base,
            "bid": {"min": 0, "max": house.max_bid},
            "bet": {"min": 1, "max": house.max_bet},
            "banker": house.banker,
            "types_taking_bank": list(house.types_taking_bank),
            "type_ties": house.type_ties,
            "jokers": house.jokers,
            "faces": house.ranking.faces,
            "max_players": house.max_players,
            "stack": house.stack,
            "top_multiplier": house.top_multiplier,
        }

    def schemas(self) -> Mapping[str, Json]:
        return schemas()

    def evaluate(
        self, hands: Sequence[object], rules: Mapping[str, Any], language: Language, *, explain: bool = False
    ) -> list[Json]:
        house = Rules.of(rules)
        return [_evaluate(typed, index, house, language, explain) for index, typed in enumerate(read_list(hands, ()))]

    def settle(self, entered: Mapping[str, Any], rules: Mapping[str, Any], table: Table, draw: Draw) -> Settlement:
        house = Rules.of(rules)
        if not is_by_hand(entered):
            return settle_entry(read_entry(entered, house, table), house, table.due, draw)
        row = read_row(entered, table, MIN_PLAYERS, house.max_players)
        return row.settlement(due_after(row.seating.first_from(table.due), row.seating, house, table.due))

    def report(self, settlement: Settlement, language: Language, seat_names: SeatNames | None = None) -> Json:
        report = settlement.as_json(language, seat_names)
        if isinstance(settlement, PlayedRound):
            return report | settlement.detail(language)
        return report | {"banker": None, "bid": None, "hands": [None] * len(settlement.scores), "payments": []}

    def canonical(self, entered: Mapping[str, Any]) -> Json:
        return canonical_row(entered) if is_by_hand(entered) else canonical_entry(entered)


def _describe_type(kind: str, rules: Rules, language: Language) -> Json:
    name = TYPE_NAMES[kind].say(language)
    return {"type": kind, "name": name, "multiplier": rules.multipliers[kind], "special": kind in SPECIALS}


def _evaluate(typed: object, index: int, rules: Rules, language: Language, explain: bool) -> Json:
    try:
        hand = read_hand(typed, rules, (index,))
    except GameError as error:
        raise at_hand(error, index) from None
    result = hand.as_json(rules, language)
    if explain:
        result["explanation"] = [message.as_json(language) for message in hand.explain(rules.ranking.counting)]
    return result
