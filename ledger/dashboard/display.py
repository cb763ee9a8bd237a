"""Small pieces of HTML for columns and templates. Whatever is passed in is escaped."""

from datetime import datetime

from django.db.models import Model
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django_stubs_ext import StrOrPromise

from ledger.clubs.models import Club
from ledger.dashboard.navigation import url_of


def points(amount: int | None) -> SafeString:
    """A score with its sign. The stylesheet colours wins and losses as the current club likes them."""
    if amount is None:
        return format_html('<span class="nt-points nt-quiet">{}</span>', "–")
    kind, text = ("nt-win", f"+{amount}") if amount > 0 else ("nt-loss", f"−{-amount}") if amount else ("", "0")
    return format_html('<span class="nt-points {}">{}</span>', kind, text)


def link_to(row: Model, text: object = None) -> SafeString:
    return format_html('<a class="nt-link" href="{}">{}</a>', url_of(row), row if text is None else text)


def badge(text: StrOrPromise, tone: str = "") -> SafeString:
    """A small coloured label. `tone` is `good`, `warn`, `bad` or nothing."""
    return format_html('<span class="nt-badge {}">{}</span>', f"nt-{tone}" if tone else "", text)


def moment(when: datetime | None) -> str:
    """A date and time, written in the current club's zone."""
    return date_format(timezone.localtime(when), "DATETIME_FORMAT") if when else "-"


def has_clock(when: datetime, club: Club) -> bool:
    """Whether a time of day is known. Play that was given only a date is stored at the start of that club day."""
    return when != club.start_of(club.day_of(when))


def played(when: datetime, club: Club) -> str:
    """When something was played: its date, and its time of day if that is known."""
    return moment(when) if has_clock(when, club) else date_format(club.day_of(when))
