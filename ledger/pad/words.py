"""The translations that scripts use, as a module of their own."""

import hashlib
import json
from functools import cache

from django.apps import apps
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation.trans_real import DjangoTranslation
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import conditional_page, require_safe
from django.views.i18n import JavaScriptCatalog

from ledger.pad.versions import FOR_GOOD


@cache
def catalogue(language: str) -> dict[str, object]:
    reader = JavaScriptCatalog()
    folders = [f"{app.path}/locale" for app in apps.get_app_configs() if app.name.startswith("ledger.")]
    reader.translation = DjangoTranslation(language, domain="djangojs", localedirs=folders)
    return dict(reader.get_catalog())


@cache
def _script(language: str) -> str:
    return f"globalThis.catalogue={json.dumps(catalogue(language), ensure_ascii=False, separators=(',', ':'))};"


@cache
def words_url(language: str) -> str:
    """The catalogue's address, which changes with its text."""
    return reverse("pad:words", args=[f"{language}_{hashlib.sha256(_script(language).encode()).hexdigest()[:12]}"])


@require_safe
@conditional_page
@gzip_page
def words(request: HttpRequest, language: str) -> HttpResponse:
    code = language.partition("_")[0]
    if code not in dict(settings.LANGUAGES):
        raise Http404
    headers = {"Cache-Control": FOR_GOOD if request.path == words_url(code) else "no-cache"}
    return HttpResponse(_script(code), content_type="text/javascript; charset=utf-8", headers=headers)
