"""Weeks from Monday to Sunday and calendar months, counted in the club's days."""

from datetime import date, timedelta

from ledger.reports.models import Schedule


def period_start(period: str, day: date) -> date:
    return day - timedelta(day.weekday()) if period == Schedule.Period.WEEKLY else day.replace(day=1)


def next_period_start(period: str, day: date) -> date:
    return period_start(period, period_start(period, day) + timedelta(7 if period == Schedule.Period.WEEKLY else 31))
