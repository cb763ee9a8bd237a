"""The admin site. Every page is for one club, in that club's time zone."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import redirect
from django.template.response import SimpleTemplateResponse, TemplateResponse
from django.templatetags.static import static
from django.urls import include, path, re_path, reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_protect
from unfold.sites import UnfoldAdminSite

from ledger.dashboard import navigation
from ledger.dashboard.access import admin_callers, caller_of, switch_club
from ledger.refusals import Missing, Refusal

CLUB_PARAMETER = "club"
FORM_CLUB = "_club"


class ClubSite(UnfoldAdminSite):  # type: ignore[misc]
    def register(self, models: Any, admin_class: Any = None, **options: Any) -> None:
        # Django's groups and permissions mean nothing here.
        if getattr(admin_class, "__module__", "") != "django.contrib.auth.admin":
            super().register(models, admin_class, **options)

    def has_permission(self, request: HttpRequest) -> bool:
        return request.user.is_authenticated and bool(admin_callers(request))

    def admin_view(self, view: navigation.PageView, cacheable: bool = False) -> navigation.PageView:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if not request.user.is_authenticated:
                return redirect_to_login(request.get_full_path(), "signin")
            if not admin_callers(request):
                return TemplateResponse(request, "dashboard/not_an_admin.html", status=403)
            request.current_app = self.name
            try:
                return self._in_club(request, lambda: view(request, *args, **kwargs))
            except Http404:
                return self._refuse(request, _("There is no such page in this club."), 404)
            except Refusal as refusal:
                return self._refuse(request, refusal.detail, refusal.status)

        return csrf_protect(guarded if cacheable else never_cache(guarded))

    def _in_club(self, request: HttpRequest, respond: Callable[[], HttpResponseBase]) -> HttpResponseBase:
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            raise BadRequest("NUL in the address")
        if request.method == "GET" and CLUB_PARAMETER in request.GET:
            query = request.GET.copy()
            _enter(request, query.pop(CLUB_PARAMETER)[-1])
            return HttpResponseRedirect(request.path + (f"?{query.urlencode()}" if query else ""))
        # A form acts on the club it was drawn for, though another tab has switched since.
        if slug := request.POST.get(FORM_CLUB):
            _enter(request, slug)
        with timezone.override(caller_of(request).club.zone):
            response = respond()
            return response.render() if isinstance(response, SimpleTemplateResponse) else response

    def _refuse(self, request: HttpRequest, detail: str, status: int) -> HttpResponse:
        context = {**self.each_context(request), "title": _("That can't be done"), "detail": detail}
        return TemplateResponse(request, "dashboard/refused.html", context, status=status)

    def get_urls(self) -> list[Any]:
        pages = {"index": ("", _to_sessions), **navigation.pages}
        return [
            *(path(route, self.admin_view(view), name=name) for name, (route, view) in pages.items()),
            path("login/", _to_sign_in, name="login"),
            path("autocomplete/", self.admin_view(self.autocomplete_view), name="autocomplete"),
            path("jsi18n/", self.admin_view(self.i18n_javascript, cacheable=True), name="jsi18n"),
            *(
                path(f"{model._meta.app_label}/{model._meta.model_name}/", include(model_admin.urls))
                for model, model_admin in self._registry.items()
            ),
            re_path(r"(?P<url>.*)$", self.admin_view(self.catch_all_view)),
        ]

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        club, callers = caller_of(request).club, admin_callers(request)
        home = reverse("admin:index")
        switches = [
            {
                "title": each.club.name,
                "link": f"{home}?{CLUB_PARAMETER}={each.club.slug}",
                "icon": "check" if each.club == club else "swap_horiz",
            }
            for each in callers
        ]
        return {
            **super().each_context(request),
            "club": club,
            "site_title": club.name,
            "site_header": club.name,
            "site_subheader": _("Niutally"),
            "site_icon": static("pad/logo.svg"),
            "site_dropdown": switches if len(callers) > 1 else None,
            "show_languages": True,
            "show_history": False,
            "styles": [static("dashboard/dashboard.css"), static("dashboard/forms.css")],
            "scripts": [static("dashboard/dashboard.js")],
        }

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """Lists no apps, because the sidebar goes by task."""
        return []

    def get_sidebar_list(self, request: HttpRequest) -> list[dict[str, Any]]:
        return navigation.sidebar(request)


def _enter(request: HttpRequest, slug: str) -> None:
    if not switch_club(request, slug):
        raise Missing("club_not_found", _("You have no club with the short name “%(slug)s”.") % {"slug": slug[:64]})


def _to_sessions(request: HttpRequest) -> HttpResponse:
    return redirect("admin:play_session_changelist")


def _to_sign_in(request: HttpRequest) -> HttpResponse:
    return redirect_to_login(request.GET.get("next") or reverse("admin:index"), "signin")
