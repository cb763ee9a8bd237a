"""From the file that a phone sends to an upright picture of a size worth reading."""

import io
import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import pillow_heif
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile

FORMATS = ("JPEG", "PNG", "WEBP", "HEIF")
# The most pixels that each format's decoder can take within the reader's memory.
MOST_PIXELS, MOST_IN_HEIF, MOST_IN_WEBP = 65_000_000, 50_400_000, 16_000_000
# A progressive JPEG is held whole, at two bytes a sample, however small it is then drawn.
MOST_SAMPLES = 110_000_000
LONGEST_SIDE = 2000
ROWS_AT_A_TIME = 8
# The EXIF orientations that swap width and height.
ON_ITS_SIDE = (5, 6, 7, 8)

pillow_heif.register_heif_opener(decode_threads=1, thumbnails=False, depth_images=False, aux_images=False)


class Unreadable(Exception):
    """A photo is refused. The arguments are the error's code and, for one of too many pixels, the limit."""


@contextmanager
def open_photo(data: bytes) -> Iterator[Image.Image]:
    """The photo, not yet decoded. Whatever goes wrong in opening or decoding it becomes `Unreadable`."""
    try:
        with Image.open(io.BytesIO(data), formats=FORMATS) as photo:
            # A sliver counts as this wide, since each row has a cost of its own.
            if max(photo.size) * max(min(photo.size), LONGEST_SIDE) > (most := _most_pixels(photo)):
                raise Unreadable("photo_too_large", most)
            yield photo
    except UnidentifiedImageError as error:
        raise Unreadable("not_a_photo") from error
    except Image.DecompressionBombError as error:
        raise Unreadable("photo_too_large", MOST_PIXELS) from error
    # The decoders have no error of their own in common.
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise Unreadable("damaged_photo") from error


def _most_pixels(photo: Image.Image) -> int:
    if isinstance(photo, JpegImageFile) and photo.info.get("progressive"):
        samples = [max(1, across * down) for _id, across, down, _table in photo.layer]
        return min(MOST_PIXELS, MOST_SAMPLES * max(samples) // sum(samples))
    if photo.format == "HEIF":
        return MOST_IN_HEIF // 2 if photo.info["bit_depth"] > 8 else MOST_IN_HEIF
    return MOST_IN_WEBP if photo.format == "WEBP" else MOST_PIXELS


def upright_picture(data: bytes) -> tuple[Image.Image, tuple[int, int]]:
    """The photo in RGB, turned as its EXIF says and shrunk to LONGEST_SIDE, and its upright size before shrinking."""
    with open_photo(data) as photo:
        width, height = photo.size
        scale = min(1, LONGEST_SIDE / max(width, height))
        photo.draft("RGB", (max(1, round(width * scale)), max(1, round(height * scale))))
        # Pillow would make a copy of the whole of what libheif has decoded.
        rows = _heif_rows(data) if photo.format == "HEIF" else partial(_rows, photo)
        picture, orientation = _reduced_in_rgb(photo.size, rows), _orientation(photo)
        del rows
        photo.close()
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.BILINEAR)
    # The rest of the EXIF is not needed, and may be broken.
    picture.getexif()[ExifTags.Base.Orientation] = orientation
    return ImageOps.exif_transpose(picture), (height, width) if orientation in ON_ITS_SIDE else (width, height)


def _orientation(photo: Image.Image) -> object:
    try:
        return photo.getexif().get(ExifTags.Base.Orientation, 1)
    except (SyntaxError, ValueError, struct.error):
        return 1


def _rows(photo: Image.Image, top: int, bottom: int) -> Image.Image:
    return photo.crop((0, top, photo.width, bottom))


def _heif_rows(data: bytes) -> Callable[[int, int], Image.Image]:
    heif = pillow_heif.open_heif(io.BytesIO(data))
    pixels, mode, stride = heif.data, heif.mode, heif.stride
    return lambda top, bottom: Image.frombytes(
        mode, (heif.size[0], bottom - top), bytes(pixels[top * stride : bottom * stride]), "raw", mode, stride
    )


def _reduced_in_rgb(size: tuple[int, int], rows: Callable[[int, int], Image.Image]) -> Image.Image:
    """A photo on white, reduced by a whole factor. It goes strip by strip, since each step makes a copy."""
    (width, height), factor = size, max(1, max(size) // LONGEST_SIDE)
    picture = Image.new("RGB", (-(-width // factor), -(-height // factor)), "white")
    for row in range(0, picture.height, ROWS_AT_A_TIME):
        strip = rows(row * factor, min(height, (row + ROWS_AT_A_TIME) * factor))
        strip = strip.convert("RGBA" if strip.has_transparency_data else "RGB").reduce(factor)
        picture.paste(strip, (0, row), strip if strip.mode == "RGBA" else None)
    return picture
