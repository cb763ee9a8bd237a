"""Numbers as spreadsheets and Chinese keyboards write them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import lru_cache

LONGEST_NUMBER = 40

_DIGITS = {**{char: value for value, char in enumerate("零一二三四五六七八九")}, "〇": 0, "两": 2, "兩": 2}
_UNITS = {"十": 10, "百": 100, "千": 1000}
_NUMERAL = f"[{''.join(_DIGITS)}{''.join(_UNITS)}]+"
# A Chinese keyboard offers 一 and 。 where a minus sign and a point were meant.
_SIGNS = str.maketrans({**dict.fromkeys("‐‑‒–—―−─ー➖", "-"), "➕": "+", "。": ".", "’": "'"})
_NUMBER = re.compile(
    rf"""(?P<open>\()? \s* [¥$]? \s*
    (?P<sign>-{{1,2}}|[负負输輸减減扣亏虧]了?|一(?=\d)|(?P<plus>\+|[正赢贏加胜勝得]了?))? \s* [¥$]? \s*
    (?: (?P<digits>\d[\d.,' ]*?|\.\d+) (?:e(?P<exponent>[-+]?\d{{1,2}}))? | (?P<numeral>{_NUMERAL}) ) \s*
    (?P<myriad>[万萬])? \s* (?:[分点點元块塊]|pts?|points?)? \s* (?P<after>-)? \s* (?(open)\))""",
    re.X | re.I,
)
_GROUPED = {mark: re.compile(rf"[1-9]\d{{0,2}}(?:[{mark}' ]\d{{3}})+") for mark in ",."}
_BANKER = re.compile(r"^(?:[庄莊]|\([庄莊]\)):?\s*|\s*(?:[庄莊]|\([庄莊]\))$")
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_ROUND_LABEL = re.compile(
    rf"(?:第|round|hand|game|deal|rnd|rd|r|no\.?|#)?\s*(\d{{1,9}}|{_NUMERAL})\s*(?:回合|[局轮輪把盘盤场場手次圈.、)])?"
    r"(?:(?<=[局轮輪把盘盤])[后後]?\s*\(?(?:得分|分数|分數|累计|累計)?\)?)?",
    re.I,
)


def _tidy(cell: str) -> str:
    text = unicodedata.normalize("NFKC", cell).translate(_SIGNS).strip()
    text = _BANKER.sub("", text) if re.search(r"\d", text) else text
    # Ways of telling a spreadsheet that a number is text.
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text.lstrip("'=")


def _from_numeral(numeral: str) -> int:
    total = digit = 0
    for char in numeral:
        if char in _UNITS:
            total, digit = total + (digit or 1) * _UNITS[char], 0
        else:
            digit = digit * 10 + _DIGITS[char]
    # 一百五 is how 150 is said.
    unit = _UNITS.get(numeral[-2:-1], 10) if numeral[-1] in _DIGITS else 10
    return total + digit * unit // 10


def _own_mark(digits: str) -> str | None:
    """The decimal mark that these digits prove."""
    if not (marks := re.findall(r"[.,]", digits)) or _EITHER_WAY.fullmatch(digits):
        return None
    return {".": ",", ",": "."}[marks[-1]] if marks.count(marks[-1]) > 1 else str(marks[-1])


def _from_digits(digits: str, mark: str) -> Decimal | None:
    mark = _own_mark(digits) or mark
    whole, _mark, fraction = digits.partition(mark)
    if not (whole.isdecimal() or not whole or _GROUPED["," if mark == "." else "."].fullmatch(whole)):
        return None
    return Decimal(f"{re.sub(r'[^0-9]', '', whole) or 0}.{fraction}") if (fraction or "0").isdecimal() else None


@lru_cache(maxsize=65536)
def number_in(cell: str, mark: str = ".") -> int | Decimal | None:
    """A Decimal only where it isn't whole. `mark` settles 1.000 and 1,000."""
    if len(cell) < 16 and cell.isascii() and cell.removeprefix("-").isdigit():
        return int(cell)
    match = _NUMBER.fullmatch(_tidy(cell)) if 0 < len(cell) <= LONGEST_NUMBER else None
    if match is None or not (digits := match["digits"] or "").isascii():
        return None
    if (value := _from_digits(digits, mark) if digits else Decimal(_from_numeral(match["numeral"]))) is None:
        return None
    value = value.scaleb(int(match["exponent"] or 0) + (4 if match["myriad"] else 0))
    if not match["plus"] and (match["open"] or match["sign"] or match["after"]):
        value = -value
    return int(value) if value == value.to_integral_value() else value


def is_number(cell: str) -> bool:
    return number_in(cell) is not None


def has_sign(cell: str) -> bool:
    return bool((match := _NUMBER.fullmatch(_tidy(cell))) and match["sign"])


def numbers_in(cells: Iterable[str]) -> list[int | Decimal]:
    return [value for value in map(number_in, cells) if value is not None]


def has_loss(cells: Iterable[str]) -> bool:
    return min(numbers_in(cells), default=0) < 0


def has_sides(game: str, scores: Sequence[int | None]) -> bool:
    """Two against two, or one against three, as every round of Niugui ends. It tells nothing in any other game."""
    played = [score for score in scores if score is not None]
    return game in ("", "niugui") and len(played) == 4 and len(set(played)) <= 2 and sum(played) == 0


def share_at_zero(rows: Iterable[Iterable[str]], *, fewest: int = 2) -> float:
    """Of the rows with a loss, how many make zero. A round's number may stand at either end."""
    scored = [values for values in map(numbers_in, rows) if len(values) > 1 and min(values) < 0]
    readings = ((values, values[1:], values[:-1]) for values in scored)
    return sum(any(len(each) >= fewest and not sum(each) for each in row) for row in readings) / max(len(scored), 1)


def decimal_mark(cells: Iterable[str]) -> tuple[str | None, str | None]:
    """The mark that the cells prove, and a cell such as 1.000 that needs it.

    1,000 needs none: without proof it is a thousand, as it is wherever Chinese or English is written.
    """
    proved, doubtful = set(), None
    for cell in cells:
        match = _NUMBER.fullmatch(_tidy(cell)) if len(cell) <= LONGEST_NUMBER and not cell.isdigit() else None
        if mark := _own_mark(digits := (match and match["digits"]) or ""):
            proved.add(mark)
        elif match and "." in digits and not match["exponent"] and not match["myriad"]:
            doubtful = doubtful or cell
    return proved.pop() if len(proved) == 1 else None, doubtful


@lru_cache(maxsize=4096)
def round_number(cell: str) -> int | None:
    """3, 第3局, 第三轮, R3, Round 3."""
    if not cell.isdigit() and (match := _ROUND_LABEL.fullmatch(_tidy(cell[:LONGEST_NUMBER]))):
        return int(match[1]) if match[1].isdecimal() else _from_numeral(match[1])
    return value if isinstance(value := number_in(cell), int) and value >= 0 else None


def is_round_label(cell: str) -> bool:
    """One that can be nothing else, as a bare number can."""
    return bool(cell) and not is_number(cell) and round_number(cell) is not None
