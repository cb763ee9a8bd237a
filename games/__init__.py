"""The rules of the games: standard library only, immutable values, no clock or I/O. Chance is passed in."""

from collections.abc import Mapping
from types import MappingProxyType

from games.contract import Game
from games.niugui.game import Niugui
from games.niuniu.game import Niuniu

_ALL: tuple[Game, ...] = (Niugui(), Niuniu())
GAMES: Mapping[str, Game] = MappingProxyType({game.key: game for game in _ALL})
