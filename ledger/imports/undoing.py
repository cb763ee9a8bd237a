"""Takes an import out of the book again."""

from collections import Counter, defaultdict
from datetime import datetime

from django.db.models import Case, Exists, F, IntegerField, OuterRef, Q, When
from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write
from ledger.clubs.models import Club
from ledger.clubs.names import clean_reason
from ledger.clubs.roles import Role
from ledger.db.bulk_rows import id_among
from ledger.events.outbox import NewEvent, announce_all, new_event
from ledger.imports.models import SheetImport
from ledger.journal.posting import reverse
from ledger.play.models import Adjustment, Round, Session
from ledger.play.totals import session_tally
from ledger.play.versions import void_rounds
from ledger.refusals import Conflict, Missing


def get_import(club: Club, import_id: int) -> SheetImport:
    if sheet := SheetImport.objects.filter(club=club, pk=import_id).first():
        return sheet
    raise Missing("import_not_found", _("This club has no import %(id)s.") % {"id": import_id})


def undo_import(caller: Caller, import_id: int, reason: str = "") -> SheetImport:
    """Voids what the import wrote, under the club's lock.

    Its players stay, and so does anything added to its sessions since.
    """
    caller.require(Role.ADMIN)
    reason = clean_reason(reason, required=False) or _("Import %(id)s was undone.") % {"id": import_id}
    with club_write(caller.club.pk):
        sheet = get_import(caller.club, import_id)
        if sheet.undone_at:
            raise Conflict("already_undone", _("This import has already been undone."))
        imported = Round.objects.standing().filter(
            session__imported__sheet=sheet, number__lte=F("session__imported__round_count")
        )
        session_of = dict(imported.values_list("pk", "session"))
        void_rounds(caller, session_of, reason)
        sheet.undone_at, sheet.undone_by = (now := timezone.now()), caller.actor
        sheet.save(update_fields=["undone_at", "undone_by"])
        reversals, voided, events = _reverse_adjustments(caller, sheet, reason), Counter(session_of.values()), []
        _void_emptied_sessions(sheet, now)
        for pk in sheet.parts.order_by("id").values_list("session", flat=True):
            events += [*reversals[pk], new_event("import.undone", pk, **{"import": sheet.pk, "rounds": voided[pk]})]
        announce_all(caller.club.pk, events)
        return sheet


def _reverse_adjustments(caller: Caller, sheet: SheetImport, reason: str) -> dict[int | None, list[NewEvent]]:
    """Reverses the import's penalties and bonuses that stand, and gives their events by session."""
    listed = id_among(Adjustment, (pk for part in sheet.parts.values_list("adjustment_ids", flat=True) for pk in part))
    standing = Adjustment.objects.filter(listed, reversed_at=None)
    adjustments, totals, events = list(standing.order_by("pk")), session_tally(), defaultdict(list)
    for each in adjustments:
        totals.add((each.session_id, each.player_id), -each.amount)
        details = {"id": each.pk, "player": each.player_id, "amount": each.amount}
        events[each.session_id].append(new_event("adjustment.reversed", each.session_id, **details))
    reverse(caller, [each.transaction_id for each in adjustments], reason)
    standing.update(reversed_at=sheet.undone_at, reversed_by=caller.actor, reversal_reason=reason)
    totals.save()
    return events


def _void_emptied_sessions(sheet: SheetImport, now: datetime) -> None:
    # Only a round that was added since can still stand.
    added = Round.objects.standing().filter(session=OuterRef("pk"), number__gt=OuterRef("imported__round_count"))
    sessions = Session.objects.filter(imported__sheet=sheet)
    played = Q(pk__in=list(sessions.filter(Exists(added)).values_list("pk", flat=True)))
    adjusted = Adjustment.objects.filter(session=OuterRef("pk"), reversed_at=None)
    sessions.update(
        changed_at=now,
        due_seat=Case(When(played, then=F("due_seat")), default=0, output_field=IntegerField()),
        voided_at=Case(
            When(~played & ~Exists(adjusted) & Q(closed_at__isnull=False), then=now), default=F("voided_at")
        ),
    )
