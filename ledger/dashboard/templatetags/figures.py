"""Numbers as the pages of statistics show them."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from ledger.dashboard.display import points

register = template.Library()


@register.filter
def per(total: int, rounds: int) -> SafeString:
    """Points per round, with a sign."""
    if not rounds:
        return points(None)
    average = round(total / rounds, 2)
    return format_html("{}{}", "+" if average > 0 else "−" if average < 0 else "", f"{abs(average):.2f}")


@register.filter
def decimal(number: float) -> str:
    return f"{number:.1f}".replace("-", "−")
