"""Score sheets in."""

from collections.abc import Sequence
from typing import Any

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.api.bodies import Body, GameKey, Text
from ledger.api.idempotency import IdempotencyKey
from ledger.api.paging import PageQuery, page, page_of
from ledger.api.routes import ClubView, club_route
from ledger.api.shapes import RowText, Shape, integers
from ledger.api.stored_answers import Packed
from ledger.api.v1.imports.sheet_uploads import LeftOutShape, SheetUpload, UploadParser, read_upload
from ledger.api.v1.play.sessions import SessionShape, present_session
from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write
from ledger.clubs.roles import Role
from ledger.imports.importing import prepare_import
from ledger.imports.matching import require_decided
from ledger.imports.models import ImportedSession, SheetImport
from ledger.imports.planning import Plan, plan_import
from ledger.imports.settling import ReadyImport
from ledger.imports.sheets.choices import COLUMN_ROLES, ROLES
from ledger.imports.sheets.evenings import Reading
from ledger.imports.sheets.reading import column_roles
from ledger.imports.undoing import get_import, undo_import
from ledger.imports.writing import store_import
from ledger.play.sessions import get_session


class ImportShape(Shape):
    id = serializers.IntegerField(source="sheet.id")
    game = GameKey(source="sheet.game")
    sessions = integers(help_text="One for each evening, in the sheet's order.")
    round_count = serializers.IntegerField(source="sheet.round_count")
    first_day = serializers.DateField(source="sheet.first_day")
    last_day = serializers.DateField(source="sheet.last_day")
    actor = serializers.CharField(source="sheet.actor")
    created_at = serializers.DateTimeField(source="sheet.created_at")
    undone_at = serializers.DateTimeField(source="sheet.undone_at", allow_null=True)


class SheetShape(Shape):
    """Describes a sheet in the schema alone, since its rounds are too many to pass through a serializer."""

    players = serializers.ListField(child=serializers.CharField(), help_text="Names, as the club knows them.")
    rounds = serializers.ListField(
        child=serializers.ListField(child=serializers.IntegerField(allow_null=True)),
        help_text="Each round's scores in the order of `players`; null for whoever sat out.",
    )
    warnings = serializers.ListField(child=serializers.CharField(), help_text="In the caller's language.")
    warning_codes = serializers.ListField(child=serializers.CharField(), help_text="A stable code for each warning.")
    left_out = LeftOutShape(many=True, required=False, help_text="Numbers neither imported nor checked as a total.")


class NameMatchShape(Shape):
    name = serializers.CharField(source="written", help_text="As the sheet has it.")
    player = serializers.IntegerField(source="player.id", allow_null=True)
    how = serializers.ChoiceField(["name", "alias", "new"], help_text="`alias`: under another name than the sheet's.")


class SheetEveningShape(Shape):
    day = serializers.DateField()
    title = serializers.CharField(allow_blank=True)
    tab = serializers.IntegerField(allow_null=True)
    round_count = serializers.IntegerField(help_text="How many of `rounds` are this evening's.")
    club_share = serializers.IntegerField(help_text="What its rounds give to the club's account.")
    adjustment_count = serializers.IntegerField()


class SheetTabShape(Shape):
    number = serializers.IntegerField()
    name = serializers.CharField(allow_blank=True)
    read = serializers.BooleanField()


class ImportPreviewShape(SheetShape):
    matches = NameMatchShape(many=True)
    evenings = SheetEveningShape(many=True, help_text="Each would become a session.")
    columns = serializers.DictField(child=serializers.ChoiceField(list(ROLES)), help_text="Of the columns of numbers.")
    column_roles = serializers.DictField(
        child=serializers.ChoiceField(list(COLUMN_ROLES)),
        help_text="Of every column that holds anything, by heading or, where that is blank or comes twice, as `[C]`.",
    )
    tabs = SheetTabShape(many=True)


class ImportedShape(SheetShape, SessionShape):
    """The first evening's session, with the sheet's `players` and `rounds`, and the import that lists every session."""

    def get_fields(self) -> dict[str, Any]:
        return {**super().get_fields(), "import": ImportShape()}


class UndoImport(Body):
    reason = Text(default="")


def present_imports(sheets: Sequence[SheetImport]) -> list[dict[str, Any]]:
    sessions: dict[int, list[int]] = {each.pk: [] for each in sheets}
    parts = ImportedSession.objects.filter(sheet__in=sheets).order_by("id")
    for sheet_id, session_id in parts.values_list("sheet", "session"):
        sessions[sheet_id].append(session_id)
    return ImportShape.each({"sheet": each, "sessions": sessions[each.pk]} for each in sheets)


def _sheet(plan: Plan, players: Sequence[str], rounds: list[Any], *, names: bool) -> dict[str, Any]:
    return {
        "players": players,
        "rounds": rounds,
        "warnings": [notice.say(names=names) for notice in plan.notices],
        "warning_codes": [notice.code for notice in plan.notices],
        "left_out": plan.left_out_as_json(),
    }


def _preview(plan: Plan, reading: Reading) -> dict[str, Any]:
    evenings = (
        {
            "day": each.day,
            "title": each.title,
            "tab": each.place.tab,
            "round_count": len(each.rounds),
            "club_share": sum(played.club_share for played in each.rounds),
            "adjustment_count": len(each.adjustments),
        }
        for each in reading.evenings
    )
    return {
        **_sheet(plan, [match.name for match in plan.people], list(plan.rounds()), names=True),
        "matches": NameMatchShape.each(plan.matches.values()),
        "evenings": SheetEveningShape.each(evenings),
        "columns": reading.roles,
        "column_roles": column_roles(reading.tables),
        "tabs": SheetTabShape.each(reading.tabs),
    }


def _imported(sheet: SheetImport, ready: ReadyImport, rounds: Packed) -> dict[str, Any]:
    [listed] = present_imports([sheet])
    # This answer may be stored, so a name is in it only as a pointer to its player.
    names = [RowText(player, "shown_name") for player in ready.players.values()]
    first = present_session(get_session(ready.caller, listed["sessions"][0]), ready.caller)
    return {**first, **_sheet(ready.plan, names, rounds, names=False), "import": listed}


class Imports(ClubView):
    parser_classes = [UploadParser]

    @club_route("list_imports", Role.ADMIN, query=PageQuery, answer=page_of(ImportShape))
    def get(self, request: Request, caller: Caller) -> Response:
        """The club's imports, undone ones included."""
        return page(request, PageQuery.read(request), caller.club.imports.all(), present_imports)

    @club_route(
        "import_sheet",
        Role.ADMIN,
        prepares=True,
        body={"multipart/form-data": SheetUpload},
        answer={200: ImportPreviewShape, 201: ImportedShape},
    )
    def post(self, request: Request, caller: Caller, key: IdempotencyKey) -> Response:
        """Imports a CSV, TSV, XLSX or XLS score sheet, all or nothing. Each evening becomes a closed session.

        A refusal gives the `tab`, `row` and `column` at fault. Where the sheet can be read in two ways, it also gives
        the `option` that settles it, with its `choices`.
        """
        key.require_unused()
        upload = read_upload(request, caller)
        if upload.dry_run:
            plan = plan_import(caller.club, upload.game, upload.reading, upload.players)
            require_decided(plan.people)
            return Response(_preview(plan, upload.reading))

        def prepare() -> tuple[ReadyImport, Packed]:
            ready = prepare_import(caller, upload.game, upload.reading, upload.players, repeat=upload.repeat)
            return ready, Packed(ready.plan.rounds())

        ready, rounds = prepare()
        with club_write(caller.club.pk):
            key.require_unused()
            if not ready.is_current():
                ready, rounds = prepare()
            return key.store(Response(_imported(store_import(ready), ready, rounds), 201))


class OneImport(ClubView):
    @club_route("get_import", Role.ADMIN, answer=ImportShape)
    def get(self, request: Request, caller: Caller, import_id: int) -> Response:
        """An import, with its sessions."""
        return Response(present_imports([get_import(caller.club, import_id)])[0])


class Undo(ClubView):
    @club_route("undo_import", Role.ADMIN, body=UndoImport, answer=ImportShape)
    def post(self, request: Request, caller: Caller, import_id: int) -> Response:
        """Voids every round that the import wrote, and reverses its penalties and bonuses. Already undone: 409."""
        return Response(present_imports([undo_import(caller, import_id, **UndoImport.read(request))])[0])


urlpatterns = [
    path("imports/", Imports.as_view()),
    path("imports/<int:import_id>/", OneImport.as_view()),
    path("imports/<int:import_id>/undo/", Undo.as_view()),
]
