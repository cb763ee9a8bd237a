"""Writes a plan into the book, all of it or none, and takes it out again."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import islice

from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write
from ledger.clubs.models import NAME_LENGTH, Club, Player
from ledger.clubs.names import REASON_LENGTH, clean_reason, clean_text
from ledger.clubs.players import add_player
from ledger.events.outbox import announce
from ledger.imports.matching import Chosen, require_decided
from ledger.imports.models import ImportedSession, SheetImport
from ledger.imports.planning import Plan, plan_import
from ledger.imports.repeats import fingerprint
from ledger.imports.seating import Sitting
from ledger.imports.sheets.evenings import Reading
from ledger.play.adjustments import adjust_in_session, reverse_adjustment
from ledger.play.corrections import void_session_rounds
from ledger.play.models import Adjustment
from ledger.play.recording import Draft, record_rounds
from ledger.play.sessions import close_session, open_session
from ledger.refusals import Conflict, Invalid, Missing

ROUNDS_AT_A_TIME = 1000


def get_import(club: Club, import_id: int) -> SheetImport:
    if sheet := SheetImport.objects.filter(club=club, pk=import_id).first():
        return sheet
    raise Missing("import_not_found", _("This club has no import %(id)s.") % {"id": import_id})


def import_sheet(
    caller: Caller, game: str, reading: Reading, chosen: Chosen, *, refuse_repeat: bool = False
) -> tuple[SheetImport, Plan, list[Player]]:
    """Each evening becomes a closed session. Also gives the plan, and a player for each of its `people`."""
    with club_write(caller.club.pk):
        plan = plan_import(caller.club, game, reading, chosen)
        require_decided(plan.people)
        if refuse_repeat and plan.repeats:
            raise Conflict("already_imported", plan.notices[0].say(), at=["file"])
        players = {match.person: match.player or add_player(caller.club, match.name) for match in plan.people}
        days = [sitting.evening.day for sitting in plan.sittings]
        sheet = SheetImport.objects.create(
            club=caller.club,
            game=game,
            round_count=plan.round_count,
            first_day=min(days),
            last_day=max(days),
            actor=caller.actor,
        )
        for sitting in plan.sittings:
            _record(caller, sheet, sitting, [players[match.person].pk for match in sitting.seats])
        return sheet, plan, list(players.values())


def _record(caller: Caller, sheet: SheetImport, sitting: Sitting, seats: Sequence[int]) -> None:
    evening = sitting.evening
    session = open_session(
        caller,
        sheet.game,
        [{"id": player_id} for player_id in seats],
        title=_storable(evening.title, NAME_LENGTH),
        opened_at=evening.rounds[0].played_at,
        allow_retired=True,
    )
    drafts = _drafts(sitting)
    while some := list(islice(drafts, ROUNDS_AT_A_TIME)):
        record_rounds(caller, session.pk, some, quietly=True)
    adjustments = [
        adjust_in_session(caller, session.pk, seats[seat], points, _storable(note, REASON_LENGTH) or str(sheet))
        for seat, points, note in sitting.adjustments
    ]
    close_session(caller, session.pk)
    ImportedSession.objects.create(
        sheet=sheet,
        session=session,
        fingerprint=fingerprint(sitting),
        round_count=len(sitting.scores),
        adjustment_ids=[each.pk for each in adjustments],
    )
    announce(caller.club.pk, "import.recorded", session.pk, **{"import": sheet.pk, "rounds": len(sitting.scores)})


def _drafts(sitting: Sitting) -> Iterator[Draft]:
    for played, scores in zip(sitting.evening.rounds, sitting.scores, strict=True):
        entered: dict[str, Sequence[int | None]] = {"scores": scores}
        if None in scores:
            entered["sitting_out"] = [seat for seat, score in enumerate(scores) if score is None]
        table = {"any_count": True, **({"club_share": played.club_share} if played.club_share else {})}
        yield Draft(entered, played_at=played.played_at, table=table)


def _storable(text: str, length: int) -> str:
    """A title or a note is never worth refusing a sheet for."""
    seen = "".join(" " if unicodedata.category(char)[0] == "C" else char for char in text[:length])
    try:
        return clean_text(seen, "title", length=length, required=False)
    except Invalid:
        return ""


def undo_import(caller: Caller, import_id: int, reason: str = "") -> SheetImport:
    """Voids what the import wrote. Its players stay, and so does anything added to its sessions since."""
    reason = clean_reason(reason, required=False)
    with club_write(caller.club.pk):
        sheet = get_import(caller.club, import_id)
        if sheet.undone_at:
            raise Conflict("already_undone", _("This import has already been undone."))
        reason = reason or _("Import %(id)s was undone.") % {"id": sheet.pk}
        for part in sheet.parts.order_by("id"):
            voided = void_session_rounds(caller, part.session_id, reason, up_to=part.round_count)
            for adjustment in Adjustment.objects.filter(pk__in=part.adjustment_ids, reversed_at=None):
                reverse_adjustment(caller, adjustment.pk, reason)
            announce(caller.club.pk, "import.undone", part.session_id, **{"import": sheet.pk, "rounds": voided})
        sheet.undone_at, sheet.undone_by = timezone.now(), caller.actor
        sheet.save(update_fields=["undone_at", "undone_by"])
        return sheet
