"""Keeps a phone that is locked to one table away from everything else of its owner's. `table/lock.js` sets the lock."""

import re
from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.utils.translation import gettext as _

from ledger.api.problems import problem

COOKIE = "table_lock"
TABLE_PAGE = re.compile(r"/pad/(?P<slug>[\w-]+)/(?P<session>\d+)/", re.ASCII)
PUBLIC = (
    r"/(rules|privacy|pad/words|pad/language|api/v1/games|api/v1/cards)/.*|/service-worker\.js|/manifest\.webmanifest"
)


def _allows(table: re.Match[str], request: HttpRequest) -> bool:
    club, path = f"/api/v1/clubs/{table['slug']}/", request.path_info
    session = f"{club}sessions/{table['session']}/"
    if path == table[0] or re.fullmatch(PUBLIC, path):
        return True
    if path.startswith(session):
        withheld = ("links",) if request.method == "GET" else ("links", "void", "reopen", "deals")
        return not path.removeprefix(session).startswith(withheld)
    return request.method == "GET" and path in {"/api/v1/me/", club, f"{club}players/"}


def keep_to_table(get_response: Callable[[HttpRequest], HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Middleware that sends a locked phone back to its table, and refuses it the rest of the API."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        table = TABLE_PAGE.fullmatch(request.COOKIES.get(COOKIE, ""))
        if not table or _allows(table, request):
            return get_response(request)
        if request.path_info.startswith("/api/"):
            return problem(
                403, "locked_to_table", _("This phone is locked to one table. Unlock it in that table's menu.")
            )
        return HttpResponseRedirect(table[0])

    return middleware
