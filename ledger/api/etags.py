"""Conditional reads. The tag is a digest of the answer, so no rename, merge or change of language can outdate it."""

import hashlib

from django.http import HttpResponseBase, HttpResponseNotModified
from django.utils.http import parse_etags
from rest_framework.request import Request
from rest_framework.response import Response

KEPT_HEADERS = ("ETag", "Cache-Control", "Vary")


def unless_unchanged(request: Request, response: Response) -> HttpResponseBase:
    """Adds an ETag to a read, or answers 304 if the client has that answer already.

    A round's own ETag is its version, and is left for If-Match.
    """
    if request.method not in ("GET", "HEAD") or response.status_code != 200:
        return response
    response.headers.setdefault("Cache-Control", "private, no-cache")
    if "ETag" in response:
        return response
    response["ETag"] = etag = f'"{hashlib.sha256(response.render().content).hexdigest()[:32]}"'
    # A proxy that compresses marks the tag as weak.
    held = {each.removeprefix("W/") for each in parse_etags(request.headers.get("If-None-Match", ""))}
    if held.isdisjoint((etag, "*")):
        return response
    return HttpResponseNotModified(headers={name: response[name] for name in KEPT_HEADERS if name in response})
