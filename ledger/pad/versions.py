"""Puts a digest of the pad's files into their addresses, so that a phone keeps them and never mixes two releases."""

import hashlib
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponseBase

FOLDERS = ("pad/", "nights/")
FOR_GOOD = "public, max-age=31536000, immutable"
VERSIONED = re.compile(r"/static/([0-9a-f]{12})/(.+)")


@cache
def files_version() -> str:
    listed = (each for finder in finders.get_finders() for each in finder.list(None))
    paths = {name.replace("\\", "/"): storage.path(name) for name, storage in listed}
    digest = hashlib.sha256()
    for name in sorted(name for name in paths if name.startswith(FOLDERS)):
        digest.update(name.encode() + Path(paths[name]).read_bytes())
    return digest.hexdigest()[:12]


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(f"{files_version()}/{name}" if name and name.startswith(FOLDERS) else name)


def serve_versions(get_response: Callable[[HttpRequest], HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Middleware that hands WhiteNoise the plain address. A page from before an upgrade gets today's file."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not (versioned := VERSIONED.fullmatch(request.path_info)):
            return get_response(request)
        request.path_info = f"/static/{versioned[2]}"
        response = get_response(request)
        # In development, files change under a running server.
        if response.status_code in {200, 304} and versioned[1] == files_version() and not settings.DEBUG:
            response["Cache-Control"] = FOR_GOOD
        return response

    return middleware
