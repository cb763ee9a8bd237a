"""Which games have a rules page on the pad."""

from collections.abc import Mapping, Sequence

from django_stubs_ext import StrOrPromise

from games import GAMES
from games.contract import Json
from ledger.game_parts import part_of


class RulesPage:
    """The base class for a game's rules page, whose template is pad/rules_<key>.html. See `ledger.per_game`."""

    title: StrOrPromise = ""
    """Empty for a game with no page."""
    hands: Mapping[str, Sequence[str]] = {}
    """In groups, by the name that the template uses."""
    house_rules: Mapping[str, Json] = {}
    """For the groups that show one."""


def rules_pages() -> dict[str, RulesPage]:
    """The rules page of each game that has one, by the game's key."""
    return {key: page for key in GAMES if (page := part_of(key, RulesPage)).title}
