"""What the rest of the product may ask about photos, whether or not the `photo` extra is installed."""

from functools import cache
from importlib.util import find_spec
from typing import NamedTuple

from django.utils.translation import gettext as _

from ledger.refusals import Refusal, TooLarge

MOST_BYTES = 20 * 1024**2
LIBRARIES = ("onnxruntime", "PIL", "pi_heif")


class NotInstalled(Refusal):
    status = 501


class ReadCard(NamedTuple):
    card: str
    sure: bool
    box: tuple[int, ...]
    """Left, top, right and bottom of the card's corner index, in pixels of the upright photo."""


@cache
def can_read_photos() -> bool:
    """Whether the `photo` extra is installed. None of it is loaded to find out."""
    return all(map(find_spec, LIBRARIES))


def too_large() -> TooLarge:
    """The refusal for a photo of too many bytes."""
    detail = _("A photo can be up to %(most)s MiB.") % {"most": MOST_BYTES // 1024**2}
    return TooLarge("photo_too_large", detail, at=["file"], limit=MOST_BYTES)


def check_photo(data: bytes) -> int:
    """Returns how many pixels the photo has, from its header alone.

    Refuses a file that is too large or of another kind, and any file if the `photo` extra isn't installed.
    """
    if not can_read_photos():
        detail = _("This server can't read photos: it was installed without the “photo” extra.")
        raise NotInstalled("photos_not_installed", detail)
    if len(data) > MOST_BYTES:
        raise too_large()
    from ledger.photos.pictures import open_photo

    with open_photo(data) as photo:
        return photo.width * photo.height


def read_photo(data: bytes, count: int | None = None) -> list[ReadCard]:
    """The distinct cards in a photo, from left to right: `count` of them at most, if that is given.

    Refuses what `check_photo` does, and a damaged file. It keeps a core busy for some tenths of a second.
    """
    check_photo(data)
    from ledger.photos.choosing import choose_cards
    from ledger.photos.pictures import upright_picture
    from ledger.photos.reading import sight

    picture, (width, height) = upright_picture(data)
    cards = []
    for card, sure, index in choose_cards(sight(picture), count):
        corners = index.scaled(max(width, height) / max(picture.size)).corners()
        xs = [min(width, max(0, round(corner.real))) for corner in corners]
        ys = [min(height, max(0, round(corner.imag))) for corner in corners]
        cards.append(ReadCard(card, sure, (min(xs), min(ys), max(xs), max(ys))))
    return sorted(cards, key=lambda each: each.box[0] + each.box[2])
