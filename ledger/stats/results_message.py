"""A session's results as text for a group chat (战报). The pad makes the same text by itself, to have it offline."""

from collections.abc import Callable, Sequence
from datetime import date
from itertools import groupby

from django.utils.dateformat import format as format_date
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from ledger.clubs.merges import Merges
from ledger.db.snapshots import one_snapshot
from ledger.play.models import Session
from ledger.play.sheet import Sheet, sheet_of
from ledger.stats.words import signed

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
MOST_ROUNDS_FOR_HIGHLIGHTS = 5000


def results_message(session: Session, records: Sequence[str]) -> str:
    """The session's results so far as text for a group chat, in the reader's language, ending with `records`."""
    with one_snapshot():
        sheet = sheet_of(session, Merges.of(session.club_id), MOST_ROUNDS_FOR_HIGHLIGHTS)
        rounds = session.rounds.standing().count_played()
    game = session.get_game_display()
    facts = [
        session.club.name,
        session.title and game,
        _day_name(session.day),
        _("Rounds: %(count)s") % {"count": rounds},
    ]
    head = [_("Results: %(title)s") % {"title": session.title or game}, " · ".join(filter(None, facts))]
    medals = MEDALS if any(each.place > 1 for each in sheet.columns) else {}
    places = [
        f"{medals.get(each.place, f'{each.place}.')} {each.player} {signed(each.total)}"
        for each in sorted(sheet.columns, key=lambda each: each.place)
    ]
    return "\n\n".join("\n".join(part) for part in (head, places, _highlights(sheet), records) if part)


def _day_name(day: date) -> str:
    """A weekday and date as browsers write them, which is shorter than Django's own form."""
    weekday = _("Mon Tue Wed Thu Fri Sat Sun").split()[day.weekday()]
    return _("%(weekday)s, %(date)s") % {"weekday": weekday, "date": format_date(day, pgettext("date format", "M j"))}


def _highlights(sheet: Sheet) -> list[str]:
    if sheet.round_count > len(sheet.rows) or any(row.round.further_rounds for row in sheet.rows):
        return []
    lines = []
    best, names = _leaders(sheet, lambda changes: max(changes, default=0))
    if best > 0:
        lines.append(_("Best round: %(names)s %(score)s") % {"names": names, "score": signed(best)})
    streak, names = _leaders(sheet, _longest_streak)
    if streak > 1:
        lines.append(_("Most wins in a row: %(names)s (%(count)s)") % {"names": names, "count": streak})
    return lines


def _leaders(sheet: Sheet, measure: Callable[[Sequence[int]], int]) -> tuple[int, str]:
    """The most that anyone has by `measure`, which gets the scores of the rounds they played, and who has it."""
    values = [
        measure([change for row in sheet.rows if (change := row.changes[column]) is not None])
        for column in range(len(sheet.columns))
    ]
    most = max(values, default=0)
    names = [str(each.player) for each, value in zip(sheet.columns, values, strict=True) if value == most]
    return most, pgettext("between names", ", ").join(names)


def _longest_streak(changes: Sequence[int]) -> int:
    return max((len(list(run)) for won, run in groupby(changes, lambda change: change > 0) if won), default=0)
