"""Made-up score sheets, and ways of reading and sending them."""

from collections import Counter
from datetime import date
from itertools import zip_longest
from zoneinfo import ZoneInfo

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import translation

from ledger.imports.sheets.choices import Choices
from ledger.imports.sheets.reading import column_roles, read_sheet
from ledger.refusals import Refusal
from tests.ledger.imports.saving import text

TODAY = date(2026, 6, 15)
ZONE = ZoneInfo("Asia/Shanghai")
NAMES = ["老陈", "小芳", "阿杰", "Lin"]
ROUNDS = [[1, 1, -1, -1], [-3, 9, -3, -3], [0, 0, 0, 0], [2, -2, -2, 2], [3, 3, 3, -9], [2, -2, 2, -2]]
RUNNING = [[sum(row[seat] for row in ROUNDS[: count + 1]) for seat in range(4)] for count in range(len(ROUNDS))]
TOTALS = RUNNING[-1]  # +5 +9 -1 -13


def numbered(rounds=ROUNDS, names=NAMES, corner="局", label="{}"):
    return [[corner, *names], *([label.format(number), *row] for number, row in enumerate(rounds, 1))]


def turned(rows):
    return [list(column) for column in zip(*rows, strict=True)]


def with_column(rows, heading, cells, at=None):
    at = len(rows[0]) if at is None else at
    return [[*row[:at], cell, *row[at:]] for row, cell in zip(rows, [heading, *cells], strict=True)]


def beside(left, right):
    width = max(map(len, left)) + 1
    return [[*one, *[""] * (width - len(one)), *other] for one, other in zip_longest(left, right, fillvalue=[])]


def saved(sheet):
    return sheet if isinstance(sheet, bytes) else (sheet if isinstance(sheet, str) else text(sheet)).encode()


class Read:
    def __init__(self, sheet, file_name="", turn=6, **choices):
        with translation.override("en"):
            reading = read_sheet(
                saved(sheet), Choices(**choices), TODAY, file_name=file_name, day_turns_at=turn, zone=ZONE
            )
        self.evenings = reading.evenings
        self.names = self.evenings[0].names
        every = [played for evening in self.evenings for played in evening.rounds]
        self.rounds = [list(played.scores) for played in every]
        self.shares = [played.club_share for played in every]
        self.times = [str(played.played_at) for played in every]
        self.days = [(evening.day.isoformat(), len(evening.rounds)) for evening in self.evenings]
        self.roles = column_roles(reading.tables)
        self.left_out = {f"{each.place.letter}{each.place.row or ''}": each.code for each in reading.left_out}
        self.totals = Counter()
        for evening in self.evenings:
            self.totals.update(evening.totals())
        self.warnings = [notice.code for notice in reading.notices]


def refusal(sheet, **choices):
    with pytest.raises(Refusal) as raised:
        Read(sheet, **choices)
    return raised.value


def upload(member, sheet, expect=201, *, name="scores.csv", key=None, game="niugui", language="en", **fields):
    headers = {"Authorization": f"Bearer {member.token}", "Accept-Language": language}
    form = {"file": SimpleUploadedFile(name, saved(sheet)), "game": game, **fields}
    response = member.client.post(
        f"/api/v1/clubs/{member.slug}/imports/", form, headers=headers | ({"Idempotency-Key": key} if key else {})
    )
    assert response.status_code == expect, response.content.decode()[:600]
    return response.json()


def preview(member, sheet, expect=200, **fields):
    return upload(member, sheet, expect, dry_run="true", **fields)
