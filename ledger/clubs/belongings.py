"""Which rows belong to a club, worked out from the models' foreign keys. Moving and purging both go by it."""

from functools import cache
from graphlib import TopologicalSorter
from typing import Any

from django.apps import apps
from django.db.models import ForeignKey, Model, QuerySet

from ledger.clubs.models import Club


def foreign_keys(model: type[Model]) -> list["ForeignKey[Any, Any]"]:
    return [field for field in model._meta.concrete_fields if isinstance(field, ForeignKey)]


@cache
def club_models() -> dict[type[Model], str]:
    """Every model whose rows lead to a club, with the lookup that does, such as `session__club`.

    A model comes after all those that it refers to. Accounts are not among them: they belong to no club.
    """
    models = [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
    referred: dict[Any, list[Any]] = {model: [key.related_model for key in foreign_keys(model)] for model in models}
    graph = {model: [each for each in others if each is not model] for model, others in referred.items()}
    lookups: dict[Any, str] = {}
    for model in TopologicalSorter(graph).static_order():
        keys = [key for key in foreign_keys(model) if key.related_model is Club or key.related_model in lookups]
        ways = {
            key: key.name if key.related_model is Club else f"{key.name}__{lookups[key.related_model]}" for key in keys
        }
        if ways:
            # Its own club if it names one. Otherwise a key that every row has, and then the shortest way.
            best = min(ways, key=lambda key: (key.related_model is not Club, key.null, ways[key].count("__")))
            lookups[model] = ways[best]
    return lookups


def rows_of(model: type[Model], club_id: int) -> QuerySet[Any]:
    """All the club's rows of one of `club_models`, whether or not the club is hidden."""
    return model._base_manager.filter(**{club_models()[model]: club_id})
