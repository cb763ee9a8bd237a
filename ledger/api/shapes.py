"""Serializers for what goes out."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, Self

from django.db.models import Model
from rest_framework import serializers
from rest_framework.fields import get_attribute


class Shape(serializers.Serializer[Any]):
    @classmethod
    def of(cls, instance: object) -> dict[str, Any]:
        shown: dict[str, Any] = one_instance(cls).to_representation(instance)
        return shown

    @classmethod
    def each(cls, instances: Iterable[object]) -> list[dict[str, Any]]:
        return [cls.of(instance) for instance in instances]


@cache
def one_instance(serializer: type[serializers.Serializer[Any]]) -> serializers.Serializer[Any]:
    """The serializer's shared instance, which must hold no state. Building one costs more than using it."""
    instance = serializer()
    # Binds the fields now, before two threads can do so at once.
    instance.fields  # noqa: B018
    return instance


def texts(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)


def warned(warnings: Mapping[str, str]) -> dict[str, list[str]]:
    """The two fields in which an answer gives its warnings."""
    return {"warnings": list(warnings.values()), "warning_codes": list(warnings)}


class RowText(str):
    """Text that remembers the row and attribute it was read from."""

    source: tuple[str, int, str]

    def __new__(cls, row: Model, attribute: str) -> Self:
        text = super().__new__(cls, getattr(row, attribute))
        text.source = (row._meta.label_lower, row.pk, attribute)
        return text


class TypedText(serializers.CharField):
    """A name, or anything else that people typed into a model's row. Stored answers keep only where it came from."""

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_blank=True, **options)

    def get_attribute(self, instance: Any) -> RowText | None:
        text = RowText(get_attribute(instance, self.source_attrs[:-1]), self.source_attrs[-1])
        return text if text or not self.allow_null else None

    def to_representation(self, value: str) -> str:
        return value


class PlayerNames(list[str | None]):
    """Players' names that remember their ids, which is all that a stored answer keeps."""

    def __init__(self, ids: Sequence[int | None], names: Mapping[int, str]) -> None:
        super().__init__(None if each is None else names[each] for each in ids)
        self.ids = ids


class NamesField(serializers.ListField):
    """Passes `PlayerNames` on as they are."""

    child = serializers.CharField(allow_null=True)

    def to_representation(self, data: Any) -> Any:
        return data


class SecretText(serializers.CharField):
    """Passes a `Secret` on as it is, so that a stored answer keeps only its seed."""

    def to_representation(self, value: str) -> str:
        return value


def by_seat(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(allow_null=True), **options)


def integers(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), **options)
