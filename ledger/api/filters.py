"""Query parameters that several lists share."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from ledger.api.bodies import LARGEST_INTEGER, Day, Query
from ledger.refusals import Invalid


class IdParameter(serializers.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, min_value=0, max_value=LARGEST_INTEGER, **options)


class DaysQuery(Query):
    def get_fields(self) -> dict[str, Any]:
        # `from` is a Python keyword, so it can't be declared as other fields are.
        return {
            **super().get_fields(),
            "from": Day(required=False, help_text="The first of the club's days to include."),
            "to": Day(required=False, help_text="The last of the club's days to include."),
        }

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.get("from", date.min) > attrs.get("to", date.max):
            raise Invalid("backwards_range", _("The first day is after the last."), at=["from"])
        return attrs


def matching(query: Mapping[str, Any], **lookups: str) -> dict[str, Any]:
    """`filter()` arguments for the parameters that were given: `lookups` maps each parameter to its lookup."""
    return {lookup: query[name] for name, lookup in lookups.items() if name in query}


def within_days(query: Mapping[str, Any]) -> dict[str, Any]:
    return matching(query, **{"from": "day__gte", "to": "day__lte"})
