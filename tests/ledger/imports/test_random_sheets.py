"""A random sheet imports with exactly the totals that were written, asks, or is refused at the right cell.

NIUTALLY_TEST_SHEETS sets how many are written in each layout.
"""

import os
import random
from collections import Counter

import pytest
from xlsxwriter.utility import xl_col_to_name

from ledger.imports.sheets.places import BadSheet, Question
from tests.ledger.imports.made_up_sheets import Read
from tests.ledger.imports.random_sheets import LAYOUTS, play, running_totals

pytestmark = pytest.mark.slow

COUNT = int(os.environ.get("NIUTALLY_TEST_SHEETS", "15"))
TRUE_ANSWERS = {"penalties": "minus", "each_evening": "restart", "scores": "rounds"}


def read_with_answers(rows, sheet):
    """Answers each question truly, as whoever wrote the sheet would."""
    choices = {"rows": {}, "columns": {}}
    for _question in range(30):
        try:
            return Read(rows, game=sheet.game, **choices)
        except Question as asked:
            if asked.option in TRUE_ANSWERS:
                choices[asked.option] = TRUE_ANSWERS[asked.option]
            elif asked.option in ("rows", "unlabelled"):
                choices["rows"][asked.extra["key"]] = role_of(rows, asked.extra)
            elif (chips := {f"{name} 筹码": "ignore" for name in sheet.names}).keys() <= set(rows[0]) - {
                *choices["columns"]
            }:
                choices["columns"] = chips
            else:
                raise
    raise AssertionError("the questions never end")


def role_of(rows, asked):
    """By the row's label."""
    column, row = cell_at(asked["key"])
    label = rows[row][column + (rows[0][:2] == ["日期", "局"])]
    return "total" if not label else "round" if any(map(str.isdigit, str(label))) else "adjustment"


def cell_at(address):
    letters = address.rstrip("0123456789")
    return next(at for at in range(99) if xl_col_to_name(at) == letters), int(address.removeprefix(letters)) - 1


def totals_by_day(read):
    found = Counter()
    for evening in read.evenings:
        found.update({(evening.day, name): total for name, total in evening.totals().items()})
    return {key: total for key, total in found.items() if total}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_totals_are_those_that_were_written(layout):
    for seed in range(COUNT):
        sheet = play(random.Random(seed))
        rows = layout(sheet)
        read = read_with_answers(rows, sheet)
        assert totals_by_day(read) == sheet.totals(), seed
        assert len(read.rounds) == sum(len(night.rounds) for night in sheet.nights), seed
        listed = {place for place in read.left_out if place.isalpha()}
        if rows[0][-1] in ("倍数", "用时") and len(rows) > 2:
            assert xl_col_to_name(len(rows[0]) - 1) in listed, seed


@pytest.mark.parametrize("layout", [each for each in LAYOUTS if each is not running_totals])
def test_a_mistyped_score_is_refused_at_its_place(layout):
    for seed in range(COUNT):
        sheet = play(chance := random.Random(seed))
        scores = chance.choice(chance.choice(sheet.nights).rounds)
        seat = chance.choice([at for at, score in enumerate(scores) if score is not None])
        sheet.totals_label, right = None, scores[seat]
        scores[seat] = 7777
        rows = layout(sheet)
        [(row, column)] = [(at, cells.index(7777)) for at, cells in enumerate(rows) if 7777 in cells]
        for typed in (right + 100, "十几"):
            rows[row][column] = typed
            with pytest.raises(BadSheet) as raised:
                read_with_answers(rows, sheet)
            # In a table of a round or two, one bad cell can make its whole column doubtful.
            if (found := raised.value.extra).get("option") == "columns" and "off_by" not in found:
                continue
            # A round in a list is named by its first row.
            near = range(row + 2 - len(sheet.names) * (rows[0][2:4] == ["玩家", "得分"]) - 1, row + 2)
            at_place = found.get("row", row + 1) in near and found.get("column") in (None, xl_col_to_name(column))
            assert at_place and found.keys() & {"row", "column"}, (seed, raised.value.detail)
