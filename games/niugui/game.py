"""Niugui as a `games.contract.Game`."""

from collections.abc import Mapping, Sequence
from typing import Any

from games.cards import Card, at_hand, read_cards
from games.contract import Draw, Json, Settlement, Table
from games.errors import GameError, Illegal
from games.niugui import messages
from games.niugui.outcomes import OUTCOMES, Outcome, endings
from games.niugui.plays import PLAY_NAMES, PLAY_SIZES, Play, make_play
from games.niugui.result import canonical_moves, canonical_result, is_by_moves, read_result, replay_moves
from games.niugui.rules import HOUSE_RULES, PLAYERS, Rules
from games.niugui.schemas import schemas
from games.reading import read_list
from games.scores import canonical_row, is_by_hand, read_row
from games.text import Language, Message, Phrase, SeatNames

_ENDINGS = {"pair": endings(2), "solo": endings(1)}
_PLACES = (
    Phrase("上游", "上游", "1st"),
    Phrase("二游", "二游", "2nd"),
    Phrase("三游", "三游", "3rd"),
    Phrase("下游", "下游", "4th"),
)


class Niugui:
    """Fulfils `games.contract.Game`, which says what each method does."""

    key = "niugui"
    name = Phrase("河池牛鬼", "河池牛鬼", "Niugui")
    version = 1
    min_players = PLAYERS
    max_players = PLAYERS

    def read_rules(self, given: object, defaults: Mapping[str, Any] | None = None) -> Json:
        return HOUSE_RULES.read(given, defaults)

    def starting_stack(self, rules: Mapping[str, Any]) -> int | None:
        return None

    def most_players(self, rules: Mapping[str, Any]) -> int:
        return PLAYERS

    def describe(self, language: Language) -> Json:
        return {
            "key": self.key,
            "name": self.name.say(language),
            "min_players": self.min_players,
            "max_players": self.max_players,
            "hand_types": [
                {"type": kind, "name": name.say(language), "size": PLAY_SIZES[kind]}
                for kind, name in PLAY_NAMES.items()
            ],
            "outcomes": self.tables(self.read_rules(None), language)["outcomes"],
            "places": [place.say(language) for place in _PLACES],
            **HOUSE_RULES.describe(language),
        }

    def tables(self, rules: Mapping[str, Any], language: Language) -> Json:
        """The outcomes, the places, and `endings`: each finishing order, spelt by side (`BRB`), that ends a round."""
        return {
            "outcomes": [_describe_outcome(outcome, Rules.of(rules), language) for outcome in OUTCOMES],
            "endings": {sides: dict(table) for sides, table in _ENDINGS.items()},
            "places": [place.say(language) for place in _PLACES],
        }

    def schemas(self) -> Mapping[str, Json]:
        return schemas()

    def evaluate(
        self, hands: Sequence[object], rules: Mapping[str, Any], language: Language, *, explain: bool = False
    ) -> list[Json]:
        house = Rules.of(rules)
        played = (_read_play(typed, index) for index, typed in enumerate(read_list(hands, ())))
        return [_describe_play(cards, make_play(cards, house), language, explain) for cards in played]

    def settle(self, entered: Mapping[str, Any], rules: Mapping[str, Any], table: Table, draw: Draw) -> Settlement:
        if is_by_hand(entered):
            return read_row(entered, table, PLAYERS, PLAYERS).settlement(table.due)
        house = Rules.of(rules)
        result = replay_moves(entered, table, house) if is_by_moves(entered) else read_result(entered, table)
        return result.settlement(house, table.due)

    def report(self, settlement: Settlement, language: Language, seat_names: SeatNames | None = None) -> Json:
        return {**settlement.as_json(language, seat_names), **settlement.facts}

    def canonical(self, entered: Mapping[str, Any]) -> Json:
        if is_by_hand(entered):
            return canonical_row(entered)
        return canonical_moves(entered) if is_by_moves(entered) else canonical_result(entered)


def _describe_outcome(outcome: Outcome, rules: Rules, language: Language) -> Json:
    return {
        "outcome": outcome.key,
        "name": outcome.name.say(language),
        "solo": outcome.solo,
        "black_places": [list(places) for places in outcome.black_places],
        "black": outcome.black_score(rules),
        "red": outcome.red_score(rules),
    }


def _read_play(typed: object, index: int) -> tuple[Card, ...]:
    try:
        if cards := read_cards(typed, (index,)):
            return cards
        raise Illegal(messages.NO_CARDS(), (index,))
    except GameError as error:
        raise at_hand(error, index) from None


def _describe_play(cards: Sequence[Card], play: Play | None, language: Language, explain: bool) -> Json:
    result: Json = {"cards": list(cards), "type": None, "name": None, "strength": None}
    if play:
        result.update(type=play.type, name=PLAY_NAMES[play.type].say(language), strength=play.strength)
    if explain:
        result["explanation"] = [_explain_play(cards, play).as_json(language)]
    return result


def _explain_play(cards: Sequence[Card], play: Play | None) -> Message:
    if play is None:
        return messages.NOT_A_PLAY(cards=list(cards))
    return messages.PLAY(cards=list(cards), type=play.type, card=play.key_card)
