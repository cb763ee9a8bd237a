"""A paper slip: a table's totals over several rounds, stored as one row of scores that counts as all of them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from games import GAMES
from ledger.clubs.callers import Caller
from ledger.clubs.merges import Merges
from ledger.play.hooks import RoundWrite
from ledger.play.models import Round, Session
from ledger.play.sessions import require_amendable
from ledger.play.settling import Setting, settle_or_refuse
from ledger.play.storing import new_write, record
from ledger.play.versions import change_round


class SlipSeat(NamedTuple):
    player_id: int
    total: int
    rounds: int


def write_slip(caller: Caller, session: Session, seats: Sequence[SlipSeat], earlier: Round | None) -> Round:
    """Stores a slip as the session's next round, or corrects the `earlier` one. The caller holds the club's lock.

    It may name more players than the game seats. A closed session takes it from whoever may amend it.
    """
    game, merges, moment = GAMES[session.game], Merges.of(session.club_id), session.closed_at or timezone.now()
    ids, totals, rounds = zip(*seats, strict=True)
    setting = Setting(session.game, ids, game.read_rules(session.rules), moment, session.club.day_of(moment))
    if earlier:
        setting = replace(setting, played_at=earlier.played_at, day=earlier.day)
    setting = replace(setting, slip_rounds=rounds, any_count=len(ids) > game.most_players(setting.rules))
    settled = settle_or_refuse(setting, {"scores": list(totals)}, merges)
    if earlier is None:
        # It is no further round, so it goes in as a forgotten one, which no limit refuses.
        return record(new_write(caller, session, merges, RoundWrite.FORGOTTEN, [settled]))[0]
    if (earlier.seats, earlier.scores, earlier.table.get("slip_rounds")) == (list(ids), list(totals), list(rounds)):
        return earlier
    require_amendable(caller, session)
    reason = _("Slip entered again")
    return change_round(caller, session, RoundWrite.CORRECTED, earlier, reason, settled.columns())
