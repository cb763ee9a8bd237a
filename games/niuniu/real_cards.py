"""The showdown at a table with real cards: hands are entered face up, and the table decides what they can't."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from games.cards import refuse_shared_cards
from games.contract import Json
from games.errors import Illegal, Malformed
from games.niuniu import referee_messages as messages
from games.niuniu.arranging import describe_type
from games.niuniu.entry import read_entry
from games.niuniu.hands import read_hand
from games.niuniu.messages import BEST_UNDECIDED, TIE_UNDECIDED
from games.niuniu.rules import Rules
from games.niuniu.settlement import settle_entry
from games.niuniu.staking import Stakes
from games.reading import read_boolean, read_choice
from games.referee import Untimely
from games.text import Language

SHOWDOWN_FIELDS = ("cards", "type", "beats_banker", "best")


@dataclass(frozen=True, slots=True)
class Calls:
    """The hands entered so far, and the question about a tie that is still open."""

    hands: Mapping[int, Json] = field(default_factory=dict)
    """Each seat's `cards` or `type`, and `beats_banker` once that has been answered."""
    named: Json = field(default_factory=dict)
    """`best`, once that has been answered."""
    question: str | None = None
    """The field that the round still lacks, though every hand is in."""
    asked: Sequence[int] = ()

    def after(self, seat: int, action: Json, stakes: Stakes) -> "Calls":
        (name, value), *others = action.items()
        if others:
            raise Malformed(messages.ONE_AT_A_TIME(fields=list(action)), (others[0][0],))
        if name in ("cards", "type"):
            calls = self._with_hand(seat, name, value, stakes)
        elif name != self.question or seat not in self.asked:
            raise Untimely(messages.NOT_ASKED(field=name), (name,))
        elif name == "best":
            calls = Calls(self.hands, {"best": stakes.seating.read_player(value, (name,))})
        else:
            calls = Calls({**self.hands, seat: {**self.hands[seat], name: read_boolean(value, (name,))}})
        return calls._with_question(stakes, name) if len(calls.hands) == len(stakes.seating.playing) else calls

    def public(self, rules: Rules, language: Language, *, asking: bool) -> Json:
        types = [describe_type(kind, rules, language) for kind in rules.types] if asking else []
        return {"question": self.question, "types": types}

    def _with_hand(self, seat: int, name: str, value: object, stakes: Stakes) -> "Calls":
        """Adds a seat's hand. A hand may be entered again to mend a slip. Any tie is then asked about afresh."""
        rules = stakes.rules
        shown = list(read_hand(value, rules, (name,)).cards) if name == "cards" else value
        if name == "type":
            read_choice(value, (name,), rules.types)
        hands = {other: _without_answer(hand) for other, hand in self.hands.items()} | {seat: {name: shown}}
        cards = stakes.seating.spread({other: hand.get("cards") for other, hand in hands.items()})
        refuse_shared_cards(cards, [("cards",)] * len(cards))
        return Calls(hands)

    def _with_question(self, stakes: Stakes, just_given: str) -> "Calls":
        """Tries to settle the round, and turns an undecided tie into the question to ask the table."""
        try:
            entry = read_entry(stakes.entered(self.hands) | self.named, stakes.rules, stakes.table)
            settle_entry(entry, stakes.rules, stakes.table.due, draw=min)
        except Illegal as error:
            if error.message.code == TIE_UNDECIDED.code:
                return replace(self, question="beats_banker", asked=(error.message.params["seat"],))
            if error.message.code == BEST_UNDECIDED.code:
                return replace(self, question="best", asked=tuple(error.message.params["seats"]))
            raise Illegal(error.message, (just_given,)) from None
        return self


def _without_answer(hand: Json) -> Json:
    return {name: value for name, value in hand.items() if name != "beats_banker"}
