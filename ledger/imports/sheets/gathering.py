"""Sheets that write a name beside each score, brought to a column for each player."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from django.utils.translation import gettext as _

from ledger.imports.sheets import words
from ledger.imports.sheets.grid import Gatherer, Line, Tab
from ledger.imports.sheets.numbers import is_number, number_in
from ledger.imports.sheets.places import BadSheet

REACH = 20
_ROUND = words.ROUND - {"序号", "序號", "id", "#"}
_TABLE = {"桌", "桌号", "桌號", "table"}
_SCORE = re.compile(rf"(?:[东東南西北]家?|(?:玩家|player)\d)?(?:{'|'.join(words.SCORE)})\d?")

Round = tuple[int, list[str], dict[str, str]]
"""Its first row's number, the cells that label it, and its scores by name."""


def gather_scores(tab: Tab) -> Tab | None:
    for start, heading in enumerate(tab.lines[:REACH]):
        said, body = [words.plain(cell) for cell in heading.cells], tab.lines[start + 1 :]
        names = [at for at, word in enumerate(said) if word in words.NAME or words.is_placeholder(word)]
        names = [at for at in names if _holds_names(body[:REACH], at)]
        scores = [at for at, word in enumerate(said) if _SCORE.fullmatch(word)]
        if len(names) == len(scores) > 1:
            labels = [at for at in range(len(said)) if at not in names and at not in scores]
            return _spread(tab, start, labels, list(_rows_of_pairs(tab, start, labels, names, scores)))
        kinds = (_ROUND.__contains__, words.is_date_heading, _TABLE.__contains__)
        labels = [at for kind in kinds for at in [at for at, word in enumerate(said) if kind(word)][:1]]
        if len(names) == 1 and scores and labels and not _has_other_scores(said, body[:REACH], scores):
            return _spread(tab, start, labels, _rows_of_one(body, labels, names[0], scores[0]))
    return None


def _holds_names(lines: Sequence[Line], at: int) -> bool:
    cells = [line.cells[at] for line in lines if not words.is_no_score(line.cells[at])]
    return sum(not is_number(cell) for cell in cells) * 2 > len(cells)


def _has_other_scores(said: Sequence[str], lines: Sequence[Line], scores: Sequence[int]) -> bool:
    """Then the names and scores are only a ranking, beside the real table."""
    others = [at for at, word in enumerate(said) if at not in scores and word not in words.RUNNING]
    return sum(any((number_in(line.cells[at]) or 0) < 0 for line in lines) for at in others) > 1


def _rows_of_pairs(tab: Tab, start: int, labels: list[int], names: list[int], scores: list[int]) -> Iterator[Round]:
    """玩家1, 得分1, 玩家2, 得分2. A blank for a name is whoever sat there before."""
    seated = [""] * len(names)
    for line in tab.lines[start + 1 :]:
        seated = [line.cells[at] or before for at, before in zip(names, seated, strict=True)]
        pairs = [(name, line.cells[at]) for name, at in zip(seated, scores, strict=True) if line.cells[at]]
        if len(found := dict(pairs)) < len(pairs):
            raise BadSheet("name_twice", tab.place(line), _("One name has two scores in this round."))
        yield line.number, [line.cells[at] for at in labels], found


def _rows_of_one(body: Iterable[Line], labels: list[int], name_at: int, score_at: int) -> list[Round]:
    """局, 玩家, 得分: a round is the rows with one label, which follow one another unless they were sorted by name."""
    lines = [line for line in body if line.cells[name_at]]
    names = [line.cells[name_at] for line in lines]
    by_name = len(names) > sum(1 for _run in groupby(names)) == len(set(names))
    rounds: list[Round] = []
    latest: dict[tuple[str, ...], dict[str, str]] = {}
    key = ("",) * len(labels)
    for line, name in zip(lines, names, strict=True):
        key, before = tuple(line.cells[at] or above for at, above in zip(labels, key, strict=True)), key
        scores = latest.get(key) if by_name or key == before else None
        if scores is None or name in scores:
            scores = latest[key] = {}
            rounds.append((line.number, list(key), scores))
        scores[name] = line.cells[score_at]
    return rounds


def _spread(tab: Tab, start: int, labels: list[int], rounds: Sequence[Round]) -> Tab:
    names, heading = list(dict.fromkeys(name for *_rest, scores in rounds for name in scores)), tab.lines[start]

    def rows() -> Iterator[tuple[int, Sequence[str]]]:
        yield from tab.lines[:start]
        yield heading.number, [*(heading.cells[at] for at in labels), *names]
        for number, label, scores in rounds:
            yield number, [*label, *(scores.get(name, "") for name in names)]

    return replace(tab, lines=Gatherer().lines(rows()), gathered=True)
