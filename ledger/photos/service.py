"""What the rest of the product may ask about photos, whether or not the `photo` extra is installed."""

from functools import cache
from importlib.util import find_spec
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from ledger.photos.process import ReaderProcess, ReaderStopped
from ledger.refusals import Coded, Invalid, TooLarge, codes

MOST_BYTES = 20 * 1024**2
LIBRARIES = ("onnxruntime", "PIL", "pillow_heif")

_reader = ReaderProcess()


class NotInstalled(Coded[codes.NotInstalledCode]):
    status = 501


class ReadCard(NamedTuple):
    card: str
    sure: bool
    box: list[int]
    """Left, top, right and bottom of the card's corner index, in pixels of the upright photo."""
    angle: int
    """How many degrees clockwise the index leans."""


@cache
def can_read_photos() -> bool:
    """Whether the `photo` extra is installed. None of it is loaded to find out."""
    return all(map(find_spec, LIBRARIES))


def too_large() -> TooLarge:
    """The refusal for a photo of too many bytes."""
    detail = _("A photo can be up to %(most)s MiB.") % {"most": MOST_BYTES // 1024**2}
    return TooLarge("photo_too_large", detail, at=["file"], limit=MOST_BYTES)


def warm_up() -> None:
    """Starts the reader ahead of a photo, and returns at once. Refuses if the `photo` extra isn't installed."""
    _require_installed()
    _reader.warm_up()


def check_photo(data: bytes) -> int:
    """Returns how many pixels the photo has, from its header alone.

    Refuses a file that is too large or of another kind, and any file if the `photo` extra isn't installed.
    """
    return int(_ask("count_pixels", data))


def read_photo(data: bytes, count: int | None = None) -> list[ReadCard]:
    """The distinct cards in a photo, from left to right: `count` of them at most, if that is given.

    Refuses what `check_photo` does, a damaged file, and one that takes too much time or memory.
    """
    return [ReadCard(**each) for each in _ask("read_cards", data, count)]


def _require_installed() -> None:
    if not can_read_photos():
        detail = _("This server can't read photos: it was installed without the “photo” extra.")
        raise NotInstalled("photos_not_installed", detail)


def _ask(function: str, data: bytes, *arguments: Any) -> Any:
    _require_installed()
    if len(data) > MOST_BYTES:
        raise too_large()
    try:
        answer = _reader.ask(function, data, *arguments)
    except ReaderStopped as error:
        detail = _("This photo took too much time or memory to read. Send a smaller one.")
        raise TooLarge("photo_too_large", detail, at=["file"]) from error
    match answer.get("refused"):
        case None:
            return answer["result"]
        case ["photo_too_large", most]:
            detail = _("A photo of this kind can have up to %(most)s million pixels.") % {"most": most // 10**6}
            raise TooLarge("photo_too_large", detail, at=["file"], limit=most)
        case ["not_a_photo"]:
            raise Invalid("not_a_photo", _("The file is not a whole JPEG, PNG, WebP or HEIC photo."), at=["file"])
        case _:
            raise Invalid("damaged_photo", _("The photo is damaged or incomplete."), at=["file"])
