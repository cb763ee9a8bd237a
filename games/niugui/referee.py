"""A refereed round of Niugui: what each seat may see and do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from games.cards import DECK, Card, read_cards
from games.contract import Json
from games.errors import Illegal
from games.niugui.outcomes import OUTCOME_NAMES
from games.niugui.plays import PLAY_NAMES, in_order
from games.niugui.referee_schemas import schemas
from games.niugui.rules import PLAYERS, Rules
from games.niugui.turns import BLACK_CARDS, Position, deal
from games.reading import read_object
from games.referee import SETTLED, Own, Shuffle, Start, Untimely
from games.seating import Seating
from games.text import Language


class NiuguiReferee:
    """Fulfils `games.referee.Referee`."""

    def shuffle(self, start: Start, shuffle: Shuffle) -> Json:
        read_object(start.options, (), optional=("sitting_out",))
        seating, deck = start.seating, list(DECK)
        seating.require_players(PLAYERS, PLAYERS, ("sitting_out",))
        shuffle(deck)
        hands = (list(in_order(hand)) for hand in deal(deck, first=(start.number - 1) % PLAYERS))
        return {"hands": seating.spread(dict(zip(seating.playing, hands, strict=True)))}

    def begin(self, start: Start, secret: Json) -> "Tricks":
        return Tricks(start.seating, secret["hands"], Position.start(secret["hands"], Rules.of(start.rules)))

    def schemas(self) -> Mapping[str, Json]:
        return schemas()


@dataclass(frozen=True, slots=True, repr=False)
class Tricks:
    seating: Seating
    dealt: Sequence[Sequence[Card] | None]
    position: Position
    moves: tuple[tuple[int, Sequence[Card]], ...] = ()
    trick_from: int = 0
    """Where in `moves` the trick on the table began."""

    scorer_may_enter = False

    @property
    def phase(self) -> str:
        return SETTLED if self.position.turn is None else "playing"

    @property
    def playing(self) -> Sequence[int]:
        return self.seating.playing

    @property
    def waiting(self) -> Sequence[int]:
        return () if self.position.turn is None else (self.position.turn,)

    def read(self, typed: Mapping[str, Any]) -> Json:
        cards = read_object(typed, (), optional=("cards",)).get("cards")
        return {"cards": [] if cards is None else list(in_order(read_cards(cards, ("cards",))))}

    def after(self, seat: int, action: Json) -> "Tricks":
        cards = action["cards"]
        try:
            position = self.position.move(seat, cards)
        except Illegal as error:
            raise (Illegal(error.message, ("cards",)) if seat in self.waiting else Untimely(error.message)) from None
        trick_from = self.trick_from if self.position.to_beat else len(self.moves)
        return replace(self, position=position, moves=(*self.moves, (seat, cards)), trick_from=trick_from)

    def default(self, seat: int) -> Json:
        return {"cards": [] if self.position.may_pass else list(self.position.legal_plays()[0].cards)}

    def conceals(self, action: Json) -> bool:
        return False

    def public(self, language: Language) -> Json:
        position, outcome = self.position, self.position.outcome
        return {
            "to_beat": self._to_beat(language),
            "opening": not self.moves,
            "lead_inherited": position.lead_inherited,
            "trick": [{"seat": seat, "cards": list(cards)} for seat, cards in self.moves[self.trick_from :]],
            "passed": sorted(position.passed),
            "cards_left": self.seating.spread({seat: len(position.hands[seat]) for seat in self.playing}),
            "finish": list(position.finish),
            "sides": self.seating.spread(self._sides_shown()),
            "outcome": outcome.key if outcome else None,
            "outcome_name": OUTCOME_NAMES[outcome.key].say(language) if outcome else None,
        }

    def own(self, seat: int, language: Language) -> Own:
        position = self.position
        plays = [play.cards for play in position.legal_plays()] if seat in self.waiting else []
        if seat in self.waiting and position.may_pass:
            plays.append(())
        return Own(in_order(position.hands[seat]), plays, {"side": self._side(seat), "solo": position.black == (seat,)})

    def hands(self) -> list[list[Card] | None]:
        return self.seating.spread({seat: list(in_order(self.position.hands[seat])) for seat in self.playing})

    def entered(self) -> Json:
        moves = [{"seat": seat, "cards": list(cards)} for seat, cards in self.moves]
        out = [seat for seat in range(self.seating.count) if seat not in self.playing]
        return {"hands": list(self.dealt), "moves": moves, **({"sitting_out": out} if out else {})}

    def standalone(self) -> Json:
        return self.entered()

    def _to_beat(self, language: Language) -> Json | None:
        play = self.position.to_beat
        if play is None:
            return None
        name = PLAY_NAMES[play.type].say(language)
        return {"seat": self.position.owner, "cards": list(play.cards), "type": play.type, "name": name}

    def _side(self, seat: int) -> str:
        return "black" if seat in self.position.black else "red"

    def _sides_shown(self) -> dict[int, str]:
        """The sides that everyone knows, by seat: black on playing ♠2 or ♠3, and all once both are down."""
        shown = [seat for seat, cards in self.moves for card in cards if card in BLACK_CARDS]
        known = self.playing if len(shown) == len(BLACK_CARDS) or not self.waiting else shown
        return {seat: self._side(seat) for seat in known}
