"""Why a game refuses its input."""

from typing import Self

from games.text import Message

Path = tuple[str | int, ...]


class GameError(Exception):
    """A game's refusal of its input.

    `path` leads to the value at fault, from the top of the document that was handed in.
    """

    def __init__(self, message: Message, path: Path = ()) -> None:
        super().__init__(message.text("en"))
        self.message = message
        self.path = path

    def after(self, opening: Message) -> Self:
        """The same refusal, saying first which seat, hand or move it is about."""
        return type(self)(self.message.after(opening), self.path)


class Malformed(GameError):
    """The wrong shape: a wrong JSON type, a missing field or an unknown one."""


class Illegal(GameError):
    """Well formed, but against the rules."""
