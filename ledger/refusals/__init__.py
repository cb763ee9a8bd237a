"""The exceptions by which a service function refuses. The API turns one into a problem, and a page into a message."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar

from django.utils.translation import get_language

from games import errors
from games.errors import Path
from games.text import LANGUAGES, Language, with_seat_numbers
from ledger.refusals import codes

Code = TypeVar("Code", bound=str)


class Refusal(Exception):
    """A refused request.

    `code` is stable, `detail` is in the reader's language, and `at` leads to the field at fault.
    """

    status: ClassVar[int]

    def __init__(self, code: str, detail: str, *, at: Sequence[str | int] | None = None, **extra: Any) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.at: Path | None = None if at is None else tuple(at)
        self.extra = extra

    def inside(self, *outer: str | int) -> Self:
        self.at = (*outer, *(self.at or ()))
        return self


class Coded(Refusal, Generic[Code]):
    """A refusal whose code must be one of `Code`, from `codes.py`."""

    if TYPE_CHECKING:

        def __init__(self, code: Code, detail: str, *, at: Sequence[str | int] | None = None, **extra: Any) -> None: ...


class Malformed(Coded[codes.MalformedCode]):
    status = 400


class Forbidden(Coded[codes.ForbiddenCode]):
    status = 403


class Missing(Coded[codes.MissingCode]):
    status = 404


class Conflict(Coded[codes.ConflictCode]):
    status = 409


class Stale(Coded[codes.StaleCode]):
    status = 412


class TooLarge(Coded[codes.TooLargeCode]):
    status = 413


class Invalid(Coded[codes.InvalidCode]):
    status = 422


class TooMany(Coded[codes.TooManyCode]):
    """A rate limit was passed. Give it `retry_after`, in seconds."""

    status = 429


class Busy(Coded[codes.BusyCode]):
    """The request can't be taken now, but will be later. Give it `retry_after`, in seconds."""

    status = 503


def reader_language() -> Language:
    language = get_language()
    return language if language in LANGUAGES else "en"


@contextmanager
def refusing_at(*path: str | int, seat_names: Callable[[], Sequence[str]] = tuple) -> Iterator[None]:
    """Turns a game's error in the block into a refusal, and puts `path` in front of any refusal's own.

    `seat_names` is called only once a game has refused.
    """
    try:
        yield
    except errors.GameError as error:
        kind: type[Refusal] = Malformed if isinstance(error, errors.Malformed) else Invalid
        message = error.message
        detail = message.text(reader_language(), with_seat_numbers(seat_names(), reader_language()))
        raise kind(message.code, detail, at=(*path, *error.path), params=dict(message.params)) from error
    except Refusal as refusal:
        if path:
            refusal.inside(*path)
        raise
