from django.utils.translation import gettext as _

from games import GAMES
from games.contract import Game
from ledger.refusals import Invalid, reader_language


def game_named(key: str) -> Game:
    """The game with this key. Refuses any other with `unknown_game`."""
    if key not in GAMES:
        raise Invalid("unknown_game", _("The games are: %(games)s.") % {"games": ", ".join(GAMES)}, at=())
    return GAMES[key]


def game_choices() -> list[tuple[str, str]]:
    """Each game's key and name, for a field's `choices`.

    A function, so that neither a new game nor the reader's language reaches a migration.
    """
    return [(key, game.name.say(reader_language())) for key, game in GAMES.items()]
