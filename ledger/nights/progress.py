"""How far each table has got. No clock closes a session: when time is up, a table still records its round in hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.db.rows import find
from ledger.nights.models import Night, NightTable, Seating, TableSession
from ledger.play.models import Round, Session
from ledger.play.settling import Setting
from ledger.refusals import Conflict

LATE_ROUNDS_FOR = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Progress:
    session: Session
    rounds: int
    finished: bool
    on_paper: bool = False


def progress_of(seating: Seating, **only: int) -> dict[int, Progress]:
    """The rounds of each table in use, by table number. `only` narrows it, as with `session=7`."""
    in_use = list(seating.sessions.filter(broke_up=False, **only).select_related("session", "table"))
    counts = _round_counts(seating, [each.session_id for each in in_use])
    found = {}
    for each in in_use:
        rounds, late = counts.get(each.session_id, (0, 0))
        finished = bool(each.session.closed_at) or _has_finished(seating, rounds, late)
        found[each.table.number] = Progress(each.session, rounds, finished, each.slip is not None)
    return found


def unfinished_tables(seating: Seating) -> list[NightTable]:
    """The tables that haven't reached the seating's limit; none where it has no limit."""
    if not (seating.rounds or seating.time_up_at):
        return []
    playing = [number for number, table in progress_of(seating).items() if not table.finished]
    return list(seating.night.tables.filter(number__in=playing))


def _round_counts(seating: Seating, session_ids: Sequence[int]) -> dict[int, tuple[int, int]]:
    """Each session's rounds that stand, a slip's included, and how many were played after time was up."""
    late = Q(played_at__gt=seating.time_up_at) if seating.time_up_at else Q(pk=None)
    rounds = Round.objects.standing().filter(session__in=session_ids)
    on_paper = Q(table__has_key="slip_rounds")
    counted = rounds.values_list("session").annotate(
        all=Count("pk"), late=Count("pk", filter=late), slips=Count("pk", filter=on_paper)
    )
    counts = {pk: (count, over) for pk, count, over, _slips in counted}
    for pk, table in rounds.slips().values_list("session", "table") if any(each[-1] for each in counted) else ():
        counts[pk] = counts[pk][0] + max(table["slip_rounds"]) - 1, counts[pk][1]
    return counts


def _has_finished(seating: Seating, rounds: int, late: int) -> bool:
    return late > 0 or (seating.rounds is not None and rounds >= seating.rounds)


def is_at_a_night(session: Session) -> bool:
    # Every round of every session comes this way, so it is the cheapest question there is.
    return bool(find(TableSession, session_id=session.pk))


def takes_late_rounds(session: Session) -> bool:
    """Whether a night's closed session still takes rounds that an offline phone recorded before it closed.

    Not once the desk has entered the table's slip, or an official result stands, or the night is a day past.
    """
    night = Night.objects.filter(seatings__sessions__session=session, seatings__sessions__slip=None).first()
    if night is None or night.ended_at is None:
        return night is not None
    return not night.official and timezone.now() < night.ended_at + LATE_ROUNDS_FOR


def refuse_extra_rounds(session: Session, new_rounds: Sequence[Setting | Round]) -> None:
    """Refuses rounds past a seating's limit of rounds or time, unless the session was reopened after it."""
    seating = Seating.objects.filter(sessions__session=session).first()
    if seating is None or (seating.ended_at and not session.closed_at):
        return
    rounds, late = _round_counts(seating, [session.pk]).get(session.pk, (0, 0))
    for played in new_rounds:
        is_late = seating.time_up_at is not None and played.played_at > seating.time_up_at
        if late and is_late:
            detail = _("Time is up, and this table has recorded its last round. An admin can give more time.")
            raise Conflict("seating_time_up", detail)
        if seating.rounds is not None and rounds >= seating.rounds:
            detail = _("This table has played all its rounds for this seating (%(rounds)s). An admin can allow more.")
            raise Conflict("seating_rounds_played", detail % {"rounds": seating.rounds})
        rounds, late = rounds + 1, late + is_late
