"""The form in which an answer is stored under its key: ids and references, with no name or secret."""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any, ClassVar

from django.apps import apps
from django.utils.translation import gettext as _
from rest_framework.response import Response

from ledger.api.models import StoredAnswer
from ledger.api.shapes import PlayerNames, RowText
from ledger.clubs.callers import Caller
from ledger.clubs.players import names_by_id
from ledger.clubs.secrets import Secret, key_mark
from ledger.refusals import Invalid


class Postponed(Response):
    """An answer about one row that is too slow to shape under the lock. `ANSWERS[kind]` shapes it afterwards.

    The write stores only the kind and the id, from which a retry is answered until the whole answer replaces them.
    """

    ANSWERS: ClassVar[dict[str, Callable[[Caller, int], Any]]] = {}

    def __init__(self, kind: str, caller: Caller, pk: int, status: int) -> None:
        super().__init__({"$postponed": [kind, pk]}, status)
        self.whole = partial(self.ANSWERS[kind], caller, pk)


class Packed(list[Any]):
    """A long list in an answer. Its stored form is made now, not under the lock."""

    def __init__(self, items: Iterable[Any]) -> None:
        super().__init__(items)
        self.stored = b64encode(zlib.compress(_stored_json(list(self)).encode())).decode()


def key_reused() -> Invalid:
    return Invalid("key_reused", _("This Idempotency-Key has already been used for another request."))


def stored_body(response: Response) -> str:
    return _stored_json(response.data)


def _stored_json(value: Any) -> str:
    return json.dumps(_without_text(value), separators=(",", ":"))


def _without_text(value: Any) -> Any:
    """Replaces an answer's names and secrets with references, so an erased name leaves old answers too."""
    match value:
        case RowText():
            return {"$row": value.source}
        case PlayerNames():
            return {"$names": value.ids}
        case Secret():
            return {"$secret": [value.prefix, value.seed], "key": key_mark()}
        case Packed():
            return {"$packed": value.stored}
        case dict():
            return {name: _without_text(inner) for name, inner in value.items()}
        case list() | tuple():
            return [_without_text(inner) for inner in value]
    return value


def repeated(stored: StoredAnswer, caller: Caller) -> Response:
    """A stored answer as it is given to a retry, with today's names."""
    names_of = cache(names_by_id)

    def with_text(value: dict[str, Any]) -> Any:
        match value:
            case {"$row": [model, pk, attribute]}:
                return getattr(apps.get_model(model).objects.filter(pk=pk).first(), attribute, "")
            case {"$names": ids}:
                return PlayerNames(ids, names_of(frozenset(filter(None, ids))))
            case {"$postponed": [kind, pk]}:
                return Postponed.ANSWERS[kind](caller, pk)
            case {"$packed": packed}:
                return json.loads(zlib.decompress(b64decode(packed)), object_hook=with_text)
            case {"$secret": [prefix, seed]}:
                # Under another key the seed gives a secret that opens nothing.
                if caller.actor != stored.actor or value.get("key", key_mark()) != key_mark():
                    raise key_reused()
                return Secret(prefix, seed)
        return value

    headers = {"Idempotent-Replayed": "true", **({"ETag": stored.etag} if stored.etag else {})}
    return Response(json.loads(stored.body, object_hook=with_text), stored.status, headers=headers)
