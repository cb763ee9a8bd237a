"""Warns where a sheet names another game than the one that was chosen."""

import re
from collections.abc import Iterable

from django.utils.translation import gettext as _

from games import GAMES
from games.text import LANGUAGES
from ledger.imports.sheets.evenings import Reading
from ledger.imports.sheets.places import Notices
from ledger.refusals import reader_language

# Besides its name. A session's export notes each round's banker.
_ALSO_CALLED = {"niugui": ["牛鬼"], "niuniu": ["牛牛", "[斗鬥]牛", r"^(?:[庄莊]家：|banker: ).+"]}


def warn_of_other_games(game: str, reading: Reading, notices: Notices) -> None:
    """A column that names games counts most, then the title nearest the scores, the tab's name and the file's."""
    names = set(reading.names)
    for columns in reading.tables:
        table, notes = columns.table, columns.of("round", "session", "ignore")
        found = [(_games_named(each.counts.keys() - names, whole=True), each.index) for each in notes]
        named, at = next((each for each in found if each[0]), (set[str](), None))
        if at is not None and len(named) > 1:
            text = _("This names both games, but all the rounds go into one. Give each game a file of its own.")
            notices.add("two_games", table.column(at), text)
        titles = [*(" ".join(line.filled) for line in reversed(table.titles)), table.tab.name, reading.file_name]
        named = named or next(filter(None, (_games_named([title], whole=False) for title in titles)), set())
        if named and game not in named:
            text = _("The sheet seems to be of %(game)s, which isn't the game that was chosen.")
            notices.add("other_game", table.tab.place(), text % {"game": GAMES[min(named)].name.say(reader_language())})


def _games_named(texts: Iterable[str], *, whole: bool) -> set[str]:
    """The games that a text mentions or, if `whole`, is the name of."""
    found, text = set(), "\n".join(texts)
    for key, game in GAMES.items():
        names = "|".join([*(re.escape(game.name.say(each)) for each in LANGUAGES), *_ALSO_CALLED.get(key, ())])
        if re.search(f"^(?:{names})$" if whole else names, text, re.I | re.M):
            found.add(key)
    return found
