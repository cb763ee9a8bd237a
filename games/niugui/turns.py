"""A round of Niugui, turn by turn."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from games.cards import DECK, Card, refuse_shared_cards
from games.errors import Illegal
from games.niugui import messages
from games.niugui.outcomes import Outcome, outcome_of
from games.niugui.plays import Play, make_play, plays_in
from games.niugui.rules import PLAYERS, Rules
from games.seating import Seating
from games.text import Message

OPENING_CARD = "4D"
BLACK_CARDS = ("2S", "3S")


def deal(deck: Sequence[Card], first: int = 0) -> list[tuple[Card, ...]]:
    """A shuffled deck dealt round the table. Seat `first` and the next get 14 cards."""
    return [tuple(deck[(seat - first) % PLAYERS :: PLAYERS]) for seat in range(PLAYERS)]


@dataclass(frozen=True, slots=True)
class Position:
    """Where a round stands. Seats are the session's: one that sits out has no cards and never gets a turn."""

    rules: Rules
    hands: tuple[frozenset[Card], ...]
    players: tuple[int, ...]
    black: tuple[int, ...]
    turn: int | None
    """None once the round is over."""
    to_beat: Play | None = None
    """None when the seat whose turn it is leads."""
    owner: int | None = None
    """Who made the latest play. If another seat now leads, the lead came to it by 接风."""
    passed: frozenset[int] = frozenset()
    finish: tuple[int, ...] = ()

    @classmethod
    def start(cls, hands: Sequence[Sequence[Card] | None], rules: Rules) -> "Position":
        """The position before the first play. `hands` is by seat, with None for a seat that sits out."""
        players = _check_deal(hands)
        held = tuple(frozenset(hand or ()) for hand in hands)
        black = tuple(seat for seat in players if not held[seat].isdisjoint(BLACK_CARDS))
        return cls(rules, held, players, black, turn=next(seat for seat in players if OPENING_CARD in held[seat]))

    @property
    def outcome(self) -> Outcome | None:
        return outcome_of(self.black, self.finish)

    @property
    def lead_inherited(self) -> bool:
        """Whether the lead passed to the next seat because the last trick's winner had gone out (接风)."""
        return self.to_beat is None and self.owner is not None and self.turn not in (None, self.owner)

    @property
    def may_pass(self) -> bool:
        return self.turn is not None and self.objection(self.turn, ()) is None

    def legal_plays(self) -> list[Play]:
        """What the seat whose turn it is may play, smallest and weakest first. A pass is not listed."""
        if self.turn is None:
            return []
        size = len(self.to_beat.cards) if self.to_beat else None
        return [play for play in plays_in(self.hands[self.turn], self.rules, size) if not self._objection_to(play)]

    def objection(self, seat: int, cards: Collection[Card]) -> Message | None:
        """Why that seat may not play those cards now (none is a pass), or None if it may."""
        if self.turn is None:
            return messages.ROUND_OVER()
        if seat != self.turn:
            locked = self.rules.pass_locks and seat in self.passed
            return (messages.PASS_LOCKED if locked else messages.OUT_OF_TURN)(turn=self.turn)
        if not cards:
            return None if self.to_beat else messages.LEADER_MUST_PLAY()
        if missing := [card for card in cards if card not in self.hands[seat]]:
            return messages.CARD_NOT_HELD(card=missing[0])
        play = make_play(cards, self.rules) if len(set(cards)) == len(cards) else None
        return self._objection_to(play) if play else messages.NOT_A_PLAY(cards=list(cards))

    def move(self, seat: int, cards: Collection[Card] = ()) -> "Position":
        """The position after a play, or after a pass if there are no cards."""
        if objection := self.objection(seat, cards):
            raise Illegal(objection)
        play = make_play(cards, self.rules)
        moved = self._after_play(seat, play) if play else replace(self, passed=self.passed | {seat})
        return moved._hand_on(seat)

    def _objection_to(self, play: Play) -> Message | None:
        if self.owner is None and OPENING_CARD not in play.cards:
            return messages.OPENING_CARD_MISSING(card=OPENING_CARD)
        if self.to_beat is None or play.beats(self.to_beat):
            return None
        if len(play.cards) != len(self.to_beat.cards):
            return messages.WRONG_PLAY_SIZE(count=len(play.cards), expected=len(self.to_beat.cards))
        return messages.PLAY_TOO_LOW(cards=list(play.cards), to_beat=list(self.to_beat.cards))

    def _after_play(self, seat: int, play: Play) -> "Position":
        left = self.hands[seat].difference(play.cards)
        return replace(
            self,
            hands=(*self.hands[:seat], left, *self.hands[seat + 1 :]),
            to_beat=play,
            owner=seat,
            passed=self.passed if self.rules.pass_locks else frozenset(),
            finish=self.finish if left else (*self.finish, seat),
        )

    def _hand_on(self, mover: int) -> "Position":
        assert self.owner is not None  # Nobody may pass before the first play.
        if self.outcome:
            return replace(self, turn=None)
        for seat in self._holders_from(mover + 1):
            if seat != self.owner and seat not in self.passed:
                return replace(self, turn=seat)
        return replace(self, turn=self._holders_from(self.owner)[0], to_beat=None, passed=frozenset())

    def _holders_from(self, first: int) -> list[int]:
        count = len(self.hands)
        return [seat % count for seat in range(first, first + count) if self.hands[seat % count]]


def _check_deal(hands: Sequence[Sequence[Card] | None]) -> tuple[int, ...]:
    sizes = {seat: len(set(hand)) for seat, hand in enumerate(hands) if hand is not None}
    Seating(len(hands), tuple(sizes)).require_players(PLAYERS, PLAYERS, ("hands",))
    for seat, size in sizes.items():
        if size not in (13, 14):
            raise Illegal(messages.WRONG_HAND_SIZE(seat=seat, count=size), ("hands", seat))
    refuse_shared_cards(hands, [("hands", seat) for seat in range(len(hands))])
    dealt = {card for hand in hands for card in hand or ()}
    if missing := [card for card in DECK if card not in dealt]:
        raise Illegal(messages.CARDS_NOT_DEALT(cards=missing), ("hands",))
    return tuple(sizes)
