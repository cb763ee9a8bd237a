"""Notices an evening that the club already has, however the sheet was saved this time."""

import hashlib
from collections.abc import Sequence

from django.utils.translation import gettext as _

from ledger.clubs.merges import Merges
from ledger.clubs.models import Club
from ledger.imports.models import ImportedSession
from ledger.imports.seating import Sitting
from ledger.imports.sheets.places import Notices, Place
from ledger.play.models import Session
from ledger.play.totals import session_totals

# Two evenings shorter than this may have the same scores by chance, so their players or day must be the same too.
TELLING_ROUNDS = 4


def fingerprint(sitting: Sitting) -> str:
    """The order of the columns doesn't matter, and no name goes in."""
    columns = sorted(repr(column) for column in zip(*sitting.scores, strict=True))
    return hashlib.sha256("".join(columns).encode()).hexdigest()


def warn_of_repeats(club: Club, game: str, sittings: Sequence[Sitting], notices: Notices) -> None:
    merges, seen = Merges.of(club.pk), set()
    for sitting in sittings:
        mark, where = fingerprint(sitting), sitting.evening.place if len(sittings) > 1 else Place()
        telling = len(sitting.scores) >= TELLING_ROUNDS
        if earlier := _imported_before(club, mark, sitting, merges):
            text = _(
                "These rounds were already imported on %(day)s (import %(id)s). Importing again counts them twice."
            )
            text %= {"day": earlier.sheet.created_at.astimezone(club.zone).date(), "id": earlier.sheet_id}
            notices.add("already_imported", where, text)
        elif session := _played_before(club, game, sitting, merges):
            text = _("Session %(id)s has the same players, rounds and totals. Importing may count them twice.")
            notices.add("already_imported", where, text % {"id": session.pk})
        elif telling and mark in seen:
            notices.add("evening_twice", where, _("The same rounds come earlier in this file, and both would count."))
        seen.add(mark)


def _imported_before(club: Club, mark: str, sitting: Sitting, merges: Merges) -> ImportedSession | None:
    alike = ImportedSession.objects.filter(fingerprint=mark, sheet__club=club, sheet__undone_at=None)
    people = {match.person for match in sitting.seats}
    for part in alike.select_related("sheet", "session").order_by("-id")[:50]:
        if len(sitting.scores) >= TELLING_ROUNDS or set(merges.people(part.session.seats)) == people:
            return part
    return None


def _played_before(club: Club, game: str, sitting: Sitting, merges: Merges) -> Session | None:
    """Such as the session that the sheet was exported from."""
    if not all(match.player for match in sitting.seats):
        return None
    counts = [len(column) - column.count(None) for column in zip(*sitting.scores, strict=True)]
    totals = dict(zip((match.person for match in sitting.seats), sitting.totals(), strict=True))
    for seat, points, _note in sitting.adjustments:
        totals[sitting.seats[seat].person] += points
    wanted = {(person, total, count) for (person, total), count in zip(totals.items(), counts, strict=True) if count}
    person, total, count = max(wanted, key=lambda each: abs(each[1]))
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
