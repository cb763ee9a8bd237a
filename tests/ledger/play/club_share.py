"""A round in which the club's own account has points, which only an import makes."""

from dataclasses import replace

from ledger.clubs.locking import club_write
from ledger.play.drafts import Draft
from ledger.play.recording import NextRound
from ledger.play.sessions import get_session
from ledger.play.settling import settle
from ledger.play.storing import record


def record_with_club_share(caller, session_id, entered, share, played_at=None):
    with club_write(caller.club.pk):
        table = NextRound(get_session(caller, session_id))
        setting = replace(table.setting(Draft(entered, played_at=played_at)), club_share=share)
        record(table.write(caller, [settle(setting, entered)]))
