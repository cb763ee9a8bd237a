"""The multipart form that brings a score sheet."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import TooManyFieldsSent, TooManyFilesSent
from django.http import QueryDict
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request

from ledger.access.limits import count_upload
from ledger.api.bodies import LARGEST_INTEGER, Body, Choice, Day, GameKey
from ledger.api.shapes import Shape
from ledger.clubs.callers import Caller
from ledger.imports.matching import Chosen
from ledger.imports.planning import read_for_club
from ledger.imports.sheets.choices import COLUMN_ROLES, QUESTIONS, ROW_ROLES, Choices
from ledger.imports.sheets.evenings import Reading
from ledger.imports.sheets.limits import too_large
from ledger.play.moments import YEARS
from ledger.refusals import Malformed


class UploadParser(MultiPartParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        # The server stops reading at the limit, so what it has of a longer body is only a part.
        if parser_context and int(parser_context["request"].META["CONTENT_LENGTH"]) > settings.MAX_UPLOAD_BYTES:
            raise too_large("bytes")
        try:
            return super().parse(stream, media_type, parser_context)
        except (TooManyFieldsSent, TooManyFilesSent) as error:
            raise Malformed("too_many_fields", _("The form has too many fields.")) from error


@extend_schema_field(OpenApiTypes.BINARY)
class File(serializers.FileField):
    pass


@extend_schema_field(OpenApiTypes.STR)
class JsonText(serializers.Field[Any, Any, Any, Any]):
    """A form's field that holds a JSON value."""

    def to_internal_value(self, data: Any) -> Any:
        try:
            value = json.loads(data)
        except (TypeError, ValueError, RecursionError):
            value = None
        if not self.fits(value):
            raise ValidationError(_("Expected JSON such as %(example)s.") % {"example": self.example}, "bad_format")
        return value

    example = ""

    def fits(self, value: Any) -> bool:
        raise NotImplementedError


class PlayerPicks(JsonText):
    example = '{"老王": 12, "Mei": "阿梅"}'

    def fits(self, value: Any) -> bool:
        return isinstance(value, dict) and all(
            isinstance(pick, str) or (type(pick) is int and abs(pick) <= LARGEST_INTEGER) for pick in value.values()
        )


class ColumnRoles(JsonText):
    example = '{"水果": "club", "倍率": "ignore", "盈亏": "score", "[C]": "name"}'
    roles: Mapping[str, object] = COLUMN_ROLES

    def fits(self, value: Any) -> bool:
        return isinstance(value, dict) and all(isinstance(role, str) and role in self.roles for role in value.values())


class RowRoles(ColumnRoles):
    example = '{"迟到": "adjustment", "9": "ignore", "2!A14": "total"}'
    roles = ROW_ROLES


class TabNumbers(JsonText):
    example = "[1, 3]"

    def fits(self, value: Any) -> bool:
        return isinstance(value, list) and all(type(number) is int for number in value)


class EveningDates(JsonText):
    example = '{"2": "2024-03-15"}'

    def fits(self, value: Any) -> bool:
        return isinstance(value, dict) and all(number.isdecimal() and len(number) < 10 for number in value)

    def to_internal_value(self, data: Any) -> Any:
        return {int(number): Day().run_validation(day) for number, day in super().to_internal_value(data).items()}


class SheetUpload(Body):
    file = File(allow_empty_file=True, help_text="CSV, TSV, XLSX or XLS.")
    game = GameKey()
    date = Day(required=False, help_text="For rounds that the sheet doesn't date. Today by default.")
    dry_run = serializers.BooleanField(default=False)
    repeat = Choice(["import"], required=False, help_text="Without it, an evening that the club has is 409.")
    refuse_repeat = serializers.BooleanField(default=False, help_text="Changes nothing, since it is the default.")
    year = serializers.IntegerField(
        required=False, min_value=YEARS[0], max_value=YEARS[-1], help_text="Of the first date that has none."
    )
    players = PlayerPicks(required=False, help_text=f"An id or another name for a sheet's name: {PlayerPicks.example}")
    columns = ColumnRoles(
        required=False,
        help_text=f"A role ({', '.join(COLUMN_ROLES)}) for a heading or a column's letter: {ColumnRoles.example}",
    )
    rows = RowRoles(
        required=False,
        help_text=f"A role ({', '.join(ROW_ROLES)}) for a row's label, number or `key`: {RowRoles.example}",
    )
    dates = EveningDates(required=False, help_text=f"A day for an evening, counted from 1: {EveningDates.example}")
    tabs = TabNumbers(required=False, help_text=f"The tabs to read, counted from 1: {TabNumbers.example}")

    def get_fields(self) -> dict[str, Any]:
        answers = {
            name: Choice(choices=list(choices), required=False, help_text=question)
            for name, (question, choices) in QUESTIONS.items()
        }
        return {**super().get_fields(), **answers}


class LeftOutShape(Shape):
    tab = serializers.IntegerField(allow_null=True, help_text="Null in a file that has no tabs.")
    row = serializers.IntegerField(required=False, help_text="Absent where the whole column is left out.")
    column = serializers.CharField(help_text="Its letter.")
    why = serializers.CharField(help_text="In the caller's language.")
    code = serializers.CharField(help_text="A stable code for `why`.")


@dataclass(frozen=True, slots=True)
class Upload:
    game: str
    reading: Reading
    players: Chosen
    dry_run: bool
    repeat: bool


def read_upload(request: Request, caller: Caller) -> Upload:
    for name, values in request.data.lists() if isinstance(request.data, QueryDict) else ():
        if len(values) > 1:
            raise Malformed("field_twice", _("The field “%(field)s” is given twice.") % {"field": name[:64]})
    count_upload(request)
    # A form sends a field that was left empty as an empty string.
    body = SheetUpload.read_from({name: value for name, value in request.data.items() if value != ""})
    options = (*QUESTIONS, "year", "tabs", "columns", "rows", "dates", "game")
    answers = {name: body[name] for name in options if name in body}
    file = body["file"]
    reading = read_for_club(caller.club, file.read(), file.name, Choices(day=body.get("date"), **answers))
    file.seek(0)
    return Upload(body["game"], reading, body.get("players", {}), body["dry_run"], "repeat" in body)
