"""Idempotency keys, which make a retried write count once: the key, the write and its answer commit together."""

import hashlib
import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, ClassVar

from django.apps import apps
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from ledger import rows
from ledger.api.models import StoredAnswer
from ledger.api.shapes import RowText
from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write, holds_lock, locked_from_first_write, optimistically
from ledger.clubs.secrets import Secret, digest_of
from ledger.refusals import Invalid, Malformed, Refusal
from ledger.waiting import LineTooLong

KEY_LENGTH = 255


class DryRun(Response):
    """An answer that wrote nothing, and so doesn't use up its key."""


class Provisional(Response):
    """An answer that work left to `after_write` may improve. It is stored as it is, in case that work never ends.

    Afterwards `final()` gives the data that is sent, and that replaces what was stored.
    """

    def __init__(self, data: Any, status: int, *, final: Callable[[], Any]) -> None:
        super().__init__(data, status)
        self.final = final


class Postponed(Provisional):
    """An answer about one row that is too slow to shape under the lock. `ANSWERS[kind]` shapes it afterwards.

    The write stores only the kind and the id, from which a retry is answered until the whole answer replaces them.
    """

    ANSWERS: ClassVar[dict[str, Callable[[Caller, int], Any]]] = {}

    def __init__(self, kind: str, caller: Caller, pk: int, status: int) -> None:
        super().__init__({"$postponed": [kind, pk]}, status, final=partial(self.ANSWERS[kind], caller, pk))


class Packed(list[Any]):
    """A long list in an answer, with no name or secret in it. Its stored form is made now, not under the lock."""

    def __init__(self, items: Iterable[Any]) -> None:
        super().__init__(items)
        self.stored = b64encode(zlib.compress(json.dumps(self, separators=(",", ":")).encode())).decode()


class _Answered(Exception):
    """Another request with this key got the lock first."""


def stored_answer(request: Request, caller: Caller) -> Response | None:
    """The answer that this request has had already, if it has. It takes no lock, and refuses a key reused."""
    return _Claim(request, caller).replay() if _key(request) else None


def exactly_once(
    request: Request, caller: Caller, write: Callable[[], Response], *, optimistic: bool = False
) -> Response:
    """Runs `write` unless its key has been answered. The club's lock is held from its first write to its end.

    An `optimistic` one is run by `ledger.clubs.locking.optimistically`, and so perhaps twice.
    """
    claim = _Claim(request, caller) if _key(request) else None
    if claim:
        response = _unless_answered(claim, write, optimistic=optimistic)
    else:
        response = optimistically(caller.club.pk, write) if optimistic else write()
    if isinstance(response, Provisional):
        response.data = response.final()
        if claim:
            claim.store_again(response)
    return response


def _unless_answered(claim: "_Claim", write: Callable[[], Response], *, optimistic: bool) -> Response:
    def write_and_store() -> Response:
        # A first try without the lock needn't look: storing its answer fails if the key is taken.
        if optimistic and holds_lock(claim.club_id):
            claim.require_unused()
        if not isinstance(response := write(), DryRun):
            claim.store(response)
        return response

    try:
        if optimistic:
            response = optimistically(claim.club_id, write_and_store)
        else:
            with locked_from_first_write(claim.club_id, claim.require_unused):
                response = write_and_store()
    except (_Answered, Refusal, ValidationError, LineTooLong):
        # What refused a retry before it came to the lock may be the first try's own doing.
        if replay := claim.replay():
            return replay
        raise
    return (claim.replay() or response) if isinstance(response, DryRun) else response


class _Claim:
    """A request's hold on its key."""

    def __init__(self, request: Request, caller: Caller) -> None:
        self.caller, self.club_id = caller, caller.club.pk
        self.key_digest = digest_of(_key(request) or "")
        self.request_digest = _request_digest(request, caller)

    def _stored(self) -> StoredAnswer | None:
        return next(iter(rows.find(StoredAnswer, club_id=self.club_id, key_digest=self.key_digest)), None)

    def require_unused(self) -> None:
        if self._stored():
            raise _Answered

    def replay(self) -> Response | None:
        if (stored := self._stored()) is None:
            return None
        if not self.request_digest.startswith(stored.request_digest):
            raise Invalid("key_reused", _("This Idempotency-Key has already been used for another request."))
        return _replay(stored, self.caller)

    def store(self, response: Response) -> None:
        self.row = StoredAnswer(
            club_id=self.club_id,
            key_digest=self.key_digest,
            request_digest=self.request_digest,
            actor=self.caller.actor,
            status=response.status_code,
            etag=response.get("ETag", ""),
            body=_body_of(response),
        )
        with club_write(self.club_id):
            rows.insert([self.row])

    def store_again(self, response: Response) -> None:
        self.row.body = _body_of(response)
        with club_write(self.club_id):
            rows.update(self.row, "body")


def _body_of(response: Response) -> str:
    return json.dumps(_without_text(response.data), separators=(",", ":"))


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


def _without_text(value: Any) -> Any:
    """Replaces an answer's names and secrets with references, so an erased name leaves old answers too."""
    match value:
        case RowText():
            return {"$row": value.source}
        case Secret():
            return {"$secret": [value.prefix, value.seed]}
        case Packed():
            return {"$packed": value.stored}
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
            case {"$postponed": [kind, pk]}:
                return Postponed.ANSWERS[kind](caller, pk)
            case {"$packed": packed}:
                return json.loads(zlib.decompress(b64decode(packed)))
            case {"$secret": [prefix, seed]}:
                if caller.actor != stored.actor:
                    raise Invalid("key_reused", _("This Idempotency-Key has already been used for another request."))
                return Secret(prefix, seed)
        return value

    headers = {"Idempotent-Replayed": "true", **({"ETag": stored.etag} if stored.etag else {})}
    return Response(json.loads(stored.body, object_hook=with_text), stored.status, headers=headers)
