"""The base of every model's admin: the current club's rows, to read. Changes go through an `Action`."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar

from django.contrib import admin
from django.contrib.admin.utils import get_fields_from_path
from django.contrib.admin.views.main import PAGE_VAR
from django.core.paginator import Paginator
from django.db.models import Model, QuerySet
from django.db.models.expressions import RawSQL
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from unfold.admin import ModelAdmin
from unfold.views import ChangeList

from ledger.clubs.history import history_names
from ledger.dashboard.access import caller_of
from ledger.dashboard.navigation import Button, added_buttons, url_of
from ledger.dashboard.pages import Page

LAST_PAGE = 10**6
LONGER_THAN_ANY_ID = re.compile(r"[\d_]{19}")


class ClubChoices(admin.RelatedFieldListFilter):
    """A list filter that offers only the current club's rows. Django's own would list every club's."""

    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> list[Any]:
        rows = model_admin.admin_site.get_model_admin(field.related_model).get_queryset(request)
        return [(row.pk, str(row)) for row in rows]


class _Rows(ChangeList):  # type: ignore[misc]
    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        self.model_admin.prepare_rows(request, list(self.result_list))


class ClubAdmin(ModelAdmin):  # type: ignore[misc]
    club_field = "club"
    """The way from a row to its club, such as `session__club`."""
    list_pages: ClassVar[dict[str, type[Page]]] = {}
    """Pages at `<list>/<name>/`."""
    row_pages: ClassVar[dict[str, type[Page]]] = {}
    """Pages at `<list>/<id>/<name>/`. One named `change` replaces the row's own page."""
    link_filters: Sequence[str] = ()
    """Look-ups that a link may put in the list's address, beside those of `list_filter`."""

    list_title: StrOrPromise = ""
    """In place of the model's own name."""

    actions = None
    list_per_page = 50
    ordering: Sequence[str] = ("-pk",)
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    change_list_template = "dashboard/list.html"
    change_form_template = "dashboard/row.html"

    def list_link(self) -> Button:
        return Button(capfirst(self.list_title or self.opts.verbose_name_plural), url_of(self.model))

    def row_title(self, row: Any) -> str:
        return str(row)

    def list_buttons(self, request: HttpRequest) -> list[Button]:
        return []

    def row_buttons(self, request: HttpRequest, row: Any) -> list[Button]:
        return []

    def prepare_rows(self, request: HttpRequest, rows: Sequence[Any]) -> None:
        """Fetches at once what the rows on a page will show."""
        actors = (row.actor for row in rows if hasattr(row, "actor"))
        names = history_names(caller_of(request).club, actors, for_admin=True)
        for row in rows:
            row.actor_name = names.get(getattr(row, "actor", ""), "")

    @admin.display(description=_("by"))
    def by(self, row: Any) -> str:
        """A column with the name of the row's `actor`."""
        return str(row.actor_name)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows: QuerySet[Any] = super().get_queryset(request)
        return rows.filter(**{self.club_field: caller_of(request).club.pk})

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return _Rows

    def get_list_filter(self, request: HttpRequest) -> list[Any]:
        def is_relation(name: object) -> bool:
            return isinstance(name, str) and get_fields_from_path(self.model, name)[-1].is_relation

        return [(each, ClubChoices) if is_relation(each) else each for each in self.list_filter]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Allows only the lookups that our own filters and links use.

        Django allows any of the model's own fields, and `digest__startswith` would spell out a digest.
        """
        if LONGER_THAN_ANY_ID.search(value):
            return False
        filters = [each[0] if isinstance(each, tuple) else each for each in self.list_filter]
        fields = [each for each in (*filters, self.date_hierarchy) if isinstance(each, str)]
        endings = ("", "__exact", "__id__exact", "__isnull", "__gte", "__lt", "__year", "__month", "__day")
        parameters = [getattr(each, "parameter_name", None) for each in filters]
        return lookup in (*self.link_filters, *parameters, *(field + end for field in fields for end in endings))

    def has_module_permission(self, request: HttpRequest) -> bool:
        return True

    def has_view_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return True

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        """Routes the list, the row and our own pages.

        Django's add, delete and history pages are left out, so its log, which keeps names, is never written.
        """
        views = {name: page.as_view(model_admin=self) for name, page in (self.list_pages | self.row_pages).items()}
        routes = {
            "changelist": ("", self.changelist_view),
            "change": ("<str:object_id>/change/", self.change_view),
            **{name: (f"{name}/", views[name]) for name in self.list_pages},
            **{name: (f"<str:object_id>/{name}/", views[name]) for name in self.row_pages},
        }
        prefix = f"{self.opts.app_label}_{self.opts.model_name}"
        return [
            path(route, self.admin_site.admin_view(view), name=f"{prefix}_{name}")
            for name, (route, view) in routes.items()
        ]

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        shell = {"title": self.list_link().label, "buttons": self.list_buttons(request)}
        response: HttpResponse = super().changelist_view(request, shell | (extra_context or {}))
        return response

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Any:
        if row := super().get_object(request, object_id):
            self.prepare_rows(request, [row])
        return row

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        row = self.get_object(request, object_id)
        if row is None:
            raise Http404
        shell = {
            "title": self.row_title(row),
            "subtitle": None,
            "trail": [self.list_link()],
            "buttons": [*self.row_buttons(request, row), *added_buttons(row)],
        }
        # Django's change_view would open a write transaction, and wait for SQLite's lock, just to show the row.
        response: HttpResponse = self._changeform_view(request, object_id, form_url, shell | (extra_context or {}))
        return response


class _Uncounted(Paginator[Any]):
    """Counts only as far as the first row after the page."""

    template_name = "dashboard/older_and_newer.html"
    wanted = 1

    @cached_property
    def count(self) -> int:
        start = (self.wanted - 1) * self.per_page
        return start + len(self.object_list.values_list("pk")[start : start + self.per_page + 1])  # type: ignore[attr-defined]


class HistoryAdmin(ClubAdmin):
    """Lists a table that grows without end: newest first, and never counted or sorted."""

    sortable_by = ()
    list_max_show_all = 0
    by_parent = ""
    """For a table that reaches its club through a parent: the foreign key whose order the list follows first."""

    def get_ordering(self, request: HttpRequest) -> list[Any]:
        if not self.by_parent or any(name in request.GET for name in self.link_filters):
            return list(self.ordering)
        # Django would order by the foreign key, and SQLite would then sort every row of the club.
        parent = self.opts.get_field(self.by_parent).related_model._meta.db_table
        return [RawSQL(f"{parent}.id", []).desc(), *self.ordering[1:]]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        # The list would otherwise add this order to its own, which is the same.
        return super().get_queryset(request).order_by() if self.by_parent else super().get_queryset(request)

    def get_paginator(self, request: HttpRequest, queryset: QuerySet[Any], per_page: int, *args: Any) -> Paginator[Any]:
        paginator, page = _Uncounted(queryset, per_page), request.GET.get(PAGE_VAR, "")
        paginator.wanted = min(max(int(page[:9]), 1), LAST_PAGE) if page.isdecimal() else 1
        return paginator
