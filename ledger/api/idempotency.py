"""Idempotency keys, which make a retried write count once: the key, the write and its answer commit together."""

import hashlib
import json
from collections.abc import Callable

from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.api.models import StoredAnswer
from ledger.api.stored_answers import Postponed, key_reused, repeated, stored_body
from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write
from ledger.clubs.secrets import digest_of
from ledger.db import rows
from ledger.db.waiting import LineTooLong
from ledger.refusals import Malformed, Refusal

KEY_LENGTH = 255


class _Answered(Exception):
    """Another request with this key came first."""


class IdempotencyKey:
    """A request's key. If it sent none, `sent` is false and the methods do nothing."""

    def __init__(self, request: Request, caller: Caller) -> None:
        self.caller, key = caller, _key(request)
        self.sent = key is not None
        self.key_digest = digest_of(key) if key else ""
        self.request_digest = _request_digest(request, caller) if key else ""

    def require_unused(self) -> None:
        """Ends the handler, with the first answer, if there has been one. Only under the club's lock is a no final."""
        if self._stored():
            raise _Answered

    def store(self, response: Response) -> Response:
        """Stores the answer and returns it. Call it in the write's own transaction."""
        if self.sent:
            self.row = StoredAnswer(
                club_id=self.caller.club.pk,
                key_digest=self.key_digest,
                request_digest=self.request_digest,
                actor=self.caller.actor,
                status=response.status_code,
                etag=response.get("ETag", ""),
                body=stored_body(response),
            )
            rows.insert([self.row])
        return response

    def answer(self, handler: Callable[[], Response]) -> Response:
        """Gives the handler's answer, or the stored one if this request has been answered before."""
        try:
            response = handler()
        except (_Answered, Refusal, ValidationError, LineTooLong):
            # What refused a retry before it came to the lock may be the first try's own doing.
            if (stored := self._stored()) is None:
                raise
            if not self.request_digest.startswith(stored.request_digest):
                raise key_reused() from None
            return repeated(stored, self.caller)
        if isinstance(response, Postponed):
            response.data = response.whole()
            if self.sent:
                self.row.body = stored_body(response)
                with club_write(self.caller.club.pk):
                    rows.update(self.row, "body")
        return response

    def _stored(self) -> StoredAnswer | None:
        found = rows.find(StoredAnswer, club_id=self.caller.club.pk, key_digest=self.key_digest) if self.sent else []
        return found[0] if found else None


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
    """A digest of the parsed request, so that key order, spacing and multipart boundaries don't matter."""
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
