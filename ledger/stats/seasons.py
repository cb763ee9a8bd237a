"""Adding, changing and finding a club's seasons."""

from collections.abc import Sequence
from datetime import date
from itertools import pairwise
from typing import Any

from django.utils.translation import gettext as _

from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write
from ledger.clubs.models import Club
from ledger.clubs.names import clean_text, name_key
from ledger.play.moments import club_moment
from ledger.refusals import Conflict, Invalid, Missing
from ledger.stats.models import Season

MAX_MIN_ROUNDS = 1_000_000
MAX_PLACINGS = MAX_BEST_OF = 1000
MAX_PLACING_POINTS = 1_000_000


def get_season(club: Club, season_id: int) -> Season:
    """One of the club's seasons. Refuses any other id with `season_not_found`."""
    if season := Season.objects.filter(club=club, pk=season_id).first():
        return season
    raise Missing("season_not_found", _("This club has no season %(id)s.") % {"id": season_id})


def seasons_of(club: Club) -> list[Season]:
    """The club's seasons, the latest to begin first."""
    return list(club.seasons.order_by("-first_day", "-pk"))


def season_on(day: date, seasons: Sequence[Season]) -> Season | None:
    """The first of the seasons that includes the day."""
    return next((each for each in seasons if each.first_day <= day <= (each.last_day or date.max)), None)


def add_season(
    caller: Caller,
    name: str,
    first_day: date,
    last_day: date | None = None,
    min_rounds: int = 0,
    *,
    official_only: bool = False,
    placing_points: Sequence[int] = (),
    best_of: int | None = None,
) -> Season:
    """Adds a season under the club's lock, and refuses what `check_season` does.

    Any of `official_only`, `placing_points` and `best_of` makes it a league.
    """
    season = Season(club=caller.club, name=name, first_day=first_day, last_day=last_day, min_rounds=min_rounds)
    season.official_only, season.placing_points, season.best_of = official_only, list(placing_points), best_of
    with club_write(caller.club.pk):
        return _save(season)


def change_season(caller: Caller, season_id: int, **changes: Any) -> Season:
    """Changes a season. `changes` are the arguments of `add_season`, and it locks and refuses as that does."""
    with club_write(caller.club.pk):
        season = get_season(caller.club, season_id)
        for field, value in changes.items():
            setattr(season, field, value)
        return _save(season)


def remove_season(caller: Caller, season_id: int) -> Season:
    """Deletes a season under the club's lock. Refuses an unknown id. No round belongs to it, so none changes."""
    with club_write(caller.club.pk):
        season = get_season(caller.club, season_id)
        Season.objects.filter(pk=season_id).delete()
        return season


def check_season(season: Season) -> None:
    """Refuses days that run backwards, numbers out of range and a name that is taken. Tidies the name too."""
    season.name = clean_text(season.name, "name")
    for field in ("first_day", "last_day"):
        club_moment(season.club, getattr(season, field), field)
    if season.last_day and season.first_day > season.last_day:
        raise Invalid("backwards_range", _("The first day is after the last."), at=["first_day"])
    if not 0 <= season.min_rounds <= MAX_MIN_ROUNDS:
        detail = _("The rounds needed to be ranked lie between 0 and %(most)s.") % {"most": MAX_MIN_ROUNDS}
        raise Invalid("out_of_range", detail, at=["min_rounds"])
    _check_league(season)
    others = season.club.seasons.exclude(pk=season.pk).values_list("name", flat=True)
    if name_key(season.name) in map(name_key, others):
        detail = _("There is already a season called “%(name)s”.") % {"name": season.name}
        raise Conflict("season_name_taken", detail, at=["name"])


def _check_league(season: Season) -> None:
    points = season.placing_points
    if len(points) > MAX_PLACINGS or not all(0 <= each <= MAX_PLACING_POINTS for each in points):
        detail = _("Give points for up to %(places)s places, each between 0 and %(most)s.")
        raise Invalid(
            "out_of_range", detail % {"places": MAX_PLACINGS, "most": MAX_PLACING_POINTS}, at=["placing_points"]
        )
    for place, (above, below) in enumerate(pairwise(points), start=2):
        if below > above:
            detail = _("Place %(place)s would get more points than the place above it. Begin with first place.")
            raise Invalid("points_rise", detail % {"place": place}, at=["placing_points"])
    if season.best_of is not None and not 1 <= season.best_of <= MAX_BEST_OF:
        detail = _("The number of results that count lies between 1 and %(most)s.") % {"most": MAX_BEST_OF}
        raise Invalid("out_of_range", detail, at=["best_of"])


def _save(season: Season) -> Season:
    check_season(season)
    season.save()
    return season
