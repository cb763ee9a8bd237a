"""The bridge between a stored round and the rules."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from games import GAMES
from games.contract import Settlement, Table
from ledger.clubs.merges import Merges
from ledger.clubs.players import seated_players
from ledger.journal.models import Transaction
from ledger.journal.posting import CLUB, Line, Posting
from ledger.play.models import Round, RoundValues
from ledger.refusals import Conflict, refusing_at


def seat_names(values: RoundValues, merges: Merges) -> list[str]:
    return [str(player) for player in seated_players(values.seats, merges)]


def _settle(game: str, values: RoundValues, entered: Mapping[str, Any]) -> Settlement:
    def draw(seats: Sequence[int]) -> int:
        # A draw that was made stands, for as long as that seat is in it.
        return values.drawn if values.drawn is not None and values.drawn in seats else secrets.choice(seats)

    rules = GAMES[game].read_rules(values.rules)
    return GAMES[game].settle(entered, rules, Table(seats=len(values.seats), **values.table), draw)


def settle_again(game: str, values: RoundValues) -> Settlement:
    """What today's rules code makes of a stored round. Nothing is changed."""
    with refusing_at():
        return _settle(game, values, values.entered)


def settle_into(game: str, played: Round, entered: Mapping[str, Any]) -> None:
    """Fills in a round that has its seats, rules and table."""
    with refusing_at(seat_names=lambda: seat_names(played, Merges.of(played.session.club_id))):
        settlement = _settle(game, played, entered)
    played.entered = GAMES[game].canonical(entered)
    played.rules_version = GAMES[game].version
    played.scores = list(settlement.scores)
    played.outcome = settlement.outcome or ""
    played.facts = settlement.facts
    played.next_due = settlement.next_due
    played.drawn = settlement.drawn


def require_different_people(played: Round, merges: Merges) -> None:
    """Two seats can come to be one person through a merge."""
    seat_of: dict[int, int] = {}
    for seat, (person, score) in enumerate(zip(merges.people(played.seats), played.scores, strict=True)):
        if score is not None and seat_of.setdefault(person, seat) != seat:
            detail = _("The players in seats %(first)s and %(second)s have been merged into one person.")
            raise Conflict("same_person_twice", detail % {"first": seat_of[person], "second": seat})


def lines_of(values: RoundValues) -> list[Line]:
    """A draw posts zeros, so the journal knows who played. Those who sat out get no entry."""
    lines: list[Line] = list(values.scores_by_player.items())
    if share := values.table.get("club_share"):
        lines.append((CLUB, share))
    return lines


def posting_for(played: Round) -> Posting:
    reference = {"session": played.session_id, "round": played.number}
    return Posting(Transaction.Kind.ROUND, played.day, lines_of(played), reference)
