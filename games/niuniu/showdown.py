"""Which hand wins: by type, else by the house's rule for the banker, else by the cards, else by the table's word."""

from collections.abc import Collection
from dataclasses import dataclass

from games.cards import RANKS, RUNS
from games.errors import Illegal
from games.niuniu import messages
from games.niuniu.entry import Entry, Player
from games.niuniu.evaluator import evaluator_for
from games.niuniu.rules import Rules
from games.text import Message


@dataclass(frozen=True, slots=True)
class Duel:
    winner: Player
    loser: Player


def against_banker(player: Player, banker: Player, rules: Rules) -> Duel:
    """Who wins. Refuses a tie that nothing decides, and a `beats_banker` that the hands or the house contradict."""
    path = ("seats", player.seat, "beats_banker")
    if player.type == banker.type and _ties_go_to_banker(rules):
        if player.beats_banker:
            raise Illegal(messages.TIE_IS_THE_BANKERS(seat=player.seat, type=player.type), path)
        return Duel(banker, player)
    wins = _beats(player, banker, rules)
    if wins is None:
        if player.beats_banker is None:
            raise Illegal(messages.TIE_UNDECIDED(seat=player.seat, type=player.type), path)
        wins = player.beats_banker
    elif player.beats_banker not in (None, wins):
        raise Illegal(messages.CALL_CONTRADICTED(seat=player.seat), path)
    return Duel(player, banker) if wins else Duel(banker, player)


def best_type(entry: Entry, rules: Rules) -> str:
    return min((player.type for player in entry.players.values()), key=rules.types.index)


def best_hand(entry: Entry, duels: Collection[Duel], rules: Rules) -> Player:
    """The player with the best hand. Refuses a wrong `best`, or none where the cards and duels don't decide."""
    beaten = {duel.loser.seat for duel in duels}
    # Higher cards that lost a tie to the banker count for nothing.
    rivals = [each for each in entry.players.values() if not (each.seat in beaten and _ties_go_to_banker(rules))]
    unbeaten = [
        seat
        for seat, player in entry.players.items()
        if seat not in beaten and not any(_beats(other, player, rules) for other in rivals)
    ]
    if entry.best is None and len(unbeaten) > 1:
        raise Illegal(messages.BEST_UNDECIDED(seats=unbeaten, type=best_type(entry, rules)), ("best",))
    if entry.best is not None and entry.best not in unbeaten:
        raise Illegal(messages.NOT_THE_BEST(seat=entry.best), ("best",))
    return entry.players[unbeaten[0] if entry.best is None else entry.best]


def refuse_circles(duels: Collection[Duel], banker: Player, rules: Rules) -> None:
    """Refuses calls in which a hand said to lose to the banker's is better than one said to beat it."""
    winners = [duel.winner for duel in duels if duel.loser is banker]
    for loser in (duel.loser for duel in duels if duel.winner is banker):
        if any(_beats(loser, winner, rules) for winner in winners):
            raise Illegal(messages.CALL_CONTRADICTED(seat=loser.seat), ("seats", loser.seat, "beats_banker"))


def explain_tie(duel: Duel, rules: Rules) -> Message:
    """Why one of two hands of the same type won."""
    tie = {"winner": duel.winner.seat, "loser": duel.loser.seat, "type": duel.winner.type}
    if _ties_go_to_banker(rules):
        return messages.TIE_TO_BANKER(**tie)
    if duel.winner.hand is None or duel.loser.hand is None:
        return messages.TIE_CALLED(**tie)
    evaluator = evaluator_for(rules.ranking)
    won, lost = duel.winner.hand.cards, duel.loser.hand.cards
    high, low = evaluator.read(won).height, evaluator.read(lost).height
    if high is None or low is None or high == low:
        card, beaten = evaluator.top_card(won), evaluator.top_card(lost)
        return (messages.TIE_BY_SUIT if card[0] == beaten[0] else messages.TIE_BY_CARD)(**tie, card=card, beaten=beaten)
    if duel.winner.type in ("bomb", "full_house"):
        return messages.TIE_BY_SET(**tie, rank=RANKS[high], beaten=RANKS[low])
    return messages.TIE_BY_RUN(**tie, rank=RUNS[high][-1], beaten=RUNS[low][-1])


def _ties_go_to_banker(rules: Rules) -> bool:
    return rules.type_ties == "banker" and rules.banker != "none"


def _beats(player: Player, other: Player, rules: Rules) -> bool | None:
    """Whether `player` beats `other`. None where the types are equal and a hand wasn't shown."""
    if player.hand and other.hand:
        return player.hand.strength > other.hand.strength
    if player.type == other.type:
        return None
    return rules.types.index(player.type) < rules.types.index(other.type)
