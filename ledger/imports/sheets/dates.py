"""Dates and times in cells, titles and the names of tabs."""

import re
import unicodedata
from calendar import monthrange
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache

from django.utils.translation import gettext as _

from ledger.imports.sheets.choices import Choices
from ledger.imports.sheets.numbers import round_number
from ledger.imports.sheets.places import BadSheet, Notices, Place, Question
from ledger.imports.sheets.words import DATE_LABEL
from ledger.play.moments import YEARS

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = rf"(?P<name>{'|'.join(_MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b\.?"
_SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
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
    r"^(?P<y>\d\d)[-/.](?P<m>\d\d?)[-/.](?P<d>\d)",
    r"^(?P<a>\d\d?)[-/.](?P<b>\d\d?)[-/.](?P<y>\d\d)",
    r"^(?P<a>\d\d?)[-/.](?P<b>\d\d?)",
    r"^(?P<y>[0-3]\d)?(?P<m>0[1-9]|1[0-2])(?P<d>[0-3]\d)$",
)
_WEEKDAY = r"[(]?(?:[周週]|星期|[礼禮]拜)[一二三四五六日天][)]?"
_SHORT = re.compile(rf"(?:{_WEEKDAY})?\s*\d\d?(?:[./]\d\d?|[-./]\d\d?[-./]\d\d?)\s*(?:{_WEEKDAY}|[日号號晚].?|\s\D*)?")
_YEAR = re.compile(r"(?<!\d)(?:(?:19[7-9]|20\d)\d(?!\d)|[0-3]\d(?=年))")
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
    """A date's parts. Unless `in_order`, the month and the day may be the other way round."""

    year: int | None
    month: int
    day: int
    in_order: bool = True
    short: bool = False
    """The year has two digits, so it may be mistaken for a day."""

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
        return Written(year, int(parts["a"]), int(parts["b"]), in_order=False, short=short)
    month = _MONTHS.index(parts["name"].lower()) + 1 if "name" in parts else round_number(parts["m"])
    return Written(year, month or 0, round_number(parts["d"]) or 0, short=short and "name" not in parts)


def is_short_date(cell: str) -> bool:
    """3/8 or 3.8 周五, with nothing around it to say that it is a date."""
    written = date_in(cell, expected=True) if _SHORT.fullmatch(unicodedata.normalize("NFKC", cell[:40])) else None
    return written is not None and 0 < min(written.month, written.day) <= 12 and max(written.month, written.day) <= 31


def date_of_play(cells: Sequence[str]) -> Written | None:
    """In a title. Not the day on which the sheet was exported or printed, nor the first of a period."""
    title = _NOT_OF_PLAY.split(unicodedata.normalize("NFKC", " ".join(cells)[:200]), maxsplit=1)
    if len(title) > 1 and not re.search(r"\d", title[1]) and not re.search(r"\s$", title[0]):
        return None
    if len({match[0] for pattern in _ANYWHERE for match in pattern.finditer(title[0])}) > 1:
        return None
    if labelled := re.search(rf"(?:{DATE_LABEL}|date)[:\s]+(\S+)", title[0], re.I):
        return date_in(title[0]) or date_in(labelled[1], expected=True)
    return date_in(title[0]) or (date_in(cells[0], expected=True) if cells and is_short_date(cells[0]) else None)


def hints_at_a_date(text: str) -> bool:
    """Such as a month, or a day of the lunar calendar."""
    hint = _YEAR.search(text) or re.search(r"[\d正一二三四五六七八九十腊臘]月|\d[号號日]", text) or date_in(text)
    return bool(hint) and not _NOT_OF_PLAY.search(text)


@lru_cache(maxsize=4096)
def time_in(text: str, *, expected: bool = False) -> time | None:
    """With its offset, if it has one. 8点 could be a score, so it counts only where a time is `expected`."""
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
        self._last: date | None = None

    def learn(self, dates: Iterable[Written | None], titles: Iterable[str] = ()) -> None:
        for written in filter(None, dates):
            if self.year_first is None and written.short and not written.year_first:
                self.year_first = written.in_order
            if not (self.order or written.in_order or written.year_first) and max(written.month, written.day) > 12:
                self.order = "dmy" if written.month > 12 else "mdy"
        years = [found[0] for title in titles if (found := _YEAR.search(title)) and not _NOT_OF_PLAY.search(title)]
        if years and not self.choices.year and (year := int(f"20{years[-1]}"[-4:])) != self.year:
            self.year, self._last = year, None

    def day(self, written: Written, place: Place) -> date:
        if written.year_first and self.year_first is None:
            raise Question("ambiguous_date", place, _("This date may have the year first or last."), "date_order")
        written = (self.year_first and written.year_first) or written
        month, day = self._month_and_day(written, place)
        year = written.year or self._year_of(month, day, place)
        if year not in YEARS or not 0 < month <= 12 or not 0 < day <= monthrange(year, month)[1]:
            raise BadSheet("bad_date", place, _("This date doesn't exist, or lies outside the years 1970 to 2199."))
        if (found := date(year, month, day)) > self.today + timedelta(1):
            self.notices.add("future_date", place, _("The date %(day)s is in the future.") % {"day": found})
        last, self._last = self._last, found
        if last and not written.in_order and not written.year and month == last.month and day < last.day < day * 10:
            text = _("This was read as %(day)s. A spreadsheet turns a date such as 3.10 into 3.1.")
            self.notices.add("date_cut_short", place, text % {"day": found})
        return found

    def moment(self, day: date, clock: time | None) -> date | datetime:
        """The small hours of a club's day fall on the calendar's next."""
        return day if clock is None else datetime.combine(day + timedelta(clock.hour < self.day_turns_at), clock)

    def _month_and_day(self, written: Written, place: Place) -> tuple[int, int]:
        first, second = written.month, written.day
        if written.in_order or first == second:
            return first, second
        if not self.order and max(first, second) > 12:
            return min(first, second), max(first, second)
        if not self.order and written.year:
            text = _("This date may have the day or the month first.")
            raise Question("ambiguous_date", place, text, "date_order", but="ymd")
        if not self.order and not self.year_first:
            self.notices.add("month_first", Place(), _("Dates such as 3/5 were read with the month first."))
        return (second, first) if self.order == "dmy" else (first, second)

    def _year_of(self, month: int, day: int, place: Place) -> int:
        if last := self._last:
            # December and January, one after the other, are in different years.
            year = last.year + (last.month - month > 6) - (month - last.month > 9)
            months = (year - last.year) * 12 + month - last.month
            if abs(months) <= 3 and year >= min(self.year or 0, last.year):
                return year
            year = max(year, min(self.year or 0, last.year))
        elif self.year:
            return self.year
        else:
            before = (month, day) > (self.today.month, self.today.day)
            year = self.choices.day.year if self.choices.day else self.today.year - before
        text = _("The date has no year, so %(year)s was taken. Give the year if that is wrong.")
        self.notices.add("year_assumed", place, text % {"year": year})
        return year
