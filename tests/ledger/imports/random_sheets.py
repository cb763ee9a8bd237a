"""Random made-up evenings, written in each layout with odd rows and columns put in."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import accumulate

from tests.ledger.imports.made_up_sheets import turned

PEOPLE = ["老陈", "小芳", "阿杰", "Lin", "王", "韦哥", "大李", "Mei Ling"]
# A label, the points that are written, and those that count.
ODD_ROWS = [("扣分", -5, -5), ("罚分", 4, -4), ("奖励", 3, 3), ("迟到", -2, -2), ("请客", 6, 6), ("Penalty", -7, -7)]
ODD_COLUMNS = ["倍数", "用时", "备注", "天气"]


@dataclass
class Night:
    day: date
    rounds: list
    """Each is a score, or None, for every name."""
    odd: list = field(default_factory=list)
    """Each is one of ODD_ROWS, and a seat."""


@dataclass
class Written:
    """What was played, and how it is to be written."""

    game: str
    names: list
    nights: list
    totals_label: str | None
    odd_column: str | None
    ranks: bool

    def totals(self):
        """By day and name."""
        found = Counter()
        for night in self.nights:
            for seat, name in enumerate(self.names):
                found[night.day, name] = sum(scores[seat] or 0 for scores in night.rounds)
            for (_label, _written, points), seat in night.odd:
                found[night.day, self.names[seat]] += points
        return {key: total for key, total in found.items() if total}

    def lines(self, night, label="{}", *, closing=True):
        """A night's rows: a label, and a cell for each name."""
        rows = [[label.format(number), *scores] for number, scores in enumerate(night.rounds, 1)]
        for (text, written, _points), seat in night.odd:
            rows.append([text, *(written if at == seat else None for at in range(len(self.names)))])
        if closing and self.totals_label is not None:
            rows.append([self.totals_label, *(self.totals().get((night.day, name), 0) for name in self.names)])
        if closing and self.ranks:
            rows.append(["名次", *range(1, len(self.names) + 1)])
        return rows

    def widened(self, rows):
        """Adds the odd column to a heading and its rows."""
        if not self.odd_column:
            return rows
        cell = (lambda at: at % 3 + 2) if self.odd_column in ("倍数", "用时") else (lambda at: "还好" * (at % 2))
        return [[*rows[0], self.odd_column], *([*row, cell(at)] for at, row in enumerate(rows[1:]))]


def play(chance):
    game = chance.choice(["niugui", "niuniu"])
    names = chance.sample(PEOPLE, chance.randint(4, 5) if game == "niugui" else chance.randint(2, 6))
    nights, day = [], date(2023, 1, 1) + timedelta(chance.randrange(700))
    for _night in range(chance.randint(1, 4)):
        night = Night(day := day + timedelta(chance.randint(1, 20)), [])
        for _round in range(chance.randint(1, 9)):
            if game == "niugui":
                scores = chance.choice([[1, 1, -1, -1], [2, 2, -2, -2], [9, -3, -3, -3], [3, 3, 3, -9]])
            else:
                scores = [chance.choice([-1, 1]) * chance.randint(1, 12) for _seat in names[1:]]
                scores.append(-sum(scores))
            night.rounds.append(chance.sample(scores + [None] * (len(names) - len(scores)), len(names)))
        night.odd = [
            (row, chance.randrange(len(names))) for row in chance.sample(ODD_ROWS, chance.choice([0, 0, 1, 2]))
        ]
        nights.append(night)
    label, column = chance.choice([None, None, "合计", "Total", ""]), chance.choice([None, *ODD_COLUMNS])
    # Two numbers may be anyone's scores, and so may a column with none.
    if column == "用时" and min(len(night.rounds) for night in nights) < 3:
        column = None
    if any(all(scores[seat] is None for scores in nights[0].rounds) for seat in range(len(names))):
        return play(chance)
    return Written(game, names, nights, label, column, chance.random() < 0.2)


def under_titles(sheet):
    tables = (([night.day], *sheet.widened([["局", *sheet.names], *sheet.lines(night)]), []) for night in sheet.nights)
    return [row for table in tables for row in table]


def dates_in_a_column(sheet, order=1):
    rows = [[night.day, *row] for night in sheet.nights[::order] for row in sheet.lines(night)]
    return sheet.widened([["日期", "局", *sheet.names], *rows])


def newest_evening_first(sheet):
    return dates_in_a_column(sheet, -1)


def no_round_numbers(sheet):
    rows = [[row[0] or night.day, *row[1:]] for night in sheet.nights for row in sheet.lines(night, "", closing=False)]
    return sheet.widened([["日期", *sheet.names], *rows])


def side_by_side(sheet):
    tables = [[[night.day], ["局", *sheet.names], *sheet.lines(night)] for night in sheet.nights]
    width, height = len(sheet.names) + 2, max(map(len, tables))
    padded = [
        [[*row, *[None] * (width - len(row))] for row in table + [[]] * (height - len(table))] for table in tables
    ]
    return [[cell for table in padded for cell in table[at]] for at in range(height)]


def players_in_rows(sheet):
    tables = (
        ([night.day], *turned([["姓名", *sheet.names], *sheet.lines(night, "第{}局")]), []) for night in sheet.nights
    )
    return [row for table in tables for row in table]


def a_row_for_each_score(sheet):
    rows = [
        [night.day, label, name, score]
        for night in sheet.nights
        for label, *scores in sheet.lines(night, closing=bool(sheet.totals_label))
        for name, score in zip(sheet.names, scores, strict=True)
        if score is not None
    ]
    return sheet.widened([["日期", "局", "玩家", "得分"], *rows])


def a_name_beside_each_score(sheet):
    heading = ["日期", "局", *(f"{word}{seat + 1}" for seat in range(len(sheet.names)) for word in ("玩家", "得分"))]
    rows = [
        [night.day, label, *(cell for pair in zip(sheet.names, scores, strict=True) for cell in pair)]
        for night in sheet.nights
        for label, *scores in sheet.lines(night)
    ]
    return sheet.widened([heading, *rows])


def running_totals(sheet):
    rows = [["日期", "局", *(f"{name}累计" for name in sheet.names)]]
    for night in sheet.nights:
        columns = (accumulate(score or 0 for score in column) for column in zip(*night.rounds, strict=True))
        rows += [[night.day, number, *row] for number, row in enumerate(zip(*columns, strict=True), 1)]
        rows += [[night.day, *row] for row in sheet.lines(night, closing=False)[len(night.rounds) :]]
    return sheet.widened(rows)


def two_columns_each(sheet):
    rows = [["日期", "局", *(f"{name} {word}" for name in sheet.names for word in ("得分", "筹码"))]]
    for night in sheet.nights:
        for label, *scores in sheet.lines(night, closing=False):
            pairs = ((score, score and score * 5 * label.isdigit()) for score in scores)
            rows.append([night.day, label, *(cell for pair in pairs for cell in pair)])
    return rows


LAYOUTS = [
    under_titles,
    dates_in_a_column,
    newest_evening_first,
    no_round_numbers,
    side_by_side,
    players_in_rows,
    a_row_for_each_score,
    a_name_beside_each_score,
    running_totals,
    two_columns_each,
]
