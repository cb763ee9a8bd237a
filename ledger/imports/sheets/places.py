"""Where in a sheet something is, and how the reader objects, asks and warns."""

from dataclasses import dataclass, field, replace
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.text import clip
from ledger.imports.sheets.choices import QUESTIONS
from ledger.refusals import Invalid


def column_letters(number: int) -> str:
    """1 is A, and 27 is AA."""
    return column_letters((number - 1) // 26) + chr(ord("A") + (number - 1) % 26) if number else ""


@dataclass(frozen=True, slots=True)
class Place:
    """Rows, columns and tabs count from 1, as a spreadsheet shows them."""

    tab: int | None = None
    tab_name: str = ""
    row: int | None = None
    column: int | None = None
    round: int | None = None
    heading: str = ""

    def without_names(self) -> "Place":
        return replace(self, tab_name="", heading="")

    def before(self, text: str) -> str:
        parts, comma = [], pgettext("between the parts of a place", ", ")
        if self.tab_name:
            parts.append(_("tab “%(name)s”") % {"name": clip(self.tab_name)})
        elif self.tab:
            parts.append(_("tab %(number)s") % {"number": self.tab})
        if self.row:
            parts.append(_("row %(number)s") % {"number": self.row})
        if self.column:
            parts.append(_("column %(letter)s") % {"letter": column_letters(self.column)})
        if not parts:
            return text
        place = comma.join(parts)
        about = [_("round %(number)s") % {"number": self.round}] if self.round else []
        if about := about + ([clip(self.heading)] if self.heading else []):
            place = _("%(place)s (%(about)s)") % {"place": place, "about": comma.join(about)}
        return _("%(place)s: %(text)s") % {"place": place[0].upper() + place[1:], "text": text}

    def members(self) -> dict[str, Any]:
        """For a problem document."""
        found = {"tab": self.tab, "row": self.row, "column": column_letters(self.column or 0), "round": self.round}
        return {name: value for name, value in found.items() if value}


NOWHERE = Place()


class BadSheet(Invalid):
    def __init__(self, code: str, place: Place, text: str, **extra: Any) -> None:
        super().__init__(code, place.before(text), at=["file"], **place.members(), **extra)


class Question(BadSheet):
    """The sheet can be read in two ways, and `option`, one of `QUESTIONS`, says which."""

    def __init__(self, code: str, place: Place, text: str, option: str, but: str = "", **extra: Any) -> None:
        self.option, self.text = option, place.before(text)
        answers = [answer for answer in QUESTIONS[option][1] if answer != but]
        hint = _("The option “%(option)s” settles it: %(answers)s.")
        hint %= {"option": option, "answers": " / ".join(answers)}
        super().__init__(code, place, f"{text} {hint}", option=option, choices=answers, **extra)


@dataclass(frozen=True, slots=True)
class Notice:
    """A warning. Its text quotes no cell, so that an answer which is stored holds no name."""

    code: str
    place: Place
    text: str
    more: int = 0

    def say(self, *, names: bool = True) -> str:
        said = (self.place if names else self.place.without_names()).before(self.text)
        return f"{said} {_('(Likewise in %(count)s more places.)') % {'count': self.more}}" if self.more else said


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
