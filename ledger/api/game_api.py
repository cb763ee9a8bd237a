"""What a game can add to the API and its document."""

from collections.abc import Mapping
from typing import Any

from ledger.api.shapes import Shape

Examples = dict[str, tuple[str, Any]]
"""A summary and a value by name. A name starts with the game that it suits."""

EXAMPLE_PLAYERS = [{"name": name} for name in ("王", "张三", "阿强", "Mei")]


class GameApi:
    """The base class for a game's statistics shape and API examples. See `ledger.per_game`."""

    figures_shape: type[Shape] | None = None
    """Of its own statistics, which a player's have under the game's key."""
    examples: Mapping[str, Examples] = {}
    """Request bodies, by operation. Those of `record_round` serve for settling and correcting too."""
