"""JSON in and out."""

import json
from collections.abc import Iterable, Mapping
from typing import IO, Any, NoReturn

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.utils.translation import gettext as _
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from ledger.refusals import Malformed, TooLarge

_ENCODER = DjangoJSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False)


def to_bytes(data: object) -> bytes:
    # An error may echo half a surrogate pair, which UTF-8 can't carry.
    return _ENCODER.encode(data).encode(errors="replace")


def too_large(limit: int) -> TooLarge:
    detail = _("The request is larger than the limit of %(megabytes)s MiB.") % {"megabytes": limit // 1024**2}
    return TooLarge("too_large", detail, limit=limit)


class JsonRenderer(BaseRenderer):
    media_type = "application/json"
    format = "json"
    charset = None

    def render(self, data: Any, accepted_media_type: str | None = None, renderer_context: Any = None) -> bytes:
        return to_bytes(data)


class AlwaysJson(DefaultContentNegotiation):
    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


class StrictJsonParser(BaseParser):
    media_type = "application/json"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        raw = stream.read(settings.MAX_JSON_BYTES + 1)
        if len(raw) > settings.MAX_JSON_BYTES:
            raise too_large(settings.MAX_JSON_BYTES)
        try:
            document = _DECODER.decode(raw.decode("utf-8-sig"))
        except UnicodeDecodeError as error:
            raise Malformed("not_utf8", _("The body isn't UTF-8, at byte %(at)s.") % {"at": error.start}) from error
        except json.JSONDecodeError as error:
            detail = _("The body isn't valid JSON, at line %(line)s, column %(column)s.")
            raise Malformed("bad_json", detail % {"line": error.lineno, "column": error.colno}) from error
        except ValueError as error:
            raise Malformed("bad_json", _("The body holds a number with too many digits.")) from error
        except RecursionError as error:
            raise _too_deep() from error
        if not isinstance(document, dict):
            raise Malformed("wrong_type", _("The body must be a JSON object."), at=())
        _check_depth(document)
        return document


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Builds a JSON object, and refuses a field given twice: the parser would silently keep the last."""
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise Malformed("field_twice", _("The field “%(field)s” is given twice.") % {"field": name[:64]})
        fields[name] = value
    return fields


def _refuse_constant(name: str) -> NoReturn:
    raise Malformed("bad_json", _("%(name)s isn't a JSON number.") % {"name": name})


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_constant=_refuse_constant)


def _too_deep() -> Malformed:
    return Malformed("too_deep", _("The body is nested more than %(depth)s deep.") % {"depth": settings.MAX_JSON_DEPTH})


def _check_depth(document: object) -> None:
    level: list[Any] = [document]
    for _depth in range(settings.MAX_JSON_DEPTH):
        children = (child for each in level for child in (each.values() if type(each) is dict else each))
        if not (level := [child for child in children if type(child) in (dict, list)]):
            return
    raise _too_deep()
