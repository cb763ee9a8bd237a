"""What a sheet shows of its game."""

import re
from collections.abc import Iterable, Sequence

from games import GAMES
from games.text import LANGUAGES

# Besides its name. A session's export notes each round's banker.
_ALSO_CALLED = {"niugui": ["牛鬼"], "niuniu": ["牛牛", "[斗鬥]牛", r"^(?:[庄莊]家：|banker: ).+"]}


def games_named(texts: Iterable[str], *, whole: bool) -> set[str]:
    """The games that a text mentions or, if `whole`, is the name of."""
    found, text = set(), "\n".join(texts)
    for key, game in GAMES.items():
        names = "|".join([*(re.escape(game.name.say(each)) for each in LANGUAGES), *_ALSO_CALLED.get(key, ())])
        if re.search(f"^(?:{names})$" if whole else names, text, re.I | re.M):
            found.add(key)
    return found


def has_sides(game: str, scores: Sequence[int | None]) -> bool:
    """Two against two, or one against three, as every round of Niugui ends. It tells nothing in any other game."""
    played = [score for score in scores if score is not None]
    return game in ("", "niugui") and len(played) == 4 and len(set(played)) <= 2 and sum(played) == 0
