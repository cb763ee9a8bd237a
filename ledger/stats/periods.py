"""The runs of days that a page offers standings for."""

import re
from dataclasses import dataclass, replace
from datetime import date, timedelta

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from ledger.clubs.models import Club
from ledger.stats.models import Season
from ledger.stats.progress import Freshness
from ledger.stats.seasons import season_on, seasons_of
from ledger.stats.years import years_with_play

ALL_TIME = "all"
CHOSEN_DAYS = "days"


@dataclass(frozen=True, slots=True)
class Period:
    key: str
    name: str
    first_day: date | None = None
    last_day: date | None = None
    min_rounds: int = 0
    season: Season | None = None

    @property
    def season_id(self) -> int | None:
        return self.season.pk if self.season else None

    @property
    def league(self) -> Season | None:
        return self.season if self.season and self.season.is_league else None

    @property
    def by_placing(self) -> bool:
        return bool(self.season and self.season.placing_points)

    @property
    def scoring(self) -> str:
        """A league's rules, in words."""
        if (league := self.league) is None:
            return ""
        points = {"points": " / ".join(map(str, league.placing_points))}
        parts = (
            _("Official events only") if league.official_only else _("Each day is one result"),
            _("Points by placing: %(points)s") % points if league.placing_points else "",
            _("Best results that count: %(count)s") % {"count": league.best_of} if league.best_of else "",
        )
        return " · ".join(filter(None, parts))

    @property
    def span(self) -> tuple[date, date]:
        return self.first_day or date.min, self.last_day or date.max

    @property
    def key_in_links(self) -> str:
        """A key that names the period by itself, as `period_named` reads it if the days were chosen."""
        return f"{self.first_day or ''}..{self.last_day or ''}" if self.key == CHOSEN_DAYS else self.key

    @property
    def days(self) -> str:
        first, last = self.first_day, self.last_day
        if first and last:
            return f"{first}" if first == last else f"{first} – {last}"
        return _("Since %(day)s") % {"day": first} if first else _("Until %(day)s") % {"day": last} if last else ""


def year_period(year: int) -> Period:
    return Period(f"year-{year}", pgettext("a year", "%(year)s") % {"year": year}, date(year, 1, 1), date(year, 12, 31))


def period_named(key: str) -> Period | None:
    """The period of a key such as `year-2025`, or `2026-03-01..2026-03-31` with either day optional. Else None."""
    if year := re.fullmatch(r"year-([1-9][0-9]{3})", key):
        return year_period(int(year[1]))
    try:
        first, last = (date.fromisoformat(each) if each else None for each in key.split(".."))
    except ValueError:
        return None
    period = Period(key, "", first, last)
    return replace(period, name=period.days) if period.days and period.span[0] <= period.span[1] else None


def period_of(season: Season) -> Period:
    return Period(f"season-{season.pk}", season.name, season.first_day, season.last_day, season.min_rounds, season)


def periods_in(club: Club, freshness: Freshness, asked: str = "") -> dict[str, Period]:
    """The periods to offer today, by key, with the one `asked` for if its key names one by itself.

    The first is the default: the running season, or else all time.
    """
    today, seasons = club.today(), seasons_of(club)
    monday, first = today - timedelta(today.weekday()), today.replace(day=1)
    month_before = first - timedelta(1)
    next_month = (first + timedelta(31)).replace(day=1)
    running = season_on(today, seasons)
    periods = [
        *([period_of(running)] if running else []),
        Period(ALL_TIME, _("All time")),
        Period("today", _("Today"), today, today),
        Period("week", _("This week"), monday, monday + timedelta(6)),
        Period("month", _("This month"), first, next_month - timedelta(1)),
        Period("last-month", _("Last month"), month_before.replace(day=1), month_before),
        Period("year", _("This year"), date(today.year, 1, 1), date(today.year, 12, 31)),
        *map(year_period, years_with_play(club, freshness)),
        *map(period_of, seasons),
        *filter(None, [period_named(asked)]),
    ]
    return {each.key: each for each in periods}
