"""Why a game refuses its input."""

from games.text import Message

Path = tuple[str | int, ...]


class GameError(Exception):
    """`path` leads to the value at fault, from the top of the document that was handed in."""

    def __init__(self, message: Message, path: Path = ()) -> None:
        super().__init__(message.text("en"))
        self.message = message
        self.path = path


class Malformed(GameError):
    """The wrong shape: a wrong JSON type, a missing field or an unknown one."""


class Illegal(GameError):
    """Well formed, but against the rules."""
