"""Takes an import out of the book again, as a bulk write."""

from collections import Counter, defaultdict
from datetime import datetime

from django.db import connection
from django.db.models import Case, Exists, F, IntegerField, OuterRef, Q, When
from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.clubs.callers import Caller
from ledger.clubs.models import Club
from ledger.clubs.names import clean_reason
from ledger.clubs.roles import Role
from ledger.imports.models import SheetImport
from ledger.journal.bulk_posting import BulkPoster
from ledger.play.bulk_writes import MOST_IN_A_TURN, UNDO, Bulk, bulk_write
from ledger.play.models import Adjustment, Round, RoundValues, Session
from ledger.play.totals import session_tally
from ledger.refusals import Conflict, Missing
from ledger.rows import placeholders


def get_import(club: Club, import_id: int) -> SheetImport:
    if sheet := SheetImport.objects.filter(club=club, pk=import_id).first():
        return sheet
    raise Missing("import_not_found", _("This club has no import %(id)s.") % {"id": import_id})


def undo_import(caller: Caller, import_id: int, reason: str = "") -> SheetImport:
    """Voids what the import wrote. Its players stay, and so does anything added to its sessions since.

    It takes the club's lock in short turns, so call it outside any transaction.
    """
    caller.require(Role.ADMIN)
    reason = clean_reason(reason, required=False)
    sheet = _standing_import(caller.club, import_id)
    with bulk_write(caller.club, UNDO, sheet.round_count) as bulk:
        # It may have waited for another undo of the same import.
        sheet = _standing_import(caller.club, import_id)
        _Undoer(caller, sheet, reason or _("Import %(id)s was undone.") % {"id": sheet.pk}).write(bulk)
    return sheet


def _standing_import(club: Club, import_id: int) -> SheetImport:
    sheet = get_import(club, import_id)
    if sheet.undone_at:
        raise Conflict("already_undone", _("This import has already been undone."))
    return sheet


class _Undoer:
    def __init__(self, caller: Caller, sheet: SheetImport, reason: str) -> None:
        self.caller, self.sheet, self.reason = caller, sheet, reason
        self.parts = list(sheet.parts.order_by("id"))
        self.poster, self.totals = BulkPoster(caller, sheet.game), session_tally()
        self.voided: Counter[int] = Counter()
        self.reversed: defaultdict[int | None, list[Adjustment]] = defaultdict(list)

    def write(self, bulk: Bulk) -> None:
        started_at = timezone.now()
        bulk.in_turns(self._round_ids(), self._reverse_rounds, are_rounds=True)
        bulk.in_turns((pk for part in self.parts for pk in part.adjustment_ids), self._reverse_adjustments)
        self._announce(bulk)
        adjustment_ids = [each.pk for in_session in self.reversed.values() for each in in_session]
        with bulk.publishing():
            now, actor = timezone.now(), self.caller.actor
            for start in range(0, len(adjustment_ids), MOST_IN_A_TURN):
                some = Adjustment.objects.filter(pk__in=adjustment_ids[start : start + MOST_IN_A_TURN])
                some.update(reversed_at=now, reversed_by=actor, reversal_reason=self.reason)
            self.poster.days.save()
            self.totals.save()
            self._void_emptied_sessions(started_at, now)
            self.sheet.undone_at, self.sheet.undone_by = now, actor
            self.sheet.save(update_fields=["undone_at", "undone_by"])

    def _void_emptied_sessions(self, started_at: datetime, now: datetime) -> None:
        sessions = Session.objects.filter(imported__sheet=self.sheet)
        # Only a session that has been added to, or changed meanwhile, can still have a round that stands.
        touched = sessions.filter(Q(next_round__gt=F("imported__round_count") + 1) | Q(changed_at__gt=started_at))
        played = [each.pk for each in touched.only("pk") if each.rounds.standing().exists()]
        adjusted = Adjustment.objects.filter(session=OuterRef("pk"), reversed_at=None)
        empty = ~Q(pk__in=played) & ~Exists(adjusted) & Q(closed_at__isnull=False)
        sessions.update(
            changed_at=now,
            due_seat=Case(When(pk__in=played, then=F("due_seat")), default=0, output_field=IntegerField()),
            voided_at=Case(When(empty, then=now), default=F("voided_at")),
        )

    def _round_ids(self) -> list[int]:
        imported = Round.objects.filter(
            session__imported__sheet=self.sheet, number__lte=F("session__imported__round_count")
        )
        return list(imported.order_by("pk").values_list("pk", flat=True))

    def _reverse_rounds(self, ids: list[int]) -> None:
        """The rounds' own rows stay as they are until the undo is published."""
        standing = f"r.id IN {placeholders(len(ids))} AND r.transaction_id IS NOT NULL"
        values = ", ".join(f'"{field.column}"' for field in RoundValues._meta.fields)
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT session_id, transaction_id FROM play_round r WHERE {standing}", ids)
            found = cursor.fetchall()
            self.voided.update(session_id for session_id, _transaction in found)
            self.poster.reverse([transaction_id for _session, transaction_id in found], self.reason)
            cursor.execute(
                f"""INSERT INTO play_earlierversion (club_id, round_id, {values})
                SELECT %s, id, {values} FROM play_round r WHERE {standing} ORDER BY id""",
                [self.sheet.club_id, *ids],
            )
            cursor.execute(
                f"""SELECT r.session_id, (SELECT player_id FROM journal_account WHERE id = e.account_id),
                    sum(e.amount), count(*)
                FROM play_round r JOIN journal_entry e ON e.transaction_id = r.transaction_id
                WHERE {standing} GROUP BY r.session_id, e.account_id""",
                ids,
            )
            for session_id, player_id, points, rounds in cursor.fetchall():
                if player_id is not None:
                    self.totals.add((session_id, player_id), -int(points), -rounds)

    def _reverse_adjustments(self, ids: list[int]) -> None:
        standing = list(Adjustment.objects.filter(pk__in=ids, reversed_at=None).order_by("pk"))
        self.poster.reverse([each.transaction_id for each in standing], self.reason)
        for each in standing:
            self.totals.add((each.session_id, each.player_id), -each.amount)
            self.reversed[each.session_id].append(each)

    def _announce(self, bulk: Bulk) -> None:
        for session_id in (part.session_id for part in self.parts):
            for each in self.reversed[session_id]:
                bulk.announce("adjustment.reversed", session_id, id=each.pk, player=each.player_id, amount=each.amount)
            bulk.announce("import.undone", session_id, **{"import": self.sheet.pk, "rounds": self.voided[session_id]})
