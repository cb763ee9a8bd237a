from collections.abc import Iterable
from typing import Any

from django import template
from django.utils.html import format_html

from ledger.nights.result_sheet import signed

register = template.Library()


@register.filter
def score(number: int) -> str:
    """A score with its sign, in the pad's colours."""
    tone = "win" if number > 0 else "loss" if number < 0 else ""
    return format_html('<span class="score {}">{}</span>', tone, signed(number))


@register.filter
def beside(one: Iterable[Any], other: Iterable[Any]) -> list[tuple[Any, Any]]:
    return list(zip(one, other, strict=True))
