"""What a report is called. Names are looked up each time, so a renamed or erased one is never left behind."""

import re
from calendar import monthrange
from datetime import date

from django.utils import timezone, translation
from django.utils.translation import gettext as _

from ledger.clubs.merges import Merges
from ledger.clubs.models import Player
from ledger.reports.models import Kind, Report

# Most file systems take 255 bytes. The club's name gives way first, since the rest tells its files apart.
FILE_NAME_BYTES = 200
CLUB_NAME_BYTES = 90
_NOT_IN_FILE_NAMES = re.compile(r'[\\/:*?"<>|%#\s]+')


def period_of(report: Report) -> str:
    first, last = report.first_day, report.last_day
    if first and last:
        if first.day == 1 and last == date(first.year, first.month, monthrange(first.year, first.month)[1]):
            return f"{first:%Y-%m}"
        return str(first) if first == last else f"{first}~{last}"
    if first:
        return _("from %(day)s") % {"day": first}
    return _("up to %(day)s") % {"day": last} if last else ""


def person_of(report: Report) -> Player:
    """The player may have been merged since the report was asked for."""
    assert report.player_id
    return Player.objects.get(pk=Merges.of(report.club_id).person(report.player_id))


def subject_of(report: Report) -> list[str]:
    """What tells it from other reports of its kind."""
    if report.session:
        session = report.session
        return [str(session.day), session.title or f"{session.get_game_display()} #{session.pk}"]
    if report.kind == Kind.CLUB:
        return [str(report.club.day_of(report.finished_at or timezone.now()))]
    parts = [
        str(person_of(report)) if report.player_id else "",
        report.get_game_display(),
        report.season.name if report.season else period_of(report),
    ]
    return [part for part in parts if part]


def title_of(report: Report) -> str:
    return " · ".join([report.club.name, report.get_kind_display(), *subject_of(report)])


def file_name_of(report: Report) -> str:
    """In the report's own language, and good on Windows, macOS and Linux."""
    with translation.override(report.language):
        whole = " ".join([_cut(report.club.name, CLUB_NAME_BYTES), report.get_kind_display(), *subject_of(report)])
    stem = _cut(_NOT_IN_FILE_NAMES.sub("_", whole), FILE_NAME_BYTES).strip("._-")
    return f"{stem}.{report.extension}"


def _cut(text: str, most_bytes: int) -> str:
    return text.encode()[:most_bytes].decode(errors="ignore")
