"""The translations that scripts use, as a module of their own.

Every page loads those of `djangojs.po`. The reviews' are in `review.po`, so that no table waits for them.
"""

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
def catalogue(language: str, domain: str = "djangojs") -> dict[str, object]:
    reader = JavaScriptCatalog()
    folders = [f"{app.path}/locale" for app in apps.get_app_configs() if app.name.startswith("ledger.")]
    reader.translation = DjangoTranslation(language, domain=domain, localedirs=folders)
    return dict(reader.get_catalog())


@cache
def _script(language: str, domain: str) -> str:
    entries = json.dumps(catalogue(language, domain), ensure_ascii=False, separators=(",", ":"))
    return f"globalThis.catalogue=Object.assign({entries},globalThis.catalogue);"


@cache
def words_url(language: str, domain: str = "djangojs") -> str:
    """The catalogue's address, which changes with its text."""
    digest = hashlib.sha256(_script(language, domain).encode()).hexdigest()[:12]
    return reverse("pad:words", kwargs={"language": f"{language}_{digest}", "domain": domain})


@require_safe
@conditional_page
@gzip_page
def words(request: HttpRequest, language: str, domain: str) -> HttpResponse:
    code = language.partition("_")[0]
    if code not in dict(settings.LANGUAGES):
        raise Http404
    headers = {"Cache-Control": FOR_GOOD if request.path == words_url(code, domain) else "no-cache"}
    return HttpResponse(_script(code, domain), content_type="text/javascript; charset=utf-8", headers=headers)
