"""How a round is shown."""

from collections.abc import Mapping, Sequence
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.response import Response

from ledger.api.bodies import JsonObject, Rules
from ledger.api.openapi import game_schema
from ledger.api.problems import present
from ledger.api.shapes import NamesField, PlayerNames, Shape, by_seat, integers, texts, warned
from ledger.api.v1.games import ExplanationItem, RoundResultShape
from ledger.clubs.callers import Caller
from ledger.clubs.history import history_names
from ledger.clubs.merges import Merges
from ledger.clubs.players import names_by_id
from ledger.clubs.roles import Role
from ledger.play.explaining import explain_round
from ledger.play.models import Round, RoundValues, Session
from ledger.play.reporters import reporters_of


@extend_schema_field(game_schema("Round"))
class Entered(JsonObject):
    pass


# A field that is newer than the first release isn't `required`: an answer stored before then is repeated without it.
class RoundValuesShape(Shape):
    version = serializers.IntegerField(source="row.version", help_text="Goes up with each change; the round's ETag.")
    players = by_seat(help_text="Player ids by seat; null for a seat that sat out.")
    names = NamesField(required=False, help_text="Their names, each with any label in brackets.")
    seats = integers(required=False, help_text="Player ids by seat, those who sat out included.")
    scores = by_seat(source="row.scores")
    outcome = serializers.CharField(allow_null=True)
    voided = serializers.BooleanField(source="row.voided")
    played_at = serializers.DateTimeField(source="row.played_at")
    day = serializers.DateField(source="row.day", help_text="The club's day on which it counts.")
    entered = Entered(source="row.entered", help_text="The round as it was sent, with cards as codes.")
    facts = JsonObject(
        game_schema("Facts"), source="row.facts", help_text="What the game made of it, such as the banker or the sides."
    )


class RoundShape(RoundValuesShape):
    number = serializers.IntegerField(source="row.number", help_text="Permanent, in order of entry.")
    position = serializers.IntegerField(source="row.position", help_text="In order of play, void rounds included.")
    session = serializers.IntegerField(source="row.session_id")
    added_later = serializers.BooleanField(
        source="row.added_later", required=False, help_text="It was forgotten, and put in."
    )
    warnings = texts(required=False, help_text="What a write took, though it looks like a slip. Empty in a read.")
    warning_codes = texts(required=False, help_text="One for each warning: `other_day` or `in_the_future`.")


class VersionShape(RoundValuesShape):
    action = serializers.ChoiceField(RoundValues.Action.values, source="row.action")
    by = serializers.CharField()
    reported_by = serializers.IntegerField(allow_null=True, help_text="The player who told it to the app in `by`.")
    reported_by_name = serializers.CharField(allow_null=True)
    at = serializers.DateTimeField(source="row.written_at")
    reason = serializers.CharField(source="row.reason", allow_blank=True)


class ExplainedRoundShape(RoundShape):
    seats = integers(help_text="Player ids by seat, those who sat out included.")
    rules = Rules(source="row.rules")
    explanation = serializers.ListField(child=ExplanationItem())
    settlement = RoundResultShape(help_text="The rest of what `settle/` answers.")


class RoundWithHistoryShape(ExplainedRoundShape):
    history = VersionShape(many=True, help_text="Every version, oldest first; the last is the round as it stands.")


def round_views(rows: Sequence[RoundValues], merges: Merges) -> list[dict[str, Any]]:
    """What `RoundValuesShape` reads of each round or version. It makes one query, for the names."""
    views, names = [], names_by_id(merges.people({player for row in rows for player in row.seats}))
    for row in rows:
        seats = merges.people(row.seats)
        players = [None if score is None else person for person, score in zip(seats, row.scores, strict=True)]
        who = {"seats": seats, "players": players, "names": PlayerNames(players, names)}
        views.append({"row": row, **who, "outcome": row.outcome or None, **warned({})})
    return views


def present_rounds(rounds: Sequence[Round], merges: Merges) -> list[dict[str, Any]]:
    return RoundShape.each(round_views(rounds, merges))


@present.register
def present_round(played: Round) -> dict[str, Any]:
    return present_rounds([played], Merges.of(played.session.club_id))[0]


def _explained(session: Session, played: Round, merges: Merges) -> dict[str, Any]:
    report = explain_round(session, played, merges)
    return {**round_views([played], merges)[0], "explanation": report.pop("explanation"), "settlement": report}


def present_explained(played: Round) -> dict[str, Any]:
    return ExplainedRoundShape.of(_explained(played.session, played, Merges.of(played.session.club_id)))


def present_with_history(caller: Caller, played: Round) -> dict[str, Any]:
    merges = Merges.of(played.session.club_id)
    versions: list[RoundValues] = [*played.earlier_versions.order_by("version"), played]
    names = history_names(caller.club, (row.actor for row in versions), for_admin=caller.role.covers(Role.ADMIN))
    history, reporters = round_views(versions, merges), reporters_of(versions, merges)
    for row, view in zip(versions, history, strict=True):
        who = reporters.get(row.reported_by_id)
        view |= {"by": names[row.actor], "reported_by": who and who.pk, "reported_by_name": who}
    return RoundWithHistoryShape.of({**_explained(played.session, played, merges), "history": history})


def etag_of(played: Round) -> dict[str, str]:
    return {"ETag": f'"{played.version}"'}


def round_answer(
    played: Round, status: int = 200, warnings: Mapping[str, str] = {}, merges: Merges | None = None
) -> Response:
    [view] = round_views([played], merges or Merges.of(played.session.club_id))
    return Response(RoundShape.of(view | warned(warnings)), status, headers=etag_of(played))
