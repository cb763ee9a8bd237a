"""Warnings about writes that are accepted but probably a slip: a round or a bonus on an unlikely day."""

from datetime import date, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.clubs.models import Club
from ledger.play.models import Round

# A phone's clock may be some minutes fast.
CLOCK_SLACK = timedelta(hours=1)

Warnings = dict[str, str]
"""A text in the reader's language for each code."""


def round_warnings(played: Round, *, timed: bool) -> Warnings:
    """Warns of a round that counts on another day than its session's, or lies in the future.

    `timed` says that the request gave the round its time, or left a stored one alone.
    """
    warnings, opened_for = {}, played.session.day
    if not timed and played.day != opened_for:
        text = _("This session was opened for %(opened)s, but the round gave no time, so it counts on %(day)s.")
        warnings["other_day"] = text % {"opened": opened_for, "day": played.day}
    if played.played_at > timezone.now() + CLOCK_SLACK:
        warnings |= _in_the_future(played.day)
    return warnings


def day_warnings(club: Club, day: date) -> Warnings:
    """Warns of a day that lies in the club's future."""
    return _in_the_future(day) if day > club.today() else {}


def _in_the_future(day: date) -> Warnings:
    return {"in_the_future": _("This is dated in the future, and counts on %(day)s.") % {"day": day}}
