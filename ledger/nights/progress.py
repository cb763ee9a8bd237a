"""How far each table has got. No clock closes a session: when time is up, a table still records its round in hand."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, Q
from django.utils.translation import gettext as _

from ledger.nights.models import NightTable, Seating, TableSession
from ledger.play.models import Round, Session
from ledger.refusals import Conflict
from ledger.rows import find


@dataclass(frozen=True, slots=True)
class Progress:
    session: Session
    rounds: int
    finished: bool


def progress_of(seating: Seating) -> dict[int, Progress]:
    """By table number."""
    in_use = list(seating.sessions.filter(broke_up=False).select_related("session", "table"))
    counts = _round_counts(seating, [each.session_id for each in in_use])
    found = {}
    for each in in_use:
        rounds, late = counts.get(each.session_id, (0, 0))
        finished = bool(each.session.closed_at) or _has_finished(seating, rounds, late)
        found[each.table.number] = Progress(each.session, rounds, finished)
    return found


def unfinished_tables(seating: Seating) -> list[NightTable]:
    """Those short of the seating's limit. Without one, only the admin knows."""
    if not (seating.rounds or seating.time_up_at):
        return []
    playing = [number for number, table in progress_of(seating).items() if not table.finished]
    return list(seating.night.tables.filter(number__in=playing))


def _round_counts(seating: Seating, session_ids: Sequence[int]) -> dict[int, tuple[int, int]]:
    """The rounds that stand, and how many of them were played after time was up."""
    late = Q(played_at__gt=seating.time_up_at) if seating.time_up_at else Q(pk=None)
    rounds = Round.objects.standing().filter(session__in=session_ids).values_list("session")
    return {pk: (count, over) for pk, count, over in rounds.annotate(all=Count("pk"), late=Count("pk", filter=late))}


def _has_finished(seating: Seating, rounds: int, late: int) -> bool:
    return late > 0 or (seating.rounds is not None and rounds >= seating.rounds)


def refuse_extra_rounds(session: Session, new_rounds: Sequence[Round]) -> None:
    """Only while the seating runs. Afterwards an admin may reopen a session to enter what was missed."""
    # Every round of every session comes this way, so the first question is the cheapest there is.
    if not find(TableSession, session_id=session.pk):
        return
    seating = Seating.objects.get(sessions__session=session)
    if seating.ended_at:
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
