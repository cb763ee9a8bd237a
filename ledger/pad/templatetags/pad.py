from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from ledger.pad.scripts import modules_of
from ledger.pad.words import words_url

register = template.Library()
register.simple_tag(words_url)

# U+FE0E keeps a phone from drawing the suit as an emoji.
SUITS = {"S": "♠\ufe0e", "H": "♥\ufe0e", "C": "♣\ufe0e", "D": "♦\ufe0e"}


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("pad/icons.svg"), name)


@register.simple_tag
def script(name: str) -> SafeString:
    imported = ([static(module)] for module in modules_of(name)[1:])
    preloads = format_html_join("\n", '<link rel="modulepreload" href="{}">', imported)
    return format_html('{}\n<script type="module" src="{}"></script>', preloads, static(name))


@register.filter
def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


@register.simple_tag
def cards(codes: str | list[str]) -> SafeString:
    """Cards as HTML, in the same markup as lib/cards.js makes."""
    faces = map(_face, codes.split() if isinstance(codes, str) else codes)
    card = '<span class="card {}" role="img" aria-label="{}"><b>{}</b><i>{}</i></span>'
    return format_html('<span class="cards">{}</span>', format_html_join("", card, faces))


def _face(code: str) -> tuple[str, str, str, str]:
    if code == "RJ":
        return "joker red", _("Red joker"), "大", "王"
    if code == "BJ":
        return "joker", _("Black joker"), "小", "王"
    rank, suit = code[0].replace("T", "10"), SUITS[code[1]]
    return "red" if code[1] in "HD" else "", suit + rank, rank, suit
