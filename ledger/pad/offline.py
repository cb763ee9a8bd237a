"""What lets a phone install the pad, and open it with no network."""

import hashlib
import json
from functools import cache
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from ledger.pad.rules_pages import rules_pages
from ledger.pad.scripts import STATIC, modules_of
from ledger.pad.words import words_url

PAGES = ("home", "ranking", "me", "check")
ENTRY_SCRIPTS = (
    *("pad/too-old.js", "pad/theme.js", "pad/lib/preferences.js", "pad/unsent-everywhere.js", "pad/install.js"),
    *("pad/home.js", "pad/club/ranking-tab.js", "pad/club/me-tab.js", "pad/deal/my-seats.js"),
    *("pad/club/player-page.js", "pad/start.js", "pad/table/page.js", "pad/check.js"),
)


@cache
def _kept() -> str:
    others = (file.relative_to(STATIC).as_posix() for kind in ("css", "svg") for file in STATIC.rglob(f"*.{kind}"))
    names = sorted({*others, *(module for script in ENTRY_SCRIPTS for module in modules_of(script, lazy=True))})
    files = [*map(static, names), *(words_url(code) for code, _name in settings.LANGUAGES)]
    digest = hashlib.sha256(json.dumps(files).encode())
    for template in sorted(Path(__file__).parent.glob("templates/pad/**/*.html")):
        digest.update(template.read_bytes())
    table_page, player_page = (reverse(f"pad:{name}", args=["any", 0]) for name in ("table", "player"))
    rules = [reverse("pad:rules", args=[game]) for game in rules_pages()]
    return json.dumps(
        {
            "version": digest.hexdigest()[:16],
            "tablePage": table_page,
            "startPage": reverse("pad:start", args=["any"]),
            "pages": [*(reverse(f"pad:{name}") for name in PAGES), table_page, player_page, *rules],
            "files": files,
            "filesAt": static("pad/"),
        }
    )


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Serves the service worker.

    Its text changes with any file that it keeps, which is what makes a browser fetch them again.
    """
    return render(request, "pad/service-worker.js", {"kept": _kept()}, content_type="text/javascript; charset=utf-8")


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icon = {"src": static("pad/logo.png"), "sizes": "512x512", "type": "image/png", "purpose": "any maskable"}
    app = {"id": "/", "name": _("Niutally"), "description": _("Score-keeping for Niugui and Niuniu"), "icons": [icon]}
    look = {"start_url": "/", "display": "standalone", "background_color": "#f6f2e9", "theme_color": "#f6f2e9"}
    return JsonResponse({**app, **look}, content_type="application/manifest+json")
