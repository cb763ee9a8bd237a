"""A card's corner index in a picture, and how it is cut out. Reading and training share this, so that they agree."""

import cmath
from typing import NamedTuple

from PIL import Image

# The finder answers once for each square of this many pixels.
CELL = 8
# A crop's width and height, and the length of the index in it.
CROP = (32, 48)
LENGTH_IN_CROP = 37
# The namer's answers. A red joker has a red suit, and a black joker a black one.
RANKS = "A23456789TJQK"
JOKER, NOTHING = len(RANKS), len(RANKS) + 1
SUITS = "SHCD"


class Index(NamedTuple):
    """A rank with its suit below, or the start of the word JOKER. A point is the complex number x + y·i, in pixels."""

    centre: complex
    # From the top of the rank to the foot of the suit.
    axis: complex

    @property
    def length(self) -> float:
        return abs(self.axis)

    @property
    def across(self) -> complex:
        """The axis turned to point along the rank's line, to the reader's right."""
        return self.axis * -1j

    def scaled(self, factor: float) -> "Index":
        """The same index in a picture `factor` times the size."""
        return Index(self.centre * factor, self.axis * factor)

    def moved(self, shift: complex, rotation: complex = 0) -> "Index":
        """This index, moved right and down by `shift` of its lengths, with its axis times e to the `rotation`."""
        return Index(self.centre + self.across * shift, self.axis * cmath.exp(rotation))

    def corners(self) -> list[complex]:
        """The corners of a rectangle round the index."""
        return [self.centre + self.across * complex(x, y) for x in (-0.3, 0.3) for y in (-0.56, 0.56)]

    def offset_of(self, point: complex) -> complex:
        """How many of its lengths `point` lies to its right (real) and below it (imaginary)."""
        return (point - self.centre) / self.across


def cut_out(picture: Image.Image, index: Index) -> Image.Image:
    """The index, upright and of the size that the namer takes."""
    step = index.across / LENGTH_IN_CROP
    corner = index.centre - step * complex(*CROP) / 2
    matrix = (step.real, -step.imag, corner.real, step.imag, step.real, corner.imag)
    return picture.transform(CROP, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR, fillcolor=(128, 128, 128))
