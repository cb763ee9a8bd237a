"""Writes a group's file, a row at a time."""

import json
import re
from array import array
from collections.abc import Iterable, Iterator
from datetime import date, time
from itertools import chain
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.clubs.belongings import rows_of
from ledger.clubs.history import history_names, players_behind
from ledger.clubs.models import Club
from ledger.db.snapshots import one_snapshot
from ledger.journal.models import Remark
from ledger.moving.archive import FOLDER, FORMAT, MANIFEST, VERSION
from ledger.moving.models import SHOWN_LENGTH
from ledger.moving.row_checks import Row
from ledger.moving.tables import ACTOR_FIELDS, CLUB, TABLES, Table
from ledger.moving.values import NAMELESS, PERSON
from ledger.nights.drawing import results_digest
from ledger.nights.models import Night
from ledger.nights.standings import night_standings
from ledger.nights.state import NightState
from ledger.upkeep.journal_checks import posted_lines

ROWS_AT_A_TIME = 900


def pack_club(club_id: int, path: Path) -> dict[str, int]:
    """Adds a club, as of one moment, to the ZIP at `path`, or makes one there. Gives each table's count of rows."""
    with one_snapshot(), ZipFile(path, "a") as zipped:
        club = Club.objects.get(pk=club_id)
        people, counts = _People(club), {}
        # The people come last, since the other tables say who they are.
        for table in sorted(TABLES, key=lambda each: each.name == "people"):
            rows = people.rows if table.name == "people" else map(people.named_in, _rows(table, club))
            counts[table.name] = _write(zipped, f"{table.name}.jsonl", rows)
        manifest = {
            "format": FORMAT,
            "version": VERSION,
            "made_at": timezone.now(),
            "club": {name: getattr(club, name) for name in CLUB.fields},
            "rows": counts,
        }
        _write(zipped, MANIFEST, [manifest])
    return counts


def _in_iso_form(value: date | time) -> str:
    return value.isoformat()


def _write(zipped: ZipFile, name: str, rows: Iterable[Row]) -> int:
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_in_iso_form).encode
    member, count = ZipInfo(f"{FOLDER}/{name}", timezone.localtime().timetuple()[:6]), 0
    member.compress_type = ZIP_DEFLATED
    with zipped.open(member, "w", force_zip64=True) as stream:
        for row in rows:
            stream.write(f"{encode(row)}\n".encode())
            count += 1
    return count


def _rows(table: Table, club: Club) -> Iterator[Row]:
    rows = rows_of(table.model, club.pk).filter(**table.only)
    if table.name == "journal":
        return _journal(rows, [name for name in table.fields if name not in ("entries", "remark")])
    return map(_TIDIED.get(table.name, dict), chain.from_iterable(_batches(rows, table.fields)))


def _batches(rows: QuerySet[Any], fields: list[str]) -> Iterator[list[Row]]:
    """A query's rows in order of id. Only the ids are sorted, since a club's rounds have no index in that order."""
    ids = array("q", rows.order_by("pk").values_list("pk", flat=True).iterator())
    for start in range(0, len(ids), ROWS_AT_A_TIME):
        some = rows.model._base_manager.filter(pk__in=ids[start : start + ROWS_AT_A_TIME].tolist())
        yield list(some.order_by("pk").values(*fields))


def _journal(transactions: QuerySet[Any], fields: list[str]) -> Iterator[Row]:
    for batch in _batches(transactions, fields):
        ids = [row["id"] for row in batch]
        lines = posted_lines(ids)
        remarks = dict(Remark.objects.filter(transaction__in=ids).values_list("transaction", "reason"))
        yield from ({**row, "entries": lines[row["id"]], "remark": remarks.get(row["id"], "")} for row in batch)


def _deal(row: Row) -> Row:
    for step in row["hidden"]["steps"]:
        del step["actor"]
    return row


def _night(row: Row) -> Row:
    for dropped in (row["interrupted"] or {}).get("dropped", ()):
        dropped["drawn_for"] = _settings_of(dropped.get("drawn_for", {}))
    return row


def _seating(row: Row) -> Row:
    """Says whether a seating's results are current, in place of their digest, which is made from players' ids."""
    results, row["drawn_for"] = row["drawn_for"].get("results"), _settings_of(row["drawn_for"])
    if results and not row["started_at"]:
        now = results_digest(night_standings(NightState(Night.objects.get(pk=row["night"]))))
        row["drawn_for"]["results"] = "current" if results == now else "changed"
    return row


def _settings_of(drawn_for: Row) -> Row:
    return {name: value for name, value in drawn_for.items() if name == "settings"}


_TIDIED = {"deals": _deal, "nights": _night, "seatings": _seating}


class _People:
    """The members and apps that the rows name as their actors, under the names that the club's history shows."""

    def __init__(self, club: Club) -> None:
        self._club, self._players = club, players_behind(club)
        self._in_file = {"": ""}
        self._numbers: dict[tuple[str, str, int | None], int] = {}

    def named_in(self, row: Row) -> Row:
        """The row, with its actors as the file has them."""
        for field in sorted(ACTOR_FIELDS & row.keys()):
            if (actor := row[field]) not in self._in_file:
                kind = actor.partition(":")[0]
                self._in_file[actor] = kind if kind in NAMELESS else f"{PERSON}:{self._number_of(actor)}"
            row[field] = self._in_file[actor]
        return row

    def _number_of(self, actor: str) -> int:
        name, for_admins = (history_names(self._club, [actor], for_admin=each)[actor] for each in (False, True))
        return self._numbers.setdefault((name, for_admins, self._players.get(actor)), len(self._numbers) + 1)

    @property
    def rows(self) -> Iterator[Row]:
        only_a_number = re.compile(re.escape(_("Member %(id)s") % {"id": "@"}).replace("@", r"\d+"))
        for (*shown, player), number in self._numbers.items():
            name, for_admins = ("" if only_a_number.fullmatch(each) else each[:SHOWN_LENGTH] for each in shown)
            yield {"id": number, "name": name, "name_for_admins": for_admins, "player": player}
