"""Readers of a file's values. Each checks one value, and gives it with this server's ids in place of the file's."""

from array import array
from bisect import bisect_left
from collections.abc import Callable, Collection, Mapping
from datetime import date, datetime, time
from typing import Any

from django.utils.translation import gettext as _

from games.contract import MAX_SCORE
from ledger.clubs.callers import SYSTEM
from ledger.clubs.history import PAST
from ledger.clubs.names import clean_text
from ledger.play.moments import YEARS
from ledger.refusals import Invalid

LARGEST_ID = 2**63 - 1
PERSON = "person"
NAMELESS = {SYSTEM: SYSTEM, "link": "link:0", "seat": "seat:0"}
"""The actors that have no name, and what history stores for each. No link or seat here has the id 0."""


class Unfit(Exception):
    """A value that can't be taken in. `at` leads to it from its row."""

    def __init__(self, fault: str, *at: str | int) -> None:
        super().__init__(fault)
        self.at = at


class IdMap:
    """One table's ids in the file and on this server, at 16 bytes a row."""

    def __init__(self) -> None:
        self._theirs, self._ours = array("q"), array("q")

    def add(self, theirs: object, ours: int) -> None:
        if type(theirs) is not int or not (self._theirs[-1] if self._theirs else 0) < theirs <= LARGEST_ID:
            raise Unfit(_("Each row needs an id, greater than the one before."), "id")
        self._theirs.append(theirs)
        self._ours.append(ours)

    def ours(self, theirs: int) -> int | None:
        return _beside(theirs, self._theirs, self._ours)

    def theirs(self, ours: int) -> int | None:
        return _beside(ours, self._ours, self._theirs)


def _beside(key: int, keys: "array[int]", values: "array[int]") -> int | None:
    index = bisect_left(keys, key)
    return values[index] if index < len(keys) and keys[index] == key else None


Ids = Mapping[str, IdMap]
"""By table."""
Reader = Callable[[Any, Ids], Any]


def as_given(value: Any, ids: Ids) -> Any:
    """For a value that its row's own check reads, such as house rules."""
    return value


def flag(value: Any, ids: Ids) -> bool:
    if not isinstance(value, bool):
        raise Unfit(_("Expected true or false."))
    return value


def whole(least: int, most: int) -> Reader:
    def read(value: Any, ids: Ids) -> int:
        if type(value) is not int or not least <= value <= most:
            raise Unfit(_("Expected a whole number from %(least)s to %(most)s.") % {"least": least, "most": most})
        return value

    return read


score = whole(-MAX_SCORE, MAX_SCORE)
# A sum of many scores, with room left in 64 bits to add more.
total = whole(-(2**62), 2**62)


def text(length: int, *, required: bool = False) -> Reader:
    def read(value: Any, ids: Ids) -> str:
        if not isinstance(value, str):
            raise Unfit(_("Expected a string."))
        try:
            return clean_text(value, "", length=length, required=required) if value or required else ""
        except Invalid:
            detail = _("Expected text of %(least)s to %(most)s characters, with no control characters.")
            raise Unfit(detail % {"least": int(required), "most": length}) from None

    return read


def one_of(choices: Collection[str]) -> Reader:
    def read(value: Any, ids: Ids) -> str:
        if not isinstance(value, str) or value not in choices:
            raise Unfit(_("Expected one of: %(choices)s.") % {"choices": ", ".join(choices)})
        return value

    return read


def _in_iso_form(parse: Callable[[str], Any], fits: Callable[[Any], object], example: str) -> Reader:
    def read(value: Any, ids: Ids) -> Any:
        try:
            if fits(parsed := parse(value)):
                return parsed
        except (TypeError, ValueError):
            pass
        raise Unfit(_("Expected a date or time such as %(example)s.") % {"example": example})

    return read


# A club's first or last day may begin in another year of UTC.
_YEARS = range(YEARS.start - 1, YEARS.stop + 1)
day = _in_iso_form(date.fromisoformat, lambda it: it.year in _YEARS, "2026-03-20")
moment = _in_iso_form(datetime.fromisoformat, lambda it: it.tzinfo and it.year in _YEARS, "2026-03-20T13:30:00+00:00")
time_of_day = _in_iso_form(time.fromisoformat, lambda it: not it.tzinfo, "19:30:00")


def moment_as_text(value: Any, ids: Ids) -> str:
    return str(moment(value, ids).isoformat())


def id_in(table: str) -> Reader:
    """Reads the id of a row that the file has given, which is the only kind of row that it can name."""

    def read(value: Any, ids: Ids) -> int:
        if type(value) is not int or (ours := ids[table].ours(value)) is None:
            raise Unfit(_("It names no row of %(file)s.") % {"file": f"{table}.jsonl"})
        return ours

    return read


player = id_in("players")


def actor(value: Any, ids: Ids) -> str:
    """Reads who did something. It never gives an account or a token of this server's."""
    kind, _colon, number = value.partition(":") if isinstance(value, str) else ("", "", "")
    if kind == PERSON and number.isdecimal() and len(number) < 20:
        return f"{PAST}:{id_in('people')(int(number), ids)}"
    return NAMELESS[one_of([*NAMELESS])(value, ids)]


def or_else(empty: str | None, reader: Reader) -> Reader:
    """Reads a value that may be null, or "" if that is its `empty`."""
    return lambda value, ids: value if value == empty else reader(value, ids)


def list_of(reader: Reader, most: int, *, distinct: bool = False) -> Reader:
    def read(value: Any, ids: Ids) -> list[Any]:
        if not isinstance(value, list) or len(value) > most:
            raise Unfit(_("Expected a list of at most %(most)s.") % {"most": most})
        found = [read_at(index, reader, each, ids) for index, each in enumerate(value)]
        if distinct and len(set(found)) < len(found):
            raise Unfit(_("It lists something twice."))
        return found

    return read


def tuple_of(*readers: Reader) -> Reader:
    def read(value: Any, ids: Ids) -> list[Any]:
        if not isinstance(value, list) or len(value) != len(readers):
            raise Unfit(_("Expected a list of %(count)s.") % {"count": len(readers)})
        return [read_at(index, reader, value[index], ids) for index, reader in enumerate(readers)]

    return read


def object_of(required: Mapping[str, Reader], optional: Mapping[str, Reader] | None = None) -> Reader:
    readers = {**required, **(optional or {})}

    def read(value: Any, ids: Ids) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise Unfit(_("Expected a JSON object."))
        if unknown := value.keys() - readers.keys():
            raise Unfit(_("There is no such field."), ascii(min(unknown)[:40])[1:-1])
        if missing := required.keys() - value.keys():
            raise Unfit(_("It is missing."), min(missing))
        return {name: read_at(name, readers[name], each, ids) for name, each in value.items()}

    return read


def read_at(step: str | int, reader: Reader, value: Any, ids: Ids) -> Any:
    """Reads a value that lies at `step` inside another."""
    try:
        return reader(value, ids)
    except Unfit as unfit:
        unfit.at = (step, *unfit.at)
        raise
