"""What a report is called. Once it has been made it keeps that title, whatever is merged, renamed or edited."""

import re
from calendar import monthrange
from collections.abc import Sequence
from datetime import date
from typing import Any

from django.db.models import Max
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from ledger.clubs.merges import Merges
from ledger.clubs.models import Player
from ledger.journal.models import Transaction
from ledger.reports.models import Report, ReportKind

# Most file systems take 255 bytes. The club's name gives way first, since the rest tells its files apart.
FILE_NAME_BYTES = 200
CLUB_NAME_BYTES = 90
_NOT_IN_FILE_NAMES = re.compile(r'[\\/:*?"<>|%#\s]+')


def period_of(report: Report) -> str:
    """The report's days as text, such as 2026-03 for a whole month. Blank for all time."""
    first, last = report.first_day, report.last_day
    if first and last:
        if (first, last) == (date(first.year, 1, 1), date(first.year, 12, 31)):
            return str(first.year)
        if first.day == 1 and last == date(first.year, first.month, monthrange(first.year, first.month)[1]):
            return f"{first:%Y-%m}"
        return str(first) if first == last else f"{first}~{last}"
    if first:
        return _("from %(day)s") % {"day": first}
    return _("up to %(day)s") % {"day": last} if last else ""


def person_of(report: Report) -> Player:
    """The report's player as of today, since they may have been merged after it was asked for."""
    assert report.player_id
    return Player.objects.get(pk=Merges.of(report.club_id).person(report.player_id))


def subject_of(report: Report) -> list[str]:
    """The parts of a report's title that tell it from others of its kind, such as its player and period."""
    if report.title_parts:
        return list(report.title_parts[2:])
    if report.session:
        session = report.session
        return [str(session.day), session.title or f"{session.get_game_display()} #{session.pk}"]
    if report.kind == ReportKind.CLUB:
        return [str(report.club.day_of(report.finished_at or timezone.now()))]
    parts = [
        str(person_of(report)) if report.player_id else "",
        str(report.get_game_display()),
        report.season.name if report.season else period_of(report),
    ]
    return [part for part in parts if part]


def _title_parts(report: Report) -> list[str]:
    return list(report.title_parts) or [report.club.name, str(report.get_kind_display()), *subject_of(report)]


def title_of(report: Report) -> str:
    return " · ".join(_title_parts(report))


def made_from(report: Report) -> dict[str, Any]:
    """The fields to store with its file. Call it in the snapshot and the language in which the file is made."""
    last = Transaction.objects.filter(club=report.club_id).aggregate(last=Max("id"))["last"]
    return {"title_parts": _title_parts(report), "read_at": timezone.now(), "last_transaction": last}


def forget_titles(player_ids: Sequence[int]) -> None:
    """Clears the club's stored report titles, which may hold an erased name. They are then worked out afresh."""
    Report.objects.filter(club__players=player_ids[0]).update(title_parts=[])


def file_name_of(report: Report) -> str:
    """The download's file name, in the report's own language and valid on Windows, macOS and Linux."""
    with translation.override(report.language):
        club, *rest = _title_parts(report)
    whole = " ".join([_cut(club, CLUB_NAME_BYTES), *rest])
    stem = _cut(_NOT_IN_FILE_NAMES.sub("_", whole), FILE_NAME_BYTES).strip("._-")
    return f"{stem}.{report.extension}"


def _cut(text: str, most_bytes: int) -> str:
    return text.encode()[:most_bytes].decode(errors="ignore")
