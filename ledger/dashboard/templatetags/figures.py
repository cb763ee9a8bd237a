"""Numbers as the pages of statistics show them."""

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.text import show_card
from ledger.clubs.models import Player
from ledger.dashboard.display import points

register = template.Library()


@register.filter
def percent(share: float | None, decimals: int = 0) -> str:
    return "–" if share is None else f"{share:.{decimals}%}"


@register.filter
def chance(share: float) -> str:
    """A percentage to three significant figures, so that the rarest hand isn't 0%."""
    return f"{100 * share:#.3g}%" if share else "0"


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


@register.filter
def size(number: int) -> int:
    return abs(number)


@register.filter
def card(code: str) -> SafeString:
    """A card's face as HTML. The jokers read 大王 and 小王 in every language, as on the pad."""
    red = code == "RJ" or code[1] in "HD"
    face = show_card(code, "zh-hans")
    return format_html('<span class="st-face{}">{}</span>', " st-red" if red else "", face)


@register.filter
def player_link(player: Player, game: str) -> SafeString:
    url = reverse("admin:player_page", args=[player.pk])
    return format_html('<a class="st-name" href="{}?game={}">{}</a>', url, game, player)
