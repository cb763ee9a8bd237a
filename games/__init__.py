"""The rules of the games: standard library only, immutable values, no clock or I/O. Chance is passed in.

Start at `contract.py`, which says what a game gives the service; `GAMES` holds each game by its key. `niugui/` and
`niuniu/` are the games, `referee.py` is the contract for refereed rounds, and the other modules are parts they share.
"""

from collections.abc import Mapping
from types import MappingProxyType

from games.contract import Game
from games.niugui.game import Niugui
from games.niuniu.game import Niuniu

_ALL: tuple[Game, ...] = (Niugui(), Niuniu())
GAMES: Mapping[str, Game] = MappingProxyType({game.key: game for game in _ALL})
