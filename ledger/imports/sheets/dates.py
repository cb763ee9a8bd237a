"""Dates and times in cells, titles and the names of tabs."""

import re
import unicodedata
from calendar import monthrange
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache
from itertools import pairwise

from django.utils.translation import gettext as _

from ledger.imports.sheets.choices import Choices
from ledger.imports.sheets.numbers import is_number, round_number
from ledger.imports.sheets.places import NOWHERE, BadSheet, Notices, Place, Question
from ledger.imports.sheets.words import DATE_LABEL
from ledger.play.moments import YEARS

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = rf"(?P<name>{'|'.join(_MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b\.?"
_SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
# Taiwan counts years from 1912.
_REPUBLIC = 1911
# Two dates this close on either side of New Year are of one winter.
NEW_YEAR_DAYS = 62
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
    rf"^(?P<d>\d\d?|{_HAN}{{1,3}})\s*日(?![^\s(周週星晚])",
)
# These could be anything in a sentence, so they count only where a date is expected.
_WHERE_EXPECTED = _patterns(
    r"^(?P<y>\d\d)[-/.](?P<m>\d\d?)[-/.](?P<d>\d)",
    r"^(?P<a>\d\d?)[-/.](?P<b>\d\d?)[-/.](?P<y>\d\d)",
    r"^(?P<a>\d\d?)[-/.](?P<b>\d\d?)",
    r"^(?P<y>[0-3]\d)?(?P<m>0[1-9]|1[0-2])(?P<d>[0-3]\d)$",
    rf"^(?P<d>[0-3]?\d|{_HAN}{{1,3}})\s*(?:[号號]|st|nd|rd|th|$)",
)
_WHOLE_MONTH = _patterns(
    rf"(?<![-~至到、])(?P<m>\d\d?|{_HAN}{{1,2}})\s*月", r"(?:19|20)\d\d[-/._](?P<m>\d\d?)", rf"\b{_MONTH}"
)
_WEEKDAY = r"[(]?(?:[周週]|星期|[礼禮]拜)[一二三四五六日天][)]?"
_SHORT = re.compile(rf"(?:{_WEEKDAY})?\s*\d\d?(?:[./]\d\d?|[-./]\d\d?[-./]\d\d?)\s*(?:{_WEEKDAY}|[日号號晚].?|\s\D*)?")
_YEAR = re.compile(r"(?<!\d)(?:(?:19[7-9]|20\d)\d(?!\d)|[0-3]\d(?=年))")
_MONTH_OR_DAY = re.compile(r"[\d正一二三四五六七八九十腊臘]月|\d[号號日](?![桌台房])")
_SERIAL = re.compile(r"[3-6]\d{4}(?:\.\d+)?|0\.\d+")
_COMPACT = re.compile(r"(?<!\d)((?:19|20)\d\d)(0[1-9]|1[0-2])([0-3]\d)[T _-]?([0-2]\d)([0-5]\d)([0-5]\d)?(?!\d)")
_CLOCK = re.compile(
    rf"""(?P<iso>T)? (?<![\d:+.]) (?P<h>[01]?\d|2[0-3]|[两兩]|{_HAN}{{1,3}})
    (?: (?P<mark>:(?=[0-5]\d) | \.?(?=(?:\d\d)?\s*[ap]\.?m)) | \s*[点點时時]\s* ) (?P<m>半|[0-5]?\d|{_HAN}+)?
    (?: :(?P<s>[0-5]\d)(?:\.\d+)? )? (?P<utc>\s*(?:Z\b|UTC|GMT))?
    # After a bare 20:00, a dash begins the other end of a period.
    (?: (?P<sign>\s*\+ | (?(s)\s*|(?(utc)|(?(iso)|\s)))-) (?P<hours>0?\d|1[0-4]):?(?P<minutes>[0-5]\d)?(?![\d:]))?""",
    re.I | re.X,
)
_NIGHT = re.compile("晚|夜|宵")
_AFTERNOON = re.compile(r"[中下]午|午[后後]|黄昏|黃昏|(?<![a-z])p\.?m", re.I)
_MORNING = re.compile(r"上午|晨|早|(?<![a-z])a\.?m", re.I)
_NOT_OF_PLAY = re.compile(
    r"[导導汇匯]出|打印|列印|生成|更新|[制製]表(?!人)|下[次周週回]|截[至止]|export|print|generat|creat|updat|next", re.I
)


@dataclass(frozen=True, slots=True)
class Written:
    """A date's parts, with month 0 for a day alone. Unless `in_order`, month and day may be the other way round."""

    year: int | None
    month: int
    day: int
    in_order: bool = True
    short: bool = False
    """The year has two digits, so it may be mistaken for a day."""
    cut: bool = field(default=False, compare=False)
    """It is such as 3.1, which is what a spreadsheet makes of 3.10."""

    @property
    def year_first(self) -> "Written | None":
        """24/3/15 is 15 March 2024 in China, and 24 March 2015 in Europe."""
        if self.in_order or not self.short or not self.year or self.day > 12 or not 0 < self.year % 100 <= 31:
            return None
        return Written(2000 + self.month, self.day, self.year % 100)


def _spelled_out(text: str, expected: bool) -> str:
    """202403011930 as 2024-03-01 19:30, and likewise a spreadsheet's serial number and seconds since 1970."""
    text = re.sub(rf"^{_WEEKDAY}\s*", "", unicodedata.normalize("NFKC", text[:200]).lstrip("'"))
    if expected and _SERIAL.fullmatch(text):
        moment = _SPREADSHEET_EPOCH + timedelta(seconds=round(float(text) * 86400))
        return f"{moment:%H:%M:%S}" if text[0] == "0" else f"{moment:%Y-%m-%d %H:%M:%S}"
    if expected and re.fullmatch(r"1\d{9}(?:\d{3}|\.\d+)?", text):
        return datetime.fromtimestamp(int(text[:10]), UTC).isoformat()
    return _COMPACT.sub(lambda found: "{}-{}-{} {}:{}:{}".format(*found.groups("00")), text)


@lru_cache(maxsize=4096)
def date_in(text: str, *, expected: bool = False) -> Written | None:
    text = _spelled_out(text, expected)
    found = (pattern.search(text) for pattern in [*_ANYWHERE, *(_WHERE_EXPECTED if expected else ())])
    if not (parts := next((match.groupdict() for match in found if match), None)):
        return None
    year = round_number(parts["y"]) if parts.get("y") else None
    short = year is not None and year < 100
    if year is not None and year < 1000:
        year += 2000 if year < 90 else _REPUBLIC
    if "a" in parts:
        return Written(year, int(parts["a"]), int(parts["b"]), False, short, bool(re.fullmatch(r"\d+\.[123]", text)))
    return Written(year, _month_in(parts), round_number(parts["d"]) or 0, short=short and "name" not in parts)


def _month_in(parts: dict[str, str]) -> int:
    return _MONTHS.index(parts["name"].lower()) + 1 if "name" in parts else round_number(parts.get("m", "0")) or 0


def is_short_date(cell: str) -> bool:
    """3/8 or 3.8 周五, with nothing around it to say that it is a date."""
    written = date_in(cell, expected=True) if _SHORT.fullmatch(unicodedata.normalize("NFKC", cell[:40])) else None
    return written is not None and 0 < min(written.month, written.day) <= 12 and max(written.month, written.day) <= 31


def date_of_play(cells: Sequence[str]) -> Written | None:
    """The day of play that a title gives: not the day it was exported or printed, nor the first of a period."""
    title = _NOT_OF_PLAY.split(unicodedata.normalize("NFKC", " ".join(cells)[:200]), maxsplit=1)
    if len(title) > 1 and not re.search(r"\d", title[1]) and not re.search(r"\s$", title[0]):
        return None
    if len({match[0] for pattern in _ANYWHERE for match in pattern.finditer(title[0])}) > 1:
        return None
    if labelled := re.search(rf"(?:{DATE_LABEL}|date)[:\s]+(\S+)", title[0], re.I):
        return date_in(title[0]) or date_in(labelled[1], expected=True)
    return date_in(title[0]) or (date_in(cells[0], expected=True) if cells and is_short_date(cells[0]) else None)


def is_date_line(cells: Sequence[str]) -> bool:
    """Whether a line's filled cells are a date, a month or a year, with no number beside it."""
    numbers = [cell for cell in cells if is_number(cell)]
    dated = bool(date_of_play(cells)) or (len(cells) == 1 and hints_at_a_date(cells[0]))
    return dated and all((date_in(cell, expected=True) and len(cell) > 2) or _YEAR.fullmatch(cell) for cell in numbers)


def hints_at_a_date(text: str) -> bool:
    """Such as a month, or a day of the lunar calendar."""
    hint = _YEAR.search(text) or _MONTH_OR_DAY.search(text) or date_in(text)
    return bool(hint) and not _NOT_OF_PLAY.search(text)


@lru_cache(maxsize=4096)
def time_in(text: str, *, expected: bool = False) -> time | None:
    """The time of day in a text, with any offset. 8点 could be a score, so it counts only if a time is `expected`."""
    text = _spelled_out(text, expected)
    night, afternoon, morning = (each.search(text) for each in (_NIGHT, _AFTERNOON, _MORNING))
    sure = expected or night or afternoon or morning or date_in(text)
    if not (found := next((each for each in _CLOCK.finditer(text) if sure or each["mark"] is not None), None)):
        return None
    hour, minute = round_number(found["h"]) or 0, 30 if found["m"] == "半" else round_number(found["m"] or "") or 0
    if hour == 12 and (night or morning):
        hour = 0
    elif not morning and (5 <= hour < 12 if night else afternoon and hour < (11 if "中午" in text else 12)):
        hour += 12
    offset = timedelta(hours=int(found["hours"] or 0), minutes=int(found["minutes"] or 0))
    zone = timezone(-offset if "-" in (found["sign"] or "") else offset) if found["utc"] or found["sign"] else None
    return time(hour, minute, int(found["s"] or 0), tzinfo=zone) if hour < 24 and minute < 60 else None


def is_late_night(text: str, clock: time) -> bool:
    """The night of the 15th at 1:30 is on the calendar's 16th."""
    return clock.hour < 5 and bool(_NIGHT.search(text)) and not _MORNING.search(text)


class Calendar:
    """Turns one file's written dates into days: each is read in the light of the others."""

    def __init__(self, choices: Choices, today: date, notices: Notices, zone: tzinfo, day_turns_at: int) -> None:
        self.choices, self.today, self.notices = choices, today, notices
        self.zone, self.day_turns_at = zone, day_turns_at
        self.order, self.year = "" if choices.date_order == "ymd" else choices.date_order, choices.year
        self.year_first = choices.date_order == "ymd" if choices.date_order else None
        self.chinese, self.month, self._full, self._two_years = False, 0, False, False
        """`month` is for a day alone, and `_full` if a date gave it. `_two_years`: a title such as 2024-2025."""
        self._first: date | None = None
        self._last: date | None = None
        self._trend = 0
        """Above 0 where the dates mostly go forward, and below it where the newest come first."""
        self._earlier: dict[Written, Written] = {}

    def learn(self, dates: Iterable[Written | None], titles: Iterable[str] = ()) -> None:
        """Looks ahead at the dates that are about to be read, and takes a year and a month from their titles."""
        for written in (ahead := list(filter(None, dates))):
            if self.year_first is None and written.short and not written.year_first:
                self.year_first = written.in_order
            if not (self.order or written.in_order or written.year_first) and max(written.month, written.day) > 12:
                self.order = "dmy" if written.month > 12 else "mdy"
        if len(ahead) > 2:
            keys = [(each.day, each.month) if self.order == "dmy" else (each.month, each.day) for each in ahead]
            self._trend = sum((one < other) - (one > other) for one, other in pairwise(keys))
            self._earlier = {later: each for each, later in pairwise(ahead[:: -1 if self._trend < 0 else 1])}
        if ahead and not (self._last or self.year or ahead[0].year):
            with suppress(BadSheet):
                self._last = next((self.day(each, NOWHERE) for each in ahead if each.year), None)
        for title in (unicodedata.normalize("NFKC", each[:200]) for each in titles if not _NOT_OF_PLAY.search(each)):
            if (found := _YEAR.search(title)) and not self.choices.year:
                self.year, self._first, self._last = int(f"20{found[0]}"[-4:]), None, None
                self._two_years = str(self.year + 1) in title
            if months := {_month_in(found.groupdict()) for each in _WHOLE_MONTH for found in each.finditer(title)}:
                self.month, self._full = months.pop() if len(months) == 1 else 0, False

    def day(self, written: Written, place: Place) -> date:
        if written.year_first and self.year_first is None:
            raise Question("ambiguous_date", place, _("This date may have the year first or last."), "date_order")
        written = (self.year_first and written.year_first) or written
        month, day = self._month_and_day(written, place)
        real = 0 < month <= 12 and 0 < day <= monthrange(2000, month)[1]
        year = written.year or (self._year_of(month, day, place) if real else 0)
        if year not in YEARS or not real or day > monthrange(year, month)[1]:
            raise BadSheet("bad_date", place, _("This date doesn't exist, or lies outside the years 1970 to 2199."))
        if (found := date(year, month, day)) > self.today + timedelta(1):
            self.notices.add("future_date", place, _("The date %(day)s is in the future.") % {"day": found})
        self._first, self._last = self._first or found, found
        self.month, self._full = month, self._full or bool(written.month)
        return found

    def moment(self, day: date, clock: time | None) -> date | datetime:
        """The small hours of a club's day fall on the calendar's next."""
        return day if clock is None else datetime.combine(day + timedelta(clock.hour < self.day_turns_at), clock)

    def _month_and_day(self, written: Written, place: Place) -> tuple[int, int]:
        first, second, last = written.month, written.day, self._last
        # After 3月29日, 5日 may be in either month.
        if not first and (not self.month or (self._full and last and second < last.day)):
            raise BadSheet("bad_date", place, _("This day has no month. Write it here, or in a title above."))
        earlier = self._earlier.get(written) or (last if self._trend >= 0 else None)
        if written.cut and self.order != "dmy" and earlier and first == earlier.month and second < earlier.day:
            if earlier.day <= second * 10 and not self.choices.short_days:
                text = _("A spreadsheet turns a date such as 3.10 into 3.1, and this may be one.")
                raise Question("date_cut_short", place, text, "short_days")
            return first, second * (10 if self.choices.short_days == "tens" and earlier.day <= second * 10 else 1)
        if written.in_order or first == second:
            return first or self.month, second
        if not self.order and max(first, second) > 12:
            return min(first, second), max(first, second)
        # Nobody who writes Chinese puts the day before the month.
        if not self.order and (written.year or not (self.year_first or self.chinese)):
            text = _("This date may have the day or the month first.")
            raise Question("ambiguous_date", place, text, "date_order", ["dmy", "mdy"])
        return (second, first) if self.order == "dmy" else (first, second)

    def _year_of(self, month: int, day: int, place: Place) -> int:
        """The year of the date before, unless New Year lies between the two."""
        if not (last := self._last):
            if year := self.year or (self.choices.day and self.choices.day.year):
                return year + (self._two_years and (self._trend < 0 or month < 3))
            years = [str(self.today.year - back) for back in range(4)]
            raise Question("no_year", place, _("This date has no year, and no title gives one."), "year", years)
        apart = (date(2000, month, day) - last.replace(year=2000)).days
        step = (apart < -183) - (apart > 183)
        near, onward = 366 - abs(apart) <= NEW_YEAR_DAYS, step * self._trend
        if not step or self.choices.new_year == "same":
            return last.year
        # A title's year holds for a row added late, but a sheet that starts in November or December runs on.
        titled = last.year == self.year and not (self.choices.year or self._two_years)
        if near and onward >= 0 and (not titled or (step > 0 and (self._first or last).month > 10)):
            return last.year + step
        if (titled and (onward < 0 or not near)) or (not near and onward <= 0 and last.year == self.year):
            return last.year
        if self.choices.new_year:
            return last.year + step
        text = _("This date may lie in the same year as the one before it, or across New Year.")
        raise Question("ambiguous_year", place, text, "new_year")
