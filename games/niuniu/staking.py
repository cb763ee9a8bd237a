"""The bids and bets of a refereed round, as they come in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from games.contract import Json, Table
from games.errors import Illegal
from games.niuniu import referee_messages as messages
from games.niuniu.banker import candidates, winning_bid
from games.niuniu.messages import BET_BEYOND_STACK
from games.niuniu.rules import Rules
from games.niuniu.stacks import largest_bet
from games.reading import read_integer
from games.referee import Start, Untimely
from games.seating import Seating


@dataclass(frozen=True, slots=True, repr=False)
class Stakes:
    rules: Rules
    table: Table
    seating: Seating
    lots: Sequence[int]
    """The players, shuffled: of equal highest bids, the first here takes the bank."""
    named_banker: int | None
    bids: Mapping[int, int] = field(default_factory=dict)
    bets: Mapping[int, int] = field(default_factory=dict)

    @classmethod
    def open(cls, start: Start, lots: Sequence[int]) -> "Stakes":
        rules = Rules.of(start.rules)
        seating = start.seating.without([seat for seat, held in enumerate(start.table.stacks or ()) if held <= 0])
        if "banker" not in start.options:
            return cls(rules, start.table, seating, lots, None)
        if rules.banker in ("bid", "none"):
            raise Illegal(messages.BANKER_NOT_NAMED(), ("banker",))
        return cls(rules, start.table, seating, lots, seating.read_player(start.options["banker"], ("banker",)))

    @property
    def to_bid(self) -> list[int]:
        return [seat for seat in self.seating.playing if seat not in self.bids] if self.rules.banker == "bid" else []

    @property
    def to_bet(self) -> list[int]:
        banker = self.banker
        return [seat for seat in self.seating.playing if seat != banker and seat not in self.bets]

    @property
    def banker(self) -> int | None:
        if self.to_bid or self.rules.banker == "none":
            return None
        if self.bids:
            return min(candidates(self.bids), key=self.lots.index)
        return self.seating.first_from(self.table.due) if self.named_banker is None else self.named_banker

    def bid(self, seat: int, bid: object) -> "Stakes":
        if seat in self.bids:
            raise Untimely(messages.ALREADY_BID())
        return replace(self, bids={**self.bids, seat: read_integer(bid, ("bid",), 0, self.rules.max_bid)})

    def bet(self, seat: int, given: object) -> "Stakes":
        if seat not in self.to_bet:
            raise Untimely(messages.ALREADY_BET() if seat in self.bets else messages.BANKER_DOES_NOT_BET())
        bet = read_integer(given, ("bet",), 1, self.rules.max_bet)
        if bet > (limit := self._largest_bet(seat)):
            raise Illegal(BET_BEYOND_STACK(seat=seat, bet=bet, max=limit, stack=self._holding(seat)), ("bet",))
        return replace(self, bets={**self.bets, seat: bet})

    def public(self) -> Json:
        """What the whole table sees of the bids and bets. No bid shows until the last is in."""
        spread, banker, bids = self.seating.spread, self.banker, {} if self.to_bid else self.bids
        bettors = () if self.to_bid else (seat for seat in self.seating.playing if seat != banker)
        tied = candidates(bids) if bids else []
        return {
            "banker_rule": self.rules.banker,
            "max_bid": self.rules.max_bid,
            "bids": spread(bids),
            "banker": banker,
            "bid": None if self.to_bid else self._winning_bid,
            "drawn_among": tied if len(tied) > 1 else [],
            "max_bets": spread({seat: self._largest_bet(seat) for seat in bettors}),
            "bets": spread(self.bets),
            "stacks": spread({seat: self._holding(seat) for seat in self.seating.playing}),
        }

    def entered(self, hands: Mapping[int, Json]) -> Json:
        """The round with these hands, by seat."""
        seats = {seat: self._staked_by(seat) | hand for seat, hand in hands.items()}
        out = [seat for seat in range(self.seating.count) if seat not in self.seating.playing]
        return {
            **({} if self.banker is None else {"banker": self.banker}),
            "seats": self.seating.spread(seats),
            **({"sitting_out": out} if out else {}),
        }

    @property
    def _winning_bid(self) -> int:
        return winning_bid(self.bids) if self.bids else 1

    def _staked_by(self, seat: int) -> Json:
        return {name: made[seat] for name, made in (("bid", self.bids), ("bet", self.bets)) if seat in made}

    def _holding(self, seat: int) -> int | None:
        return self.table.stacks[seat] if self.table.stacks else None

    def _largest_bet(self, seat: int) -> int:
        return largest_bet(self._holding(seat), self._winning_bid, self.rules)
