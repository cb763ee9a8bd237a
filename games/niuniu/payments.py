"""Who pays whom, and how much."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from games.contract import Json
from games.niuniu import messages
from games.niuniu.banker import Bank
from games.niuniu.rules import Rules
from games.niuniu.showdown import Duel
from games.niuniu.stacks import affordable, share_out
from games.text import Message


@dataclass(frozen=True, slots=True)
class Payment:
    payer: int
    payee: int
    type: str
    """The winning hand's."""
    base: int
    bid: int
    bet: int
    multiplier: int
    paid: int = 0

    @property
    def owed(self) -> int:
        return self.base * self.bid * self.bet * self.multiplier

    def as_json(self) -> Json:
        factors = {"base": self.base, "bid": self.bid, "bet": self.bet, "multiplier": self.multiplier}
        parties = {"payer": self.payer, "payee": self.payee}
        return {**parties, "type": self.type, **factors, "owed": self.owed, "paid": self.paid}

    def explain(self, banker: int | None) -> Iterator[Message]:
        yield messages.PAYMENT(**self.as_json())
        if self.paid < self.owed:
            wording = messages.BANKER_SHORT if self.payer == banker else messages.PAYER_SHORT
            yield wording(payer=self.payer, payee=self.payee, owed=self.owed, paid=self.paid)


def pay(duels: Sequence[Duel], bank: Bank, rules: Rules) -> list[Payment]:
    """The payment for each duel. Losers pay first, so that the banker can pay the winners out of what was collected."""
    collected = [_collect(duel, bank, rules) for duel in duels if duel.loser.seat != bank.seat]
    lost = [duel for duel in duels if duel.loser.seat == bank.seat]
    if not lost:
        return collected
    debts = [_debt(duel, duel.winner.bet, bank, rules) for duel in lost]
    holding = lost[0].loser.holding
    funds = None if holding is None else holding + sum(payment.paid for payment in collected)
    shares = share_out(funds, {debt.payee: debt.owed for debt in debts})
    return collected + [replace(debt, paid=shares[debt.payee]) for debt in debts]


def net_scores(payments: Sequence[Payment], players: Sequence[int]) -> dict[int, int]:
    scores = dict.fromkeys(players, 0)
    for payment in payments:
        scores[payment.payer] -= payment.paid
        scores[payment.payee] += payment.paid
    return scores


def _collect(duel: Duel, bank: Bank, rules: Rules) -> Payment:
    debt = _debt(duel, duel.loser.bet, bank, rules)
    return replace(debt, paid=affordable(debt.owed, duel.loser.holding))


def _debt(duel: Duel, bet: int, bank: Bank, rules: Rules) -> Payment:
    kind = duel.winner.type
    return Payment(duel.loser.seat, duel.winner.seat, kind, rules.base, bank.bid, bet, rules.multipliers[kind])
