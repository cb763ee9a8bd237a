"""Notices an evening that the club already has, however the sheet was saved this time."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from functools import cache

from django.utils.translation import gettext as _

from ledger.clubs.merges import Merges
from ledger.clubs.models import Club
from ledger.imports.models import ImportedSession
from ledger.imports.seating import Sitting
from ledger.imports.sheets.places import Notices, Place
from ledger.play.models import Round, Session, SessionTotal
from ledger.play.totals import session_totals

# Two evenings shorter than this may have the same scores by chance, so their players or day must be the same too.
TELLING_ROUNDS = 4
OPENING_ROUNDS = 12
LATEST = 20
REPEATS = ("already_imported", "evening_twice")
"""The warnings that hold an import back."""

Result = dict[int | str, int]


def fingerprint(sitting: Sitting) -> str:
    """The order of the columns doesn't matter, and no name goes in."""
    columns = sorted(repr(column) for column in zip(*sitting.scores, strict=True))
    return hashlib.sha256("".join(columns).encode()).hexdigest()


def warn_of_repeats(club: Club, game: str, sittings: Sequence[Sitting], notices: Notices) -> None:
    merges, seen = Merges.of(club.pk), set()
    alike = _Openings(club, game, merges, sittings)
    marks = [fingerprint(sitting) for sitting in sittings]
    imported = ImportedSession.objects.filter(fingerprint__in=marks, sheet__club=club, sheet__undone_at=None)
    known_marks = set(imported.values_list("fingerprint", flat=True))
    # Read once, so that the thousands of evenings that are like no other cost no query each.
    players = {match.player.pk for sitting in sittings for match in sitting.seats if match.player}
    totals = SessionTotal.objects.filter(
        player__in=[each for player in players for each in merges.ids_of(player)],
        rounds__gt=0,
        total__in={total for sitting in sittings for total in sitting.totals_with_adjustments()},
    )
    known_totals = set(totals.values_list("total", "rounds").distinct())
    for sitting, mark in zip(sittings, marks, strict=True):
        where = sitting.evening.place if len(sittings) > 1 else Place()
        telling = len(sitting.scores) >= TELLING_ROUNDS
        twin = mark, sitting.evening.day, frozenset(match.person for match in sitting.seats)
        if earlier := mark in known_marks and _imported_before(club, mark, sitting, merges):
            text = _(
                "These rounds were already imported on %(day)s (import %(id)s). Importing again counts them twice."
            )
            text %= {"day": earlier.sheet.created_at.astimezone(club.zone).date(), "id": earlier.sheet_id}
            notices.add("already_imported", where, text)
        elif session := _played_before(club, game, sitting, merges, known_totals):
            text = _("Session %(id)s has the same players, rounds and totals. Importing may count them twice.")
            notices.add("already_imported", where, text % {"id": session.pk})
        elif session_id := alike.session_like(sitting):
            text = _(
                "Session %(id)s has most of these rounds already. To replace an earlier import, undo it first, or "
                "they count twice."
            )
            notices.add("already_imported", where, text % {"id": session_id})
        elif telling and twin in seen:
            notices.add("evening_twice", where, _("The same rounds come earlier in this file, and both would count."))
        seen.add(twin)


class _Openings:
    """How the club's sessions began: those on a sheet's days, and the latest imported, since a sheet may be undated."""

    def __init__(self, club: Club, game: str, merges: Merges, sittings: Sequence[Sitting]) -> None:
        days = {sitting.evening.day for sitting in sittings if all(match.player for match in sitting.seats[:2])}
        sessions = Session.objects.filter(club=club, game=game)
        imported = ImportedSession.objects.filter(sheet__club=club, sheet__game=game, sheet__undone_at=None)
        self.latest = list(imported.order_by("-id").values_list("session", flat=True)[:LATEST]) if days else []
        self.by_day: dict[date, list[int]] = defaultdict(list)
        for session, day in sessions.filter(day__in=days).values_list("id", "day"):
            self.by_day[day].append(session)
        self.merges = merges
        self.opening = cache(self._opening)

    def _opening(self, session: int) -> list[Result]:
        rounds = Round.objects.filter(session=session).standing().order_by("position").values_list("seats", "scores")
        return [_result(self.merges.people(seats), scores) for seats, scores in rounds[:OPENING_ROUNDS]]

    def session_like(self, sitting: Sitting) -> int | None:
        """The same evening with rounds added, removed or corrected."""
        people = [match.person for match in sitting.seats]
        ours = [_result(people, scores) for scores in sitting.scores[:OPENING_ROUNDS]]
        same_day = self.by_day.get(sitting.evening.day, [])
        for session in (*same_day, *self.latest):
            pairs = list(zip(ours, self.opening(session), strict=False))
            # Anyone's draws are alike.
            scored = [one == other for one, other in pairs if one or other]
            fewest = 2 if session in same_day and sitting.evening.dated else TELLING_ROUNDS
            if sum(scored) >= max(fewest, len(scored) * 0.75):
                return session
        return None


def _result(people: Sequence[int | str], scores: Sequence[int | None]) -> Result:
    return {person: score for person, score in zip(people, scores, strict=True) if score}


def _imported_before(club: Club, mark: str, sitting: Sitting, merges: Merges) -> ImportedSession | None:
    alike = ImportedSession.objects.filter(fingerprint=mark, sheet__club=club, sheet__undone_at=None)
    people = {match.person for match in sitting.seats}
    for part in alike.select_related("sheet", "session").order_by("-id")[:50]:
        if len(sitting.scores) >= TELLING_ROUNDS or set(merges.people(part.session.seats)) == people:
            return part
    return None


def _played_before(
    club: Club, game: str, sitting: Sitting, merges: Merges, known: set[tuple[int, int]]
) -> Session | None:
    """Such as the session that the sheet was exported from."""
    if not all(match.player for match in sitting.seats):
        return None
    counts = [len(column) - column.count(None) for column in zip(*sitting.scores, strict=True)]
    totals = dict(zip((match.person for match in sitting.seats), sitting.totals_with_adjustments(), strict=True))
    wanted = {(person, total, count) for (person, total), count in zip(totals.items(), counts, strict=True) if count}
    person, total, count = max(wanted, key=lambda each: abs(each[1]))
    if (total, count) not in known:
        return None
    alike = Session.objects.filter(
        club=club, game=game, totals__player__in=merges.ids_of(int(person)), totals__total=total, totals__rounds=count
    )
    if len(sitting.scores) < TELLING_ROUNDS:
        alike = alike.filter(rounds__day=sitting.evening.day).distinct()
    for session in alike.order_by("-id")[:20]:
        lines = session_totals(session, merges)
        if {(line.player.pk, line.total, line.rounds) for line in lines if line.rounds} == wanted:
            return session
    return None
