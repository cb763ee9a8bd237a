"""A model's rows as a table, with only the fields that are named."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from django.apps import apps
from django.contrib.admin.utils import get_fields_from_path
from django.db import models
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games import GAMES
from ledger.clubs.history import history_names
from ledger.clubs.models import Club, Player
from ledger.refusals import reader_language
from ledger.reports.documents import Cell, Column, Holds, Row, Table, wall_clock

ACTOR_FIELDS = ("actor", "reversed_by", "started_by", "ended_by", "undone_by")
Reader = Callable[[Any], Cell]


@dataclass(frozen=True, slots=True)
class Listing:
    model: str
    """Its label, since some lie in apps that this one may not import."""
    fields: str
    """Look-ups, separated by spaces. One that leads to a player gives two columns: the id and the name."""
    club_field: str = "club"
    order: tuple[str, ...] = ("pk",)


class Lister:
    def __init__(self, club: Club) -> None:
        self.club = club
        self.names = {player.pk: str(player) for player in Player.objects.filter(club=club)}
        self.actors: dict[str, str] = {"": ""}

    def table(self, listing: Listing) -> Table:
        model = apps.get_model(listing.model)
        rows = model._default_manager.filter(**{listing.club_field: self.club.pk})
        lookups, columns, readers = listing.fields.split(), [], []
        for index, lookup in enumerate(lookups):
            for column, reader in self._columns(get_fields_from_path(model, lookup)[-1]):
                columns.append(column)
                readers.append((index, reader))

        def read() -> Iterator[Row]:
            for values in rows.order_by(*listing.order).values_list(*lookups).iterator():
                yield [None if values[index] is None else reader(values[index]) for index, reader in readers]

        return Table(str(capfirst(model._meta.verbose_name_plural)), columns, read(), rows.count())

    def _columns(self, field: Any) -> Iterator[tuple[Column, Reader]]:
        heading = pgettext("column", "Id") if field.name == "id" else str(capfirst(field.verbose_name))
        if field.related_model is Player:
            yield Column(_("%(heading)s (id)") % {"heading": heading}, Holds.NUMBERS), int
            yield Column(heading, width=16), self.names.get
        elif field.is_relation or isinstance(field, models.IntegerField):
            yield Column(heading, Holds.NUMBERS), int
        elif isinstance(field, models.DateTimeField):
            yield Column(heading, width=22), lambda moment: wall_clock(self.club, moment)
        elif isinstance(field, models.DateField):
            yield Column(heading, width=14), lambda day: day
        else:
            yield Column(heading, width=24 if isinstance(field, models.JSONField) else 16), self._text_reader(field)

    def _text_reader(self, field: Any) -> Reader:
        if isinstance(field, models.JSONField):
            return json.JSONEncoder(ensure_ascii=False).encode
        if isinstance(field, models.BooleanField):
            return {True: pgettext("cell", "yes"), False: pgettext("cell", "no")}.get
        if field.name in ACTOR_FIELDS:
            return self._actor
        labels: Mapping[str, str] = {value: str(label) for value, label in field.flatchoices}
        return lambda text: labels.get(text, str(text))

    def _actor(self, actor: str) -> str:
        if actor not in self.actors:
            self.actors |= history_names(self.club, [actor])
        return self.actors[actor]


class PrintLister(Lister):
    """Lists rows for people to read."""

    FOR_PROGRAMS = ("position", "entered", "facts", "table", "drawn", "rules_version", "external_id", "written_at")

    def table(self, listing: Listing) -> Table:
        fields = listing.fields.split()
        left_out = {*self.FOR_PROGRAMS, *(["sitting_out"] if "seats" in fields else [])}
        left_out |= {"rules", "day", "version", "transaction"} if "scores" in fields else set()
        fields = [each for each in fields if each not in left_out]
        table = super().table(replace(listing, fields=" ".join(fields)))
        return self._with_names_beside_scores(table, fields.index("seats")) if "scores" in fields else table

    def _with_names_beside_scores(self, table: Table, at: int) -> Table:
        """Joins the seats and scores columns, at `at`, into one, and names the outcome after them."""
        outcomes = {
            each["outcome"]: each["name"]
            for game in GAMES.values()
            for each in game.describe(reader_language()).get("outcomes", [])
        }

        def joined(row: Row) -> Row:
            pairs = zip(str(row[at]).split("\n"), str(row[at + 1]).split("\n"), strict=True)
            scores = " · ".join(f"{name}\xa0{int(score):{'+' if int(score) else ''}}" for name, score in pairs if score)
            return [*row[:at], scores, outcomes.get(row[at + 2], row[at + 2]), *row[at + 3 :]]

        return replace(
            table, columns=[*table.columns[:at], *table.columns[at + 1 :]], rows=(joined(row) for row in table.rows)
        )

    def _columns(self, field: Any) -> Iterator[tuple[Column, Reader]]:
        yield list(super()._columns(field))[-1]

    def _text_reader(self, field: Any) -> Reader:
        if not isinstance(field, models.JSONField):
            return super()._text_reader(field)
        names = self.names if field.name in ("seats", "sitting_out", "tables") else {}

        def words(value: Any, between: str = "\n" if hasattr(field.model, "scores") else " · ") -> str:
            if isinstance(value, dict):
                return between.join(f"{key}: {words(each, ', ')}" for key, each in value.items())
            if isinstance(value, list):
                return between.join(words(each, ", ") for each in value)
            return "" if value is None else str(names.get(value, value))

        return words
