"""How what players hold limits bets and payments. A holding of None is no limit."""

from collections.abc import Mapping

from games.niuniu.rules import Rules


def largest_bet(holding: int | None, bid: int, rules: Rules) -> int:
    """The largest bet whose worst loss could be paid in full. 1 is always allowed."""
    if holding is None:
        return rules.max_bet
    worst_loss = rules.base * max(bid, 1) * rules.top_multiplier
    return max(1, min(rules.max_bet, holding // worst_loss))


def affordable(owed: int, holding: int | None) -> int:
    return owed if holding is None else min(owed, holding)


def share_out(funds: int | None, claims: Mapping[int, int]) -> dict[int, int]:
    """Pays claims by seat in full or, if funds are short, in proportion: largest remainder, then lower seat."""
    total = sum(claims.values())
    if funds is None or funds >= total:
        return dict(claims)
    shares = {seat: claim * funds // total for seat, claim in claims.items()}
    by_remainder = sorted(claims, key=lambda seat: (-(claims[seat] * funds % total), seat))
    for seat in by_remainder[: funds - sum(shares.values())]:
        shares[seat] += 1
    return shares
