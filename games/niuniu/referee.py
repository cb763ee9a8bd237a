"""A refereed round of Niuniu: bids, bets, then arranging, or with real cards the showdown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from games.cards import Card, read_cards
from games.contract import Json
from games.errors import Illegal, Malformed
from games.niuniu import referee_messages as messages
from games.niuniu.arranging import check_arrangement, describe_hand, points_of, tens_in
from games.niuniu.real_cards import SHOWDOWN_FIELDS, Calls
from games.niuniu.referee_schemas import schemas
from games.niuniu.rules import MIN_PLAYERS
from games.niuniu.shapes import HAND_SIZE
from games.niuniu.staking import Stakes
from games.reading import read_boolean, read_object
from games.referee import ROUND_OVER, SETTLED, Own, Shuffle, Start, Untimely
from games.text import Language

_FIELDS = {"bidding": ("bid",), "betting": ("bet",), "arranging": ("cards",), "showdown": SHOWDOWN_FIELDS}


class NiuniuReferee:
    """Fulfils `games.referee.Referee`."""

    def shuffle(self, start: Start, shuffle: Shuffle) -> Json:
        options = read_object(start.options, (), optional=("sitting_out", "banker", "real_cards"))
        real_cards = read_boolean(options.get("real_cards", False), ("real_cards",))
        stakes = Stakes.open(start, lots=())
        stakes.seating.require_players(MIN_PLAYERS, stakes.rules.max_players, ("sitting_out",))
        lots = list(stakes.seating.playing)
        shuffle(lots)
        if real_cards:
            return {"lots": lots, "hands": None}
        deck = list(stakes.rules.deck)
        shuffle(deck)
        hands = {seat: deck[index * HAND_SIZE :][:HAND_SIZE] for index, seat in enumerate(stakes.seating.playing)}
        return {"lots": lots, "hands": stakes.seating.spread(hands)}

    def begin(self, start: Start, secret: Json) -> "Phases":
        return Phases(Stakes.open(start, secret["lots"]), secret["hands"])

    def schemas(self) -> Mapping[str, Json]:
        return schemas()


@dataclass(frozen=True, slots=True, repr=False)
class Phases:
    """A refereed round at one moment. `after` gives the next."""

    stakes: Stakes
    dealt: Sequence[list[Card] | None] | None
    """By seat. None where the table has real cards."""
    arranged: frozenset[int] = frozenset()
    calls: Calls = field(default_factory=Calls)

    @property
    def phase(self) -> str:
        if self.stakes.to_bid:
            return "bidding"
        if self.stakes.to_bet:
            return "betting"
        if not self.waiting:
            return SETTLED
        return "arranging" if self.dealt else "showdown"

    @property
    def playing(self) -> Sequence[int]:
        return self.stakes.seating.playing

    @property
    def waiting(self) -> Sequence[int]:
        done = self.arranged if self.dealt else self.calls.hands
        to_show = [seat for seat in self.playing if seat not in done]
        return self.stakes.to_bid or self.stakes.to_bet or to_show or self.calls.asked

    @property
    def scorer_may_enter(self) -> bool:
        return self.dealt is None

    def read(self, typed: Mapping[str, Any]) -> Json:
        given = read_object(typed, (), optional=("bid", "bet", *SHOWDOWN_FIELDS))
        action = {name: value for name, value in given.items() if value is not None}
        return action | {"cards": list(read_cards(action["cards"], ("cards",)))} if "cards" in action else action

    def after(self, seat: int, action: Json) -> "Phases":
        phase = self.phase
        if phase == SETTLED:
            raise Untimely(ROUND_OVER())
        if misplaced := [name for name in action if name not in _FIELDS[phase]]:
            refusal = messages.WRONG_PHASE(phase=phase, field=misplaced[0])
            raise Untimely(refusal, (misplaced[0],))
        if phase == "arranging":
            return self._after_arranging(seat, action.get("cards", ()))
        if not action:
            raise Malformed(messages.ACTION_MISSING(phase=phase, field=_FIELDS[phase][0]), _FIELDS[phase][:1])
        if phase == "showdown":
            return replace(self, calls=self.calls.after(seat, action, self.stakes))
        stakes = self.stakes.bid(seat, action["bid"]) if phase == "bidding" else self.stakes.bet(seat, action["bet"])
        return replace(self, stakes=stakes)

    def default(self, seat: int) -> Json:
        if self.phase == "showdown":
            raise Illegal(messages.NO_DEFAULT())
        return {"bidding": {"bid": 0}, "betting": {"bet": 1}}.get(self.phase, {})

    def conceals(self, action: Json) -> bool:
        return self.phase == "bidding" or (self.phase == "arranging" and action.keys().isdisjoint(("bid", "bet")))

    def public(self, language: Language) -> Json:
        rules = self.stakes.rules
        shown = {seat: describe_hand(entry, rules, language) for seat, entry in self._shown().items()}
        return {
            **self.stakes.public(),
            "real_cards": self.dealt is None,
            "jokers": rules.jokers,
            **rules.ranking.counting._asdict(),
            "hands": self.stakes.seating.spread(shown),
            **self.calls.public(rules, language, asking=self.phase == "showdown"),
        }

    def own(self, seat: int, language: Language) -> Own:
        hand, rules = self.hands()[seat] or [], self.stakes.rules
        best = describe_hand({"cards": hand}, rules, language) if seat in self.arranged else None
        if best and self.waiting:
            # What a joker stands for may be a card that someone else holds; it is told at the showdown.
            best["jokers"] = {}
        facts = {"bid": self.stakes.bids.get(seat), "points": points_of(hand), "best": best}
        return Own(hand, [*tens_in(hand, rules.ranking.counting), ()] if hand and seat in self.waiting else (), facts)

    def hands(self) -> list[list[Card] | None]:
        """Each seat's cards, which are empty until the bets are in."""
        if self.dealt and self.phase not in ("bidding", "betting"):
            return list(self.dealt)
        return self.stakes.seating.spread({seat: [] for seat in self.playing})

    def entered(self) -> Json:
        return self.stakes.entered(self._shown()) | self.calls.named

    def standalone(self) -> Json:
        holdings = self.stakes.table.stacks
        stacks = {seat: {"stack": holdings[seat]} if holdings else {} for seat in self.playing}
        shown = {seat: entry | stacks[seat] for seat, entry in self._shown().items()}
        return self.stakes.entered(shown) | self.calls.named

    def _after_arranging(self, seat: int, cards: Sequence[Card]) -> "Phases":
        if seat in self.arranged:
            raise Untimely(messages.ALREADY_ARRANGED())
        check_arrangement(cards, self.hands()[seat] or (), self.stakes.rules.ranking.counting)
        return replace(self, arranged=self.arranged | {seat})

    def _shown(self) -> Mapping[int, Json]:
        """The hands that are face up."""
        if self.dealt is None:
            return self.calls.hands
        return {} if self.waiting else {seat: {"cards": self.dealt[seat]} for seat in self.playing}
