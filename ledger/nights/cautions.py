"""What a night's organiser should know of: too many let in, a slip that is owed, a rematch that is left."""

from django.utils.translation import gettext as _

from ledger.nights.expected import signups_of
from ledger.nights.models import Seating, TableSession
from ledger.nights.state import NightState
from ledger.play.cautions import Warnings
from ledger.play.models import Round


def paper_tables(seating: Seating) -> list[TableSession]:
    """The sessions of a seating that can take a slip: all but those that broke up and went on as another."""
    sessions = list(seating.sessions.select_related("session", "table").order_by("table__number", "broke_up", "-pk"))
    went_on = {(each.table_id, *was["seats"]): each for each in sessions[::-1] for was in each.earlier_seats}
    return [
        each
        for each in sessions
        if not each.broke_up or went_on.get((each.table_id, *each.session.seats), each) is each
    ]


def slips_owed(seating: Seating) -> list[TableSession]:
    """The tables that someone has left with nothing recorded, so that their scores can only be on paper."""
    if not seating.sessions.exclude(broke_up=False, earlier_seats=[]).exists():
        return []
    scored = set(Round.objects.standing().filter(session__at_night__seating=seating).values_list("session", flat=True))
    left = (each for each in paper_tables(seating) if each.broke_up or each.earlier_seats)
    return [each for each in left if each.session_id not in scored]


def night_warnings(state: NightState, rematches: list[tuple[int, int, int]]) -> Warnings:
    """Warnings about the night as it stands. They name no player, since an answer may be stored."""
    night, warnings = state.night, {}
    if night.signup_limit and not state.started and not night.ended_at:
        to_come = sum(not each.checked_in and not each.waiting for each in signups_of(state))
        if (count := len(state.present) + to_come) > night.signup_limit:
            text = _("Over the limit of %(limit)s: %(count)s are checked in or have a place.")
            warnings["over_limit"] = text % {"limit": night.signup_limit, "count": count}
    if state.started and not night.ended_at and (owed := slips_owed(state.started[-1])):
        text = _("Someone left table %(tables)s before any score was in. If it kept paper, enter its slip.")
        warnings["slip_owed"] = text % {"tables": ", ".join(str(each.table.number) for each in owed)}
    if rematches:
        text = _("No pairing was found without a rematch. There is one at table %(tables)s.")
        warnings["rematch"] = text % {"tables": ", ".join(dict.fromkeys(str(each[0]) for each in rematches))}
    return warnings
