"""Finds what a game adds to the service, which is listed as `PARTS` in `ledger/per_game/<key>/__init__.py`."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import TypeVar

Part = TypeVar("Part")


def part_of(game: str, kind: type[Part]) -> Part:
    """The game's own subclass of `kind`, or else `kind` itself, whose defaults work for any game.

    A game's parts import from every app, so call it when the part is needed, not while a module is being imported.
    """
    return next((each for each in _parts(game) if isinstance(each, kind)), None) or kind()


@cache
def _parts(game: str) -> tuple[object, ...]:
    name = f"ledger.per_game.{game}"
    return tuple(import_module(name).PARTS) if find_spec(name) else ()
