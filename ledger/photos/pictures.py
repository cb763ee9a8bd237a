"""From the file that a phone sends to an upright picture of a size worth reading."""

import io
import struct
from collections.abc import Iterator
from contextlib import contextmanager

import pi_heif
from django.utils.translation import gettext as _
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from ledger.refusals import Invalid, TooLarge

FORMATS = ("JPEG", "PNG", "WEBP", "HEIF")
MOST_PIXELS = 65_000_000
LONGEST_SIDE = 2000
# The EXIF orientations that swap width and height.
ON_ITS_SIDE = (5, 6, 7, 8)

pi_heif.register_heif_opener(decode_threads=1, thumbnails=False, depth_images=False, aux_images=False)


@contextmanager
def open_photo(data: bytes) -> Iterator[Image.Image]:
    """The photo, not yet decoded. Whatever goes wrong in opening or decoding it becomes a refusal."""
    try:
        with Image.open(io.BytesIO(data), formats=FORMATS) as photo:
            if photo.width * photo.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            yield photo
    except UnidentifiedImageError as error:
        detail = _("The file is not a whole JPEG, PNG, WebP or HEIC photo.")
        raise Invalid("not_a_photo", detail, at=["file"]) from error
    except Image.DecompressionBombError as error:
        detail = _("A photo can have up to %(most)s million pixels.") % {"most": MOST_PIXELS // 10**6}
        raise TooLarge("photo_too_large", detail, at=["file"], limit=MOST_PIXELS) from error
    # The decoders have no error of their own in common.
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise Invalid("damaged_photo", _("The photo is damaged or incomplete."), at=["file"]) from error


def upright_picture(data: bytes) -> tuple[Image.Image, tuple[int, int]]:
    """The photo in RGB, turned as its EXIF says and shrunk to LONGEST_SIDE, and its upright size before shrinking."""
    with open_photo(data) as photo:
        width, height = photo.size
        scale = min(1, LONGEST_SIDE / max(width, height))
        photo.draft("RGB", (max(1, round(width * scale)), max(1, round(height * scale))))
        picture, orientation = _in_rgb(photo), _orientation(photo)
        picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.BILINEAR, reducing_gap=1)
    # The rest of the EXIF is not needed, and may be broken.
    picture.info.clear()
    picture.getexif()[ExifTags.Base.Orientation] = orientation
    return ImageOps.exif_transpose(picture), (height, width) if orientation in ON_ITS_SIDE else (width, height)


def _orientation(photo: Image.Image) -> object:
    try:
        return photo.getexif().get(ExifTags.Base.Orientation, 1)
    except (SyntaxError, ValueError, struct.error):
        return 1


def _in_rgb(photo: Image.Image) -> Image.Image:
    if not photo.has_transparency_data:
        return photo.convert("RGB")
    return Image.alpha_composite(Image.new("RGBA", photo.size, "white"), photo.convert("RGBA")).convert("RGB")
