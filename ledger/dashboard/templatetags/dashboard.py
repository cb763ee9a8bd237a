from django import template

from ledger.dashboard import display, navigation

register = template.Library()
register.filter("points", display.points)
register.filter("link_to", display.link_to)
register.filter("badge", display.badge)
register.filter("url_of", navigation.url_of)
register.filter("played", display.played)
register.filter("has_clock", display.has_clock)
