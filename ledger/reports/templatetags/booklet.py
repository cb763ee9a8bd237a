"""The charts and figures of a review's booklet."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.text import show_card
from ledger.refusals import reader_language
from ledger.review.values import CurvePoint, Month, Race
from ledger.stats.words import signed

register = template.Library()

# The plot's size, in the units of the chart's `viewBox`.
WIDTH, HEIGHT = 600, 200


@register.filter
def score(points: int) -> SafeString:
    """Points with their sign, in the club's colours."""
    return format_html('<span class="{}">{}</span>', "win" if points > 0 else "loss" if points else "", signed(points))


@register.filter
def cards(codes: Sequence[str]) -> str:
    return " ".join(show_card(each, reader_language()) for each in codes)


@register.filter
def most_visits(months: Sequence[Month]) -> int:
    return max((each.visits for each in months), default=0)


@register.inclusion_tag("reports/chart.html")
def race_chart(race: Race) -> dict[str, Any]:
    return _chart(race.days, [each.points for each in race.lines])


@register.inclusion_tag("reports/chart.html")
def curve_chart(curve: Sequence[CurvePoint]) -> dict[str, Any]:
    return _chart([each.day for each in curve], [[each.points for each in curve]])


def _chart(days: Sequence[date], series: Sequence[Sequence[int]]) -> dict[str, Any]:
    """Lines that start from zero and take an equal step for each day, with the heights to mark."""
    values = [0, *(value for line in series for value in line)]
    low, high = min(values), max(values)

    def y(value: int) -> int:
        return round(HEIGHT * (high - value) / (high - low or 1))

    lines = [
        " ".join(f"{round(WIDTH * step / len(line))},{y(value)}" for step, value in enumerate([0, *line]))
        for line in series
    ]
    # An extreme that lies close to zero would be written over it.
    marks = [(y(value), signed(value)) for value in {low, 0, high} if not value or abs(y(value) - y(0)) > 14]
    return {"lines": lines, "marks": sorted(marks), "days": days}
