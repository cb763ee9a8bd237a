"""Serializers for what comes in. DRF's own fields turn "1", 1.0 and true into one another; these don't."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import Any, NoReturn

from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import ErrorDetail, ValidationError
from rest_framework.request import Request

from games import GAMES
from ledger.api.shapes import one_instance

LARGEST_INTEGER = 2**63 - 1
UNKNOWN_FIELD = _("There is no such field.")


class Body(serializers.Serializer[Any]):
    """A request's body. It refuses unknown fields, and treats null in an optional field as left out."""

    @classmethod
    def read(cls, request: Request) -> dict[str, Any]:
        """The body's values. They are kept on the request, so that it can be read ahead of a lock."""
        already_read: dict[type, dict[str, Any]] = vars(request).setdefault("bodies_read", {})
        if cls not in already_read:
            already_read[cls] = cls.read_from(request.data)
        return already_read[cls]

    @classmethod
    def read_from(cls, data: Mapping[str, Any]) -> dict[str, Any]:
        return cls.read_value(dict(data.items()))

    @classmethod
    def read_value(cls, data: object) -> dict[str, Any]:
        try:
            values: dict[str, Any] = one_instance(cls).run_validation(data)
        except ValidationError:
            # A field keeps its messages in the language in which they were first read.
            values = cls().run_validation(data)
        return values

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, dict):
            raise ValidationError(_("Expected a JSON object."), "wrong_type")
        if unknown := [name for name in data if name not in self.fields]:
            raise ValidationError({name: [ErrorDetail(str(UNKNOWN_FIELD), "unknown_field")] for name in unknown})
        fields = self.fields
        given = {
            name: value
            for name, value in data.items()
            if value is not None or fields[name].required or fields[name].allow_null
        }
        if too_long := {name: fault for name, value in given.items() if (fault := _too_long(fields[name], value))}:
            raise ValidationError(too_long)
        return super().to_internal_value(given)


def _too_long(field: object, value: object) -> Any:
    """The fault of a list, or of one within it, that is past its limit. DRF would first read every item.

    A subclass of `ListField` has its own refusal.
    """
    if type(field) is not serializers.ListField or not isinstance(value, list):
        return None
    if field.max_length is not None and len(value) > field.max_length:
        return [ErrorDetail(str(field.error_messages["max_length"]).format(max_length=field.max_length), "max_length")]
    return {index: fault for index, item in enumerate(value) if (fault := _too_long(field.child, item))}


class Envelope(Body):
    """The service's fields around a round. All the others are the round, which its game reads, as `entered`."""

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, dict):
            return super().to_internal_value(data)
        ours = super().to_internal_value({name: value for name, value in data.items() if name in self.fields})
        return {**ours, "entered": {name: value for name, value in data.items() if name not in self.fields}}


class Query(Body):
    """A query string. Its values are text, so it takes DRF's own fields; an empty value is left out."""

    @classmethod
    def read(cls, request: Request) -> dict[str, Any]:
        return cls.read_from({name: value for name, value in request.query_params.items() if value})


def _wrong_type(expected: Any) -> NoReturn:
    raise ValidationError(expected, "wrong_type")


class Integer(serializers.IntegerField):
    def to_internal_value(self, data: Any) -> int:
        return self.checked(data)

    @staticmethod
    def checked(data: Any) -> int:
        if type(data) is not int:
            _wrong_type(_("Expected a whole number."))
        if abs(data) > LARGEST_INTEGER:
            raise ValidationError(_("This number is too large to store."), "max_value")
        return data


class Flag(serializers.BooleanField):
    def to_internal_value(self, data: Any) -> bool:
        return data if isinstance(data, bool) else _wrong_type(_("Expected true or false."))


class Text(serializers.CharField):
    """Any string. The ledger trims it and judges its length and characters."""

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_blank=True, trim_whitespace=False, **options)
        self.validators = []

    def to_internal_value(self, data: Any) -> str:
        return data if isinstance(data, str) else _wrong_type(_("Expected a string."))


class Choice(serializers.ChoiceField):
    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            _wrong_type(_("Expected a string."))
        if data not in self.choices:
            choices = ", ".join(map(str, self.choices))
            raise ValidationError(_("Expected one of: %(choices)s.") % {"choices": choices}, "invalid_choice")
        return data


class GameKey(Choice):
    def __init__(self, **options: Any) -> None:
        super().__init__(choices=list(GAMES), **options)


class Day(serializers.DateField):
    def to_internal_value(self, value: Any) -> date:
        try:
            return date.fromisoformat(value)
        except (TypeError, ValueError):
            raise ValidationError(_("Expected a date such as 2026-03-20."), "bad_format") from None


@extend_schema_field({"type": "string", "examples": ["2026-03-20T21:30:00+08:00"]})
class Moment(serializers.Field[date | datetime, Any, str, Any]):
    """An ISO 8601 time or date. One with no offset is passed on so, for the ledger to place in the club's zone."""

    def to_internal_value(self, data: Any) -> date | datetime:
        for read in (date.fromisoformat, datetime.fromisoformat):
            try:
                return read(data)
            except (TypeError, ValueError):
                continue
        raise ValidationError(_("Expected a time such as 2026-03-20T21:30:00+08:00."), "bad_format")


class JsonObject(serializers.Field[dict[str, Any], Any, dict[str, Any], Any]):
    """Any JSON object. `schema` describes it in the OpenAPI document, and isn't checked here."""

    def __init__(self, schema: dict[str, Any] | None = None, **options: Any) -> None:
        super().__init__(**options)
        self.schema = schema or {"type": "object", "additionalProperties": True}

    def to_internal_value(self, data: Any) -> dict[str, Any]:
        return data if isinstance(data, dict) else _wrong_type(_("Expected a JSON object."))

    def to_representation(self, value: dict[str, Any]) -> dict[str, Any]:
        return value


class Rules(JsonObject):
    """House rules, which their game reads."""
