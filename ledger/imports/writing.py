"""Stores a settled import, with a few bulk statements for each table."""

import json
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ledger.clubs.models import NAME_LENGTH
from ledger.clubs.names import REASON_LENGTH, clean_text
from ledger.clubs.players import insert_crowd
from ledger.db.bulk_rows import insert_like, insert_with_ids
from ledger.events.outbox import announce_all, new_event
from ledger.imports.matching import remember_names
from ledger.imports.models import ImportedSession, SheetImport
from ledger.imports.settling import SETTLED_COLUMNS, ReadyEvening, ReadyImport
from ledger.journal.posting import CLUB, Line, Posting, add_remarks, post
from ledger.play.models import Adjustment, Round, Session, SessionTotal
from ledger.refusals import Invalid


class _Opened(NamedTuple):
    """An evening whose session has been stored."""

    evening: ReadyEvening
    session_id: int
    seats: list[int]


def store_import(ready: ReadyImport) -> SheetImport:
    """Stores all of an import. The caller holds the club's lock, and has asked `ready.is_current()` under it."""
    club, plan = ready.caller.club, ready.plan
    days = [sitting.evening.day for sitting in plan.sittings]
    sheet = club.imports.create(
        game=plan.game, round_count=plan.round_count, first_day=min(days), last_day=max(days), actor=ready.caller.actor
    )
    insert_crowd(club.pk, [player for player in ready.players.values() if player.pk is None])
    remember_names(club, plan.matches.values(), ready.players)
    opened = _store_sessions(ready)
    _store_rounds(ready, opened)
    adjustment_ids = _store_adjustments(ready, opened, str(sheet))
    parts, events = [], []
    for evening, pk, seats in opened:
        parts.append((pk, evening.fingerprint, len(evening.rounds), json.dumps(adjustment_ids[pk])))
        events.append(new_event("session.opened", pk, game=plan.game, players=seats))
        for given, (seat, points, _note) in zip(adjustment_ids[pk], evening.sitting.adjustments, strict=True):
            events.append(new_event("adjustment.recorded", pk, id=given, player=seats[seat], amount=points))
        events.append(new_event("session.closed", pk))
        events.append(new_event("import.recorded", pk, **{"import": sheet.pk, "rounds": len(evening.rounds)}))
    insert_like(ImportedSession(sheet=sheet), ("session_id", "fingerprint", "round_count", "adjustment_ids"), parts)
    announce_all(club.pk, events)
    return sheet


def _store_sessions(ready: ReadyImport) -> list[_Opened]:
    seatings, records = [], []
    for each in ready.evenings:
        seatings.append([ready.players[match.person].pk for match in each.sitting.seats])
        (first, _scored), (last, scored) = each.rounds[0], each.rounds[-1]
        title = _storable(each.sitting.evening.title, NAME_LENGTH)
        times = first.stored_day, first.stored, max(first, last).stored
        records.append((title, json.dumps(seatings[-1]), len(each.rounds) + 1, scored.next_due, *times))
    ids = insert_with_ids(
        Session(club=ready.caller.club, game=ready.plan.game, rules=ready.rules),
        ("title", "seats", "next_round", "due_seat", "day", "opened_at", "closed_at"),
        records,
    )
    opened = list(map(_Opened, ready.evenings, ids, seatings))
    totals = [
        (pk, player_id, total, len(scores) - scores.count(None))
        for each, pk, seats in opened
        for player_id, total, scores in zip(seats, each.totals, zip(*each.sitting.scores, strict=True), strict=True)
    ]
    insert_like(SessionTotal(topped_up=0), ("session_id", "player_id", "total", "rounds"), totals)
    return opened


def _store_rounds(ready: ReadyImport, opened: Sequence[_Opened]) -> None:
    postings, records = [], []
    for evening, pk, seats in opened:
        stored_seats = json.dumps(seats)
        for number, (when, scored) in enumerate(evening.rounds, start=1):
            lines: list[Line] = [(seats[seat], score) for seat, score in scored.by_seat]
            if scored.club_share:
                lines.append((CLUB, scored.club_share))
            postings.append(Posting("round", when.day, lines, {"session": pk, "round": number}))
            records.append((pk, number, number, stored_seats, when.stored, when.stored_day, *scored.columns))
    ids = post(ready.caller, ready.plan.game, postings)
    insert_like(
        Round(rules=ready.rules, actor=ready.caller.actor),
        ("transaction_id", "session_id", "number", "position", "seats", "played_at", "day", *SETTLED_COLUMNS),
        ((pk, *record) for pk, record in zip(ids, records, strict=True)),
    )


def _store_adjustments(ready: ReadyImport, opened: Sequence[_Opened], otherwise: str) -> dict[int, list[int]]:
    """Gives their ids by session. Each counts on the day of its evening's last round, for its note or `otherwise`."""
    postings, records = [], []
    for evening, pk, seats in opened:
        when = evening.rounds[-1][0]
        for seat, points, note in evening.sitting.adjustments:
            postings.append(Posting("adjustment", when.day, [(seats[seat], points), (CLUB, -points)], {"session": pk}))
            records.append((pk, when.stored_day, seats[seat], points, _storable(note, REASON_LENGTH) or otherwise))
    posted = list(zip(post(ready.caller, ready.plan.game, postings), records, strict=True))
    add_remarks([(pk, record[-1]) for pk, record in posted])
    ids = insert_with_ids(
        Adjustment(club=ready.caller.club, game=ready.plan.game, actor=ready.caller.actor),
        ("transaction_id", "session_id", "day", "player_id", "amount", "reason"),
        [(pk, *record) for pk, record in posted],
    )
    by_session = defaultdict(list)
    for pk, record in zip(ids, records, strict=True):
        by_session[record[0]].append(pk)
    return by_session


def _storable(text: str, length: int) -> str:
    """A title or a note is never worth refusing a sheet for."""
    seen = "".join(" " if unicodedata.category(char)[0] == "C" else char for char in text[:length])
    try:
        return clean_text(seen, "title", length=length, required=False)
    except Invalid:
        return ""
