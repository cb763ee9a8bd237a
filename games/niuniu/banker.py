"""Who holds the bank, and who holds it next."""

from collections.abc import Mapping
from dataclasses import dataclass

from games.contract import Draw
from games.errors import Illegal
from games.niuniu import messages
from games.niuniu.entry import Entry
from games.niuniu.rules import Rules
from games.seating import Seating
from games.text import Message


@dataclass(frozen=True, slots=True)
class Bank:
    """Who banks a round, at what bid, and why."""

    seat: int | None
    """None where everyone is compared with the best hand."""
    bid: int
    reason: Message
    drawn: bool = False


def candidates(bids: Mapping[int, int]) -> list[int]:
    """The seats that bid highest: all of them, if all passed."""
    highest = max(bids.values())
    return sorted(seat for seat, bid in bids.items() if bid == highest)


def winning_bid(bids: Mapping[int, int]) -> int:
    """The highest bid, or 1 if all passed."""
    return max(1, *bids.values())


def find_bank(entry: Entry, rules: Rules, due: int, draw: Draw) -> Bank:
    """The banker under the house's rule. Refuses a named banker who was outbid, and draws among equal bids."""
    if rules.banker == "none":
        return Bank(None, 1, messages.NO_BANKER())
    if rules.banker == "bid":
        return _auction(entry, draw)
    seat = entry.seating.first_from(due) if entry.banker is None else entry.banker
    return Bank(seat, 1, messages.BANKER(seat=seat))


def due_after(banker: int, seating: Seating, rules: Rules, due: int) -> int:
    """Whose turn it is to bank next, unless a hand takes the bank."""
    if rules.banker in ("bid", "none"):
        return due
    return (banker + 1) % seating.count if rules.banker == "rotate" else banker


def _auction(entry: Entry, draw: Draw) -> Bank:
    bids = {seat: player.bid for seat, player in entry.players.items()}
    tied, bid = candidates(bids), winning_bid(bids)
    if entry.banker is not None and entry.banker not in tied:
        refusal = messages.BANKER_OUTBID(seat=entry.banker, bid=bids[entry.banker], highest=bid, seats=tied)
        raise Illegal(refusal, ("banker",))
    if len(tied) == 1:
        return Bank(tied[0], bid, messages.BANKER_BID(seat=tied[0], bid=bid))
    seat = draw(tied) if entry.banker is None else entry.banker
    wording = messages.BANKER_DRAWN if bids[seat] else messages.ALL_PASSED
    return Bank(seat, bid, wording(seat=seat, bid=bid, seats=tied), drawn=entry.banker is None)
