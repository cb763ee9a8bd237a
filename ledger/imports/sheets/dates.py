"""Dates and times in cells, titles and the names of tabs."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, time, timedelta
from functools import lru_cache

from django.utils.translation import gettext as _

from ledger.imports.sheets.choices import Choices
from ledger.imports.sheets.numbers import round_number
from ledger.imports.sheets.places import BadSheet, Notices, Place, Question
from ledger.play.moments import YEARS

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = rf"(?P<name>{'|'.join(_MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b\.?"
_SPREADSHEET_EPOCH = date(1899, 12, 30)
# Taiwan counts years from 1912.
_REPUBLIC = 1911
_HAN = "[〇零一二三四五六七八九十]"


def _patterns(*patterns: str) -> list[re.Pattern[str]]:
    return [re.compile(rf"(?<![\d./]){pattern}(?!\d|[./]\d)", re.I) for pattern in patterns]


_ANYWHERE = _patterns(
    rf"(?:(?P<y>\d{{2,4}}|{_HAN}{{4}})\s*年\s*)?(?P<m>\d\d?|{_HAN}{{1,2}})\s*月\s*(?P<d>\d\d?|{_HAN}{{1,3}}(?=[日号號]))",
    r"(?P<y>\d{4}|1\d\d)[-/._](?P<m>\d\d?)[-/._](?P<d>\d\d?)",
    r"(?P<y>(?:19|20)\d\d)(?P<m>0[1-9]|1[0-2])(?P<d>[0-3]\d)",
    r"(?P<a>\d\d?)[-/.](?P<b>\d\d?)[-/.](?P<y>\d{4})",
    rf"(?P<d>\d\d?)(?:st|nd|rd|th)?[- ]{_MONTH}(?:[-, ]+(?P<y>\d{{4}}|\d\d(?!:)))?",
    rf"\b{_MONTH} (?P<d>\d\d?)(?:st|nd|rd|th)?(?:,? (?P<y>\d{{4}}))?",
)
# These could be anything in a sentence, so they count only where a date is expected.
_WHERE_EXPECTED = _patterns(
    r"^(?P<a>\d\d?)[-/.](?P<b>\d\d?)[-/.](?P<y>\d\d)",
    r"^(?P<a>\d\d?)[-/.](?P<b>\d\d?)",
    r"^(?P<m>0[1-9]|1[0-2])(?P<d>[0-3]\d)$",
)
_SERIAL = re.compile(r"[3-6]\d{4}(?:\.\d+)?")
_CLOCK = re.compile(r"(?<![\d:+])([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?")
_NOT_OF_PLAY = re.compile(r"[导導汇匯][出]|打印|列印|生成|更新|[制製]表|export|print|generat|creat|updat", re.I)


@dataclass(frozen=True, slots=True)
class Written:
    """A date's parts. Unless `in_order`, the month and the day may be the other way round."""

    year: int | None
    month: int
    day: int
    in_order: bool = True


@lru_cache(maxsize=4096)
def date_in(text: str, *, expected: bool = False) -> Written | None:
    text = unicodedata.normalize("NFKC", text[:200]).lstrip("'")
    if expected and _SERIAL.fullmatch(text):
        day = _SPREADSHEET_EPOCH + timedelta(int(float(text)))
        return Written(day.year, day.month, day.day)
    for pattern in [*_ANYWHERE, *(_WHERE_EXPECTED if expected else ())]:
        if match := pattern.search(text):
            return _written(match.groupdict())
    return None


def _written(parts: dict[str, str]) -> Written:
    year = round_number(parts["y"]) if parts.get("y") else None
    if year is not None and year < 1000:
        year += 2000 if year < 90 else _REPUBLIC
    if "a" in parts:
        return Written(year, int(parts["a"]), int(parts["b"]), in_order=False)
    month = _MONTHS.index(parts["name"].lower()) + 1 if "name" in parts else round_number(parts["m"])
    return Written(year, month or 0, round_number(parts["d"]) or 0)


def date_of_play(title: str) -> Written | None:
    """Not the day on which the sheet was exported or printed, nor the first of a period."""
    period = len({match[0] for pattern in _ANYWHERE for match in pattern.finditer(title[:200])}) > 1
    return None if period or _NOT_OF_PLAY.search(title) else date_in(title)


@lru_cache(maxsize=4096)
def time_in(text: str) -> time | None:
    text = unicodedata.normalize("NFKC", text[:200])
    if not (match := _CLOCK.search(text)):
        return None
    hour, minute, second = (int(part or 0) for part in match.groups())
    if re.search(r"下午|晚上|p\.?m", text, re.I) and hour < 12:
        hour += 12
    elif re.search(r"上午|凌晨|晚上|a\.?m", text, re.I) and hour == 12:
        hour = 0
    return time(hour, minute, second)


class Calendar:
    """Turns one file's written dates into days: each is read in the light of the others."""

    def __init__(self, choices: Choices, today: date, notices: Notices) -> None:
        self.choices, self.today, self.notices = choices, today, notices
        self.order, self.year = choices.date_order, choices.year
        self._last: date | None = None

    def learn(self, dates: Iterable[Written | None], titles: Iterable[str] = ()) -> None:
        for written in filter(None, dates):
            if not self.order and not written.in_order and max(written.month, written.day) > 12:
                self.order = "dmy" if written.month > 12 else "mdy"
        for title in titles:
            found = re.search(r"(?<!\d)(?:19[7-9]|20\d)\d(?!\d)", title)
            if found and not self.choices.year and not _NOT_OF_PLAY.search(title):
                self.year = int(found[0])

    def day(self, written: Written, place: Place) -> date:
        month, day = self._month_and_day(written, place)
        year = written.year or self._year_of(month, day, place)
        try:
            found = date(year, month, day)
        except ValueError:
            found = None
        if found is None or found.year not in YEARS:
            raise BadSheet("bad_date", place, _("This date doesn't exist, or lies outside the years 1970 to 2199."))
        if found > self.today + timedelta(1):
            self.notices.add("future_date", place, _("The date %(day)s is in the future.") % {"day": found})
        self._last = found
        return found

    def _month_and_day(self, written: Written, place: Place) -> tuple[int, int]:
        first, second = written.month, written.day
        if written.in_order or first == second:
            return first, second
        if not self.order and written.year:
            text = _("This date may have the day or the month first.")
            raise Question("ambiguous_date", place, text, "date_order")
        if not self.order:
            self.notices.add("month_first", Place(), _("Dates such as 3/5 were read with the month first."))
        return (second, first) if self.order == "dmy" else (first, second)

    def _year_of(self, month: int, day: int, place: Place) -> int:
        if last := self._last:
            # December and January, one after the other, are in different years.
            nearest = last.year + (last.month - month > 9) - (month - last.month > 9)
            if not self.year or abs(last.year - self.year) <= 1:
                return nearest
        if self.year:
            return self.year
        if self.choices.day:
            year = self.choices.day.year
        else:
            year = self.today.year - ((month, day) > (self.today.month, self.today.day))
        text = _("The date has no year, so %(year)s was taken. Give the year if that is wrong.")
        self.notices.add("year_assumed", place, text % {"year": year})
        return year
