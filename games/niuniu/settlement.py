"""A round from its entry to its scores."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from games.cards import AT_SEAT
from games.contract import Draw, Json, Settlement
from games.errors import Illegal
from games.niuniu import messages
from games.niuniu.banker import Bank, due_after, find_bank
from games.niuniu.entry import Entry, Player
from games.niuniu.hand_types import TYPE_NAMES
from games.niuniu.payments import Payment, net_scores, pay
from games.niuniu.rules import Rules
from games.niuniu.showdown import Duel, against_banker, best_hand, best_type, explain_tie, refuse_circles
from games.niuniu.stacks import largest_bet
from games.scores import by_seat
from games.text import Language, Message


@dataclass(frozen=True, slots=True, kw_only=True)
class PlayedRound(Settlement):
    """A settlement that came from hands, with the detail that a report shows and `facts` leave out."""

    entry: Entry
    rules: Rules
    payments: tuple[Payment, ...]

    def detail(self, language: Language) -> Json:
        hands = {seat: _describe_hand(player, self.rules, language) for seat, player in self.entry.players.items()}
        return {
            "banker": self.facts["banker"],
            "bid": self.facts["bid"],
            "hands": self.entry.seating.spread(hands),
            "payments": [payment.as_json() for payment in self.payments],
        }


def settle_entry(entry: Entry, rules: Rules, due: int, draw: Draw) -> PlayedRound:
    """Finds the banker, compares the hands and pays. Refuses a bet beyond a stack, and a tie left undecided."""
    bank = find_bank(entry, rules, due, draw)
    _check_stakes(entry, bank, rules)
    duels, best = _show_down(entry, bank, rules)
    payments = pay(duels, bank, rules)
    heir = best if _takes_bank(entry, rules) else None
    return PlayedRound(
        scores=by_seat(net_scores(payments, entry.seating.playing), entry.seating),
        outcome=None,
        facts=_facts(entry, bank),
        explanation=tuple(_explain(entry, bank, duels, payments, heir, rules)),
        next_due=_next_due(entry, bank, heir, rules, due),
        drawn=bank.seat if bank.drawn else None,
        entry=entry,
        rules=rules,
        payments=tuple(payments),
    )


def _check_stakes(entry: Entry, bank: Bank, rules: Rules) -> None:
    for seat, player in entry.players.items():
        if player.beats_banker is not None and bank.seat in (None, seat):
            raise Illegal(messages.NO_BANKER_TO_BEAT(seat=seat), ("seats", seat, "beats_banker"))
        # The banker's own bet is let pass: it may have been entered before the draw.
        if seat != bank.seat and player.bet > (limit := largest_bet(player.holding, bank.bid, rules)):
            refusal = messages.BET_BEYOND_STACK(seat=seat, bet=player.bet, max=limit, stack=player.holding)
            raise Illegal(refusal, ("seats", seat, "bet"))


def _show_down(entry: Entry, bank: Bank, rules: Rules) -> tuple[list[Duel], Player | None]:
    """Every comparison, and the best hand if it matters or was named."""
    if bank.seat is None:
        best = best_hand(entry, (), rules)
        return [Duel(best, player) for player in entry.players.values() if player is not best], best
    banker = entry.players[bank.seat]
    duels = [against_banker(player, banker, rules) for player in entry.players.values() if player is not banker]
    refuse_circles(duels, banker, rules)
    return duels, best_hand(entry, duels, rules) if entry.best is not None or _takes_bank(entry, rules) else None


def _takes_bank(entry: Entry, rules: Rules) -> bool:
    return rules.banker == "niu_niu" and best_type(entry, rules) in rules.types_taking_bank


def _next_due(entry: Entry, bank: Bank, heir: Player | None, rules: Rules, due: int) -> int:
    if heir:
        return heir.seat
    return due if bank.seat is None else due_after(bank.seat, entry.seating, rules, due)


def _facts(entry: Entry, bank: Bank) -> Json:
    players = entry.players.items()
    return {
        "banker": bank.seat,
        "bid": bank.bid,
        "bets": entry.seating.spread({seat: player.bet for seat, player in players if seat != bank.seat}),
        "types": entry.seating.spread({seat: player.type for seat, player in players}),
    }


def _explain(
    entry: Entry, bank: Bank, duels: Sequence[Duel], payments: Sequence[Payment], heir: Player | None, rules: Rules
) -> Iterator[Message]:
    yield bank.reason
    for seat, player in entry.players.items():
        steps = (
            player.hand.explain(rules.ranking.counting) if player.hand else (messages.TYPE_CALLED(type=player.type),)
        )
        yield from (step.after(AT_SEAT(seat=seat)) for step in steps)
    yield from (explain_tie(duel, rules) for duel in duels if duel.winner.type == duel.loser.type)
    for payment in payments:
        yield from payment.explain(bank.seat)
    if heir:
        yield messages.TAKES_BANK(seat=heir.seat, type=heir.type)


def _describe_hand(player: Player, rules: Rules, language: Language) -> Json:
    if player.hand:
        return player.hand.as_json(rules, language)
    name, multiplier = TYPE_NAMES[player.type].say(language), rules.multipliers[player.type]
    unseen = dict.fromkeys(("strength", "triple", "pair"))
    return {"cards": None, "type": player.type, "name": name, "multiplier": multiplier, **unseen, "jokers": {}}
