"""What the areas add to the admin: pages, sidebar entries, and buttons on one another's pages."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from django.db import models
from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

PageView = Callable[..., HttpResponseBase]


class Section(models.TextChoices):
    """The sidebar's groups, in order."""

    HOME = "home", ""
    PLAY = "play", _("At the table")
    RESULTS = "results", _("Players and results")
    SHEETS = "sheets", _("Reports and imports")
    CLUB = "club", _("Running the club")
    APPS = "apps", _("Other apps")
    RECORDS = "records", _("Underlying records")


EVERYDAY = frozenset(
    {
        "admin:index",
        "admin:play_session_changelist",
        "admin:nights_night_changelist",
        "admin:standings",
        "admin:clubs_player_changelist",
        "admin:stats_season_changelist",
        "admin:reports_report_changelist",
        "admin:imports_sheetimport_changelist",
        "admin:clubs_membership_changelist",
        "admin:house_rules",
        "admin:settings",
    }
)
"""The entries that the sidebar shows in their sections. All others are folded under one heading, in the same order."""


@dataclass(frozen=True, slots=True)
class Button:
    label: StrOrPromise
    url: str
    icon: str = ""
    """The name of a Material Symbol."""
    style: str = ""
    """`primary`, `danger` or nothing."""


@dataclass(frozen=True, slots=True)
class SidebarEntry:
    title: StrOrPromise
    url_name: str
    icon: str
    order: int
    shown: Callable[[HttpRequest], bool]


pages: dict[str, tuple[str, PageView]] = {}
_entries: defaultdict[Section, list[SidebarEntry]] = defaultdict(list)
_buttons: defaultdict[type[models.Model], list[Callable[[Any], Iterable[Button]]]] = defaultdict(list)


def add_page(route: str, view: PageView, name: str) -> None:
    """Adds an admin view at /admin/`route`, named `admin:name`. The name `index` is the home page."""
    pages[name] = route, view


def add_to_sidebar(
    section: Section,
    title: StrOrPromise,
    url_name: str,
    icon: str,
    order: int = 50,
    shown: Callable[[HttpRequest], bool] = lambda request: True,
) -> None:
    _entries[section].append(SidebarEntry(title, url_name, icon, order, shown))


def add_buttons(model: type[models.Model], buttons_for: Callable[[Any], Iterable[Button]]) -> None:
    """Adds buttons to the page of each of a model's rows."""
    _buttons[model].append(buttons_for)


def added_buttons(row: models.Model) -> list[Button]:
    return [button for buttons_for in _buttons.get(type(row), ()) for button in buttons_for(row)]


def url_of(target: models.Model | type[models.Model], page: str = "") -> str:
    """The URL of a row's page or a model's list, or else of one of its admin's `row_pages` or `list_pages`."""
    prefix = f"admin:{target._meta.app_label}_{target._meta.model_name}"
    if isinstance(target, models.Model):
        return reverse(f"{prefix}_{page or 'change'}", args=[target.pk])
    return reverse(f"{prefix}_{page or 'changelist'}")


def sidebar(request: HttpRequest) -> list[dict[str, Any]]:
    """The sidebar, in Unfold's shape. The entry with the longest address that leads to this page is active."""
    links = {entry.url_name: reverse(entry.url_name) for entries in _entries.values() for entry in entries}
    active = max((link for link in links.values() if request.path.startswith(link)), key=len, default=None)
    if active == reverse("admin:index") != request.path:
        active = None

    def item(entry: SidebarEntry) -> dict[str, Any]:
        link = links[entry.url_name]
        title = str(entry.title)
        shown = title[:1].upper() + title[1:]
        return {"title": shown, "icon": entry.icon, "link": link, "active": link == active, "has_permission": True}

    groups: list[dict[str, Any]] = []
    advanced: list[dict[str, Any]] = []
    for section in Section:
        entries = sorted((each for each in _entries[section] if each.shown(request)), key=lambda entry: entry.order)
        groups.append({"title": section.label, "items": [item(each) for each in entries if each.url_name in EVERYDAY]})
        advanced += [item(each) for each in entries if each.url_name not in EVERYDAY]
    return [*groups, {"title": _("Advanced"), "collapsible": True, "separator": True, "items": advanced}]
