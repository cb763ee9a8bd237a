"""Reads a file's tables into a hidden club, in small batches. Each is checked, and then written under the lock."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date, datetime, time
from typing import Any

from django.db import IntegrityError
from django.db.models import JSONField
from django.utils.translation import gettext as _

from ledger.clubs.hiding import hide
from ledger.clubs.locking import club_write
from ledger.clubs.models import Club, Player
from ledger.db.bulk_rows import insert_like, let_others_write, plan_by_index, stored_moment, take_ids
from ledger.journal.posting import add_entries, add_remarks
from ledger.moving import values
from ledger.moving.archive import MANIFEST, Archive, Line, damaged, place_of
from ledger.moving.row_checks import Arrival, Row
from ledger.moving.tables import CLUB, LARGEST_COUNT, TABLES, Table
from ledger.moving.values import Unfit
from ledger.refusals import Busy, Refusal
from ledger.upkeep.replay import replay_daily_totals

ROWS_A_BATCH = 250
BYTES_A_BATCH = 256 * 1024
LONGEST_MERGE = 100
UNREADABLE = (TypeError, ValueError, LookupError, AttributeError, ArithmeticError)
"""What the ledger's own code raises for rows that make no sense together."""

_MANIFEST = values.object_of(
    {
        "format": values.as_given,
        "version": values.as_given,
        "made_at": values.moment,
        "club": CLUB.reader,
        "rows": values.object_of({table.name: values.whole(0, LARGEST_COUNT) for table in TABLES}),
    }
)


def read_settings(archive: Archive) -> Row:
    """Checks the manifest, and gives the club's settings."""
    with refusing_in(MANIFEST):
        settings: Row = _MANIFEST(archive.manifest, {})["club"]
        assert CLUB.check
        CLUB.check(settings, Arrival(Club()))
        return settings


@contextmanager
def refusing_in(place: str) -> Iterator[None]:
    """Turns a fault in what the block reads into the refusal of the whole file, which names the place."""
    try:
        yield
    except (Unfit, Refusal) as fault:
        if isinstance(fault, Refusal) and fault.code == "group_limit":
            raise
        path = ".".join(map(str, fault.at or ()))
        raise damaged(f"{place} ({path[:80]})" if path else place, fault) from None
    except UNREADABLE as error:
        raise damaged(place, _("It makes no sense (%(error)s).") % {"error": type(error).__name__}) from error


@contextmanager
def writing(club: Club) -> Iterator[None]:
    """One short write to an arriving club, which also keeps the purge from taking it for dead."""
    with club_write(club.pk):
        if not hide(club.pk, Club.Hidden.ARRIVING):
            raise Busy("busy", _("The group took too long to arrive, and was given up. Try again."), retry_after=60)
        yield
    let_others_write()


def unpack(archive: Archive, arrival: Arrival) -> None:
    """Writes every table. Refuses the first row that is unfit."""
    for table in TABLES:
        for batch in _batches(archive.lines(table.name, archive.manifest["rows"][table.name])):
            _write(table, _read(table, batch, arrival), arrival.club, f"{batch[0].number}–{batch[-1].number}")
        if table.model is Player:
            _merge_players(arrival)


def _batches(lines: Iterable[Line]) -> Iterator[list[Line]]:
    batch, size = [], 0
    for line in lines:
        batch.append(line)
        size += line.size
        if len(batch) == ROWS_A_BATCH or size > BYTES_A_BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _read(table: Table, batch: list[Line], arrival: Arrival) -> list[Row]:
    ids, rows = None, []
    if "id" in table.fields:
        with writing(arrival.club):
            ids = take_ids(table.model, len(batch))
    for index, line in enumerate(batch):
        with refusing_in(place_of(table.name, line.number)):
            row = table.reader(line.value, arrival.ids)
            if ids:
                arrival.ids[table.name].add(row["id"], ids[index])
                row["id"] = ids[index]
            if table.check:
                table.check(row, arrival)
        rows.append(row)
    return rows


def _write(table: Table, rows: list[Row], club: Club, lines: str) -> None:
    fields = [each for each in table.model._meta.concrete_fields if each.name in rows[0]]
    records = [[_stored(row[each.name], isinstance(each, JSONField)) for each in fields] for row in rows]
    template = table.model(**({"club": club} if hasattr(table.model, "club") else {}))
    try:
        with writing(club):
            plan_by_index()
            insert_like(template, [str(each.column) for each in fields], records)
            if table.name == "journal":
                add_entries(club.pk, [(row["id"], row["game"], row["entries"]) for row in rows])
                add_remarks([(row["id"], row["remark"]) for row in rows if row["remark"]])
    except IntegrityError:
        raise damaged(place_of(table.name, lines), _("A row repeats or contradicts another.")) from None


def _stored(value: Any, as_json: bool) -> Any:
    if as_json and value is not None:
        return json.dumps(value)
    if isinstance(value, datetime):
        return stored_moment(value)
    return value.isoformat() if isinstance(value, date | time) else value


def _merge_players(arrival: Arrival) -> None:
    """Points each merged player to another, who may have come later. Refuses a circle, which no reader would leave."""
    merges = {}
    for alias, into in arrival.merges.items():
        with refusing_in(_player_place(arrival, alias)):
            merges[alias] = values.read_at("merged_into", values.player, into, arrival.ids)
    for alias, into in merges.items():
        person = into
        for _step in range(LONGEST_MERGE):
            person = merges.get(person, person)
        if person in merges:
            raise damaged(_player_place(arrival, alias), _("Their merge goes round in a circle."))
    aliases = [Player(pk=alias, merged_into_id=into) for alias, into in merges.items()]
    for start in range(0, len(aliases), ROWS_A_BATCH):
        with writing(arrival.club):
            Player.objects.bulk_update(aliases[start : start + ROWS_A_BATCH], ["merged_into"])


def _player_place(arrival: Arrival, player_id: int) -> str:
    return f"players.jsonl, id {arrival.ids['players'].theirs(player_id)}"


def add_daily_totals(club: Club) -> None:
    """Works out the totals by day from the journal, and writes them in batches."""
    tally = replay_daily_totals(club)
    changes = list(tally.changes.items())
    for start in range(0, len(changes), ROWS_A_BATCH):
        tally.changes.clear()
        tally.changes.update(changes[start : start + ROWS_A_BATCH])
        with writing(club):
            tally.save()
