"""The translations that scripts use, as a module of their own."""

import json
from functools import cache

from django.apps import apps
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation.trans_real import DjangoTranslation
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import conditional_page, require_safe
from django.views.i18n import JavaScriptCatalog


@cache
def catalogue(language: str) -> dict[str, object]:
    reader = JavaScriptCatalog()
    folders = [f"{app.path}/locale" for app in apps.get_app_configs() if app.name.startswith("ledger.")]
    reader.translation = DjangoTranslation(language, domain="djangojs", localedirs=folders)
    return dict(reader.get_catalog())


@require_safe
@conditional_page
@gzip_page
@cache_control(max_age=60)
def words(request: HttpRequest, language: str) -> HttpResponse:
    if language not in dict(settings.LANGUAGES):
        raise Http404
    entries = json.dumps(catalogue(language), ensure_ascii=False, separators=(",", ":"))
    return HttpResponse(f"globalThis.catalogue={entries};", content_type="text/javascript; charset=utf-8")
