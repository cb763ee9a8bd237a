"""What a schedule's next reports cover: weeks from Monday to Sunday, months, years or seasons, in the club's days."""

from datetime import date, timedelta
from typing import NamedTuple

from ledger.reports.models import Schedule
from ledger.stats.models import Season

Period = Schedule.Period
LONGEST: dict[str, int] = {Period.WEEKLY: 7, Period.MONTHLY: 31, Period.YEARLY: 366}


class Covered(NamedTuple):
    first_day: date
    last_day: date
    season: Season | None = None


def period_start(period: str, day: date) -> date:
    """The first day of the period that has this day. Seasons are found by their ends, so for them it is the day."""
    match period:
        case Period.WEEKLY:
            return day - timedelta(day.weekday())
        case Period.MONTHLY:
            return day.replace(day=1)
        case Period.YEARLY:
            return day.replace(month=1, day=1)
    return day


def coming(schedule: Schedule, today: date) -> list[Covered]:
    """What the schedule has yet to report, soonest first. Whole periods that it missed are joined into one."""
    period, first = schedule.period, schedule.first_day
    if period == Period.SEASON:
        seasons = schedule.club.seasons.filter(last_day__gte=first).order_by("last_day", "pk")
        return [Covered(each.first_day, each.last_day, each) for each in seasons if each.last_day]
    following = period_start(period, period_start(period, first) + timedelta(LONGEST[period]))
    return [Covered(first, max(following, period_start(period, today)) - timedelta(1))]
