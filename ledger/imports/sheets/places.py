"""Where in a sheet something is, and how the reader objects, asks and warns."""

from dataclasses import dataclass, field, replace
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from xlsxwriter.utility import xl_col_to_name

from games.text import clip
from ledger.imports.sheets.choices import COLUMN_ROLES, QUESTIONS, ROW_ROLES
from ledger.refusals import Invalid
from ledger.refusals.codes import InvalidCode


@dataclass(frozen=True, slots=True)
class Place:
    """Rows, columns and tabs count from 1, as a spreadsheet shows them."""

    tab: int | None = None
    tab_name: str = ""
    row: int | None = None
    column: int | None = None
    round: int | None = None
    heading: str = ""

    @property
    def letter(self) -> str:
        return str(xl_col_to_name(self.column - 1)) if self.column else ""

    def before(self, text: str) -> str:
        tab = _("tab “%(name)s”") % {"name": clip(self.tab_name)} if self.tab_name else ""
        parts = [
            tab or (_("tab %(number)s") % {"number": self.tab} if self.tab else ""),
            _("row %(number)s") % {"number": self.row} if self.row else "",
            _("column %(letter)s") % {"letter": self.letter} if self.column else "",
        ]
        comma = pgettext("between the parts of a place", ", ")
        if not (place := comma.join(filter(None, parts))):
            return text
        number = _("round %(number)s") % {"number": self.round} if self.round else ""
        if about := comma.join(filter(None, [number, clip(self.heading)])):
            place = _("%(place)s (%(about)s)") % {"place": place, "about": about}
        return _("%(place)s: %(text)s") % {"place": place[0].upper() + place[1:], "text": text}


NOWHERE = Place()


class BadSheet(Invalid):
    tables: Any = ()
    """The `Columns` of the tables that had been found, for a preview to show."""

    def __init__(self, code: InvalidCode, place: Place, text: str, **extra: Any) -> None:
        found = {"tab": place.tab, "row": place.row, "column": place.letter, "round": place.round}
        super().__init__(code, place.before(text), at=["file"], **{key: at for key, at in found.items() if at}, **extra)


class Question(BadSheet):
    """The sheet can be read in two ways, and `option` says which. `among` narrows or supplies its answers."""

    def __init__(self, code: InvalidCode, place: Place, text: str, option: str, among: Any = (), **extra: Any) -> None:
        self.option, self.text = option, place.before(text)
        answers = list(among or {"columns": COLUMN_ROLES, "rows": ROW_ROLES}.get(option) or QUESTIONS[option][1])
        hint = _("The option “%(option)s” settles it: %(answers)s.")
        hint %= {"option": option, "answers": (f"{extra['key']}=" if option == "rows" else "") + " / ".join(answers)}
        super().__init__(code, place, f"{text} {hint}", option=option, choices=answers, **extra)


@dataclass(frozen=True, slots=True)
class Notice:
    """A warning. Its text quotes no cell, so that an answer which is stored holds no name."""

    code: str
    place: Place
    text: str
    more: int = 0

    def say(self, *, names: bool = True) -> str:
        said = (self.place if names else replace(self.place, tab_name="", heading="")).before(self.text)
        return said + " " + _("(Likewise in %(count)s more places.)") % {"count": self.more} if self.more else said


@dataclass
class Notices:
    """Keeps the first few of each kind, and counts the rest."""

    by_code: dict[str, list[Notice]] = field(default_factory=dict)
    EACH = 3

    def add(self, code: str, place: Place, text: str) -> None:
        alike = self.by_code.setdefault(code, [])
        if len(alike) == self.EACH:
            alike[-1] = replace(alike[-1], more=alike[-1].more + 1)
        elif (notice := Notice(code, place, text)) not in alike:
            alike.append(notice)

    def all(self) -> list[Notice]:
        return [notice for alike in self.by_code.values() for notice in alike]
