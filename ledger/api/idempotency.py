"""Exactly once: the key, the write and its answer commit together, or not at all."""

import hashlib
import json
from collections.abc import Callable
from typing import Any

from django.apps import apps
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict
from django.utils.translation import gettext as _
from rest_framework.request import Request
from rest_framework.response import Response

from ledger import rows
from ledger.api.models import StoredAnswer
from ledger.api.shapes import RowText
from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write
from ledger.clubs.secrets import Secret, digest_of
from ledger.refusals import Invalid, Malformed

KEY_LENGTH = 255


class DryRun(Response):
    """An answer that wrote nothing, and so doesn't use up its key."""


def exactly_once(request: Request, caller: Caller, write: Callable[[], Response]) -> Response:
    key = _key(request)
    if key is None:
        return write()
    claim: dict[str, Any] = {"club_id": caller.club.pk, "key_digest": digest_of(key)}
    request_digest = _request_digest(request, caller)
    with club_write(caller.club.pk):
        for stored in rows.find(StoredAnswer, **claim):
            if stored.request_digest != request_digest:
                raise Invalid("key_reused", _("This Idempotency-Key has already been used for another request."))
            return _replay(stored, caller)
        response = write()
        if not isinstance(response, DryRun):
            answer = StoredAnswer(
                **claim,
                request_digest=request_digest,
                actor=caller.actor,
                status=response.status_code,
                etag=response.get("ETag", ""),
                body=json.dumps(_without_text(response.data), separators=(",", ":")),
            )
            rows.insert([answer])
        return response


def _key(request: Request) -> str | None:
    key: str | None = request.META.get("HTTP_IDEMPOTENCY_KEY")
    if key is None:
        return None
    key = key.strip()
    if len(key) > 1 and key[0] == key[-1] == '"':
        key = key[1:-1]
    if not 0 < len(key) <= KEY_LENGTH:
        raise Malformed("bad_key", _("An Idempotency-Key has 1 to %(length)s characters.") % {"length": KEY_LENGTH})
    return key


def _request_digest(request: Request, caller: Caller) -> str:
    """Of what the request means, so that key order, spacing and multipart boundaries don't matter."""
    body = dict(request.data.lists()) if isinstance(request.data, QueryDict) else request.data
    meaning = [request.method, request.path_info, body]
    if caller.deal_id is not None:
        # Two seats never make the same request, and a hidden bid can't be found by trying each against the digest.
        meaning.append(request.headers["Authorization"].split()[-1])
    return digest_of(json.dumps(meaning, sort_keys=True, default=_file_digest))


def _file_digest(file: UploadedFile) -> str:
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    file.seek(0)
    return digest.hexdigest()


def _without_text(value: Any) -> Any:
    """Names and secrets are stored as the way to get them, so an erased name is gone from old answers too."""
    match value:
        case RowText():
            return {"$row": value.source}
        case Secret():
            return {"$secret": [value.prefix, value.seed]}
        case dict():
            return {name: _without_text(inner) for name, inner in value.items()}
        case list() | tuple():
            return [_without_text(inner) for inner in value]
    return value


def _replay(stored: StoredAnswer, caller: Caller) -> Response:
    def with_text(value: dict[str, Any]) -> Any:
        match value:
            case {"$row": [model, pk, attribute]}:
                return getattr(apps.get_model(model).objects.filter(pk=pk).first(), attribute, "")
            case {"$secret": [prefix, seed]}:
                if caller.actor != stored.actor:
                    raise Invalid("key_reused", _("This Idempotency-Key has already been used for another request."))
                return Secret(prefix, seed)
        return value

    headers = {"Idempotent-Replayed": "true", **({"ETag": stored.etag} if stored.etag else {})}
    return Response(json.loads(stored.body, object_hook=with_text), stored.status, headers=headers)
