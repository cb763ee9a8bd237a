"""Ranks and suits as masks, a little different each time. Card makers draw their own, so fonts alone are not enough."""

from random import choice, random, uniform

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from ledger.photos.training.art import Art, Pixels, lettering, trimmed

SUIT_SIGNS = dict(zip("SHCD", "♠♥♣♦", strict=True))


def rank_mask(art: Art, rank: str) -> Pixels:
    """A rank from a font, from the pen below, or from the deck."""
    source = random()
    if source < 0.05:
        return _bent(art.deck_rank(rank))
    if source < 0.5:
        return _bent(_penned(rank))
    font = choice(choice(art.latin))
    if rank != "T":
        return _bent(lettering(font, rank))
    nought = lettering(font, "0")
    height, width = nought.shape
    one = lettering(font, choice("11Il"))
    one = cv2.resize(one, (max(3, round(one.shape[1] * uniform(0.7, 1.1))), height))
    return _bent(np.hstack([one, np.zeros((height, round(width * uniform(0.05, 0.3))), np.uint8), nought]))


def suit_mask(art: Art, suit: str) -> Pixels:
    """A suit from a font, from the deck, or built from curves."""
    source = random()
    if source < 0.1:
        return art.deck_suit(suit)
    if source < 0.2:
        return lettering(art.symbols, SUIT_SIGNS[suit])
    sheet = np.zeros((128, 128), np.uint8)
    for outline in {"S": _spade, "H": _heart, "C": _club, "D": _diamond}[suit]():
        cv2.fillPoly(sheet, [np.int32((np.asarray(outline) * 100 + (64, 12)) * 8)], 255, cv2.LINE_AA, 3)
    return trimmed(sheet)


def _arc(x: float, y: float, rx: float, ry: float, start: float, end: float, squareness: float = 2) -> NDArray:
    """Part of a superellipse. Degrees run clockwise from the right."""
    angles = np.radians(np.linspace(start, end, 33))
    unit = np.stack([np.cos(angles), np.sin(angles)], 1)
    return np.sign(unit) * np.abs(unit) ** (2 / squareness) * (rx, ry) + (x, y)


def _curve(*points: ArrayLike) -> NDArray:
    """A cubic Bézier curve."""
    t = np.linspace(0, 1, 16)[:, None]
    return np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3]) @ np.array(points)


def _mirrored(half: NDArray) -> NDArray:
    return np.vstack([half, half[::-1] * (-1, 1)])


def _heart() -> list[NDArray]:
    cleft, widest = uniform(0.14, 0.32), uniform(0.24, 0.34)
    lobe = _curve((0, cleft), (uniform(0.03, 0.1), -0.08), (0.5, -0.08), (0.5, widest))
    side = _curve((0.5, widest), (0.5, uniform(0.48, 0.6)), (uniform(0.06, 0.28), uniform(0.66, 0.8)), (0, 1))
    return [_mirrored(np.vstack([lobe, side]))]


def _stem() -> NDArray:
    neck, foot = uniform(0.012, 0.05), uniform(0.08, 0.24)
    return _mirrored(_curve((neck, 0.45), (neck, 0.75), (uniform(neck, foot * 0.7), 0.94), (foot, 1)))


def _spade() -> list[NDArray]:
    return [(_heart()[0] - (0, 1)) * (0.92, -uniform(0.76, 0.9)), _stem()]


def _club() -> list[NDArray]:
    leaf, low, waist = uniform(0.19, 0.25), uniform(0.54, 0.64), uniform(0.03, 0.11)
    leaves = [_arc(x, y, leaf, leaf, 0, 360) for x, y in ((0, leaf), (leaf - 0.49, low), (0.49 - leaf, low))]
    joins = _mirrored(
        np.array([(waist, 0.3), (waist * 0.7, low - waist - 0.03), (0.3, low - waist), (0.3, low + 0.04)])
    )
    return [*leaves, joins, _stem()]


def _diamond() -> list[NDArray]:
    return [_arc(0, 0.5, 0.45, 0.5, 0, 360, uniform(0.74, 1.06))]


def _penned(rank: str) -> Pixels:
    """A rank in strokes of even weight, square or round, with slab serifs or none."""
    strokes, serifs = _strokes(rank, uniform(2, 4))
    if random() < 0.7:
        reach = uniform(0.1, 0.22)
        strokes += [[(x - reach, y), (x + reach, y)] for x, y in serifs]
    size = (uniform(50, 72) if rank == "T" else uniform(40, 60), 80)
    sheet = np.zeros((140, 130), np.uint8)
    lines = [np.int32((np.asarray(stroke) * size + 25) * 8) for stroke in strokes]
    weight = round(uniform(6, 13 if rank in "TQ" else 16))
    if random() < 0.5:
        cv2.polylines(sheet, lines, False, 255, weight, cv2.LINE_AA, 3)
        return trimmed(sheet)
    # A square nib, a little wider than it is high.
    cv2.polylines(sheet, lines, False, 255, 3, cv2.LINE_AA, 3)
    return trimmed(cv2.dilate(sheet, np.ones((round((weight - 3) * uniform(0.6, 1)), weight - 3), np.uint8)))


def _strokes(rank: str, squareness: float) -> tuple[list[ArrayLike], list[tuple[float, float]]]:
    """A rank's lines in the unit square, and the ends of them that may take a serif."""

    def arc(x: float, y: float, rx: float, ry: float, start: float, end: float) -> NDArray:
        return _arc(x, y, rx, ry, start, end, squareness)

    bowl, tick, bar = uniform(0.27, 0.34), choice([0, uniform(0.08, 0.2)]), uniform(0.62, 0.76)
    match rank:
        case "A":
            return [[(0.05, 1), (0.5, 0), (0.95, 1)], [(0.2, bar), (0.8, bar)]], [(0.05, 1), (0.95, 1)]
        case "2":
            spine = _curve((0.96, 0.36), (0.8, 0.55), (uniform(0, 0.4), uniform(0.55, 0.75)), (0, 1))
            return [np.vstack([arc(0.5, 0.24, 0.48, 0.24, uniform(165, 195), 375), spine, [(1, 1), (1, 1 - tick)]])], []
        case "3":
            belly = arc(0.5, 1 - bowl, 0.5, bowl, -100, uniform(145, 175))
            if random() < 0.6:
                return [[(0.05, tick), (0.05, 0), (0.95, 0), (0.38, 1 - 2 * bowl)], belly], []
            return [arc(0.48, 0.5 - bowl, 0.45, 0.5 - bowl, 190, 450), belly], []
        case "4":
            stem = uniform(0.68, 0.8)
            return [[(stem, 1), (stem, 0), (0, bar), (1, bar)]], [(stem, 1)]
        case "5":
            belly = arc(0.5, 1 - bowl, 0.5, bowl, -150, uniform(145, 175))
            return [np.vstack([[(0.92, tick / 2), (0.92, 0), (uniform(0.05, 0.18), 0)], belly])], []
        case "6" | "9":
            back = uniform(0.25, 0.55)
            neck = np.vstack([[(0, 1 - bowl)], arc(0.5 + back / 4, back, 0.5 + back / 4, back, 180, uniform(275, 305))])
            if random() < 0.5:
                neck = np.vstack([[(0, 1 - bowl)], arc(0.5, 0.26, 0.5, 0.26, 180, uniform(310, 350))])
            six = [arc(0.5, 1 - bowl, 0.5, bowl, 0, 360), neck]
            return (six if rank == "6" else [1 - stroke for stroke in six]), []
        case "7":
            foot = uniform(0.25, 0.5)
            leg = _curve((1, 0), (0.75, 0.3), (foot + uniform(0, 0.2), 0.62), (foot, 1))
            return [np.vstack([[(0, tick), (0, 0)], leg])], choice([[], [], [(foot, 1)]])
        case "8":
            top = uniform(0.21, 0.25)
            return [arc(0.5, top, uniform(0.38, 0.48), top, 0, 360), arc(0.5, 0.5 + top, 0.5, 0.5 - top, 0, 360)], []
        case "T":
            half = uniform(0.24, 0.34)
            one = choice([[(0, 0), (0, 1)], [(0, 0), (0, 1)], [(-0.13, 0.14), (0, 0), (0, 1)]])
            return [one, arc(1 - half, 0.5, half, 0.5, 0, 360)], []
        case "J":
            hook = arc(0.4, 0.74, 0.4, 0.26, 0, uniform(150, 200))
            return [np.vstack([[(0.8, 0)], hook]), [(choice([0.8, 0.8, 0.4]), 0), (0.8, 0)]], [(0.8, 0)]
        case "Q":
            ring = uniform(0.43, 0.5)
            slash = [(uniform(0.4, 0.6), uniform(0.6, 0.8)), (uniform(0.9, 1.1), uniform(0.98, 1.1))]
            wave = _curve((uniform(-0.15, 0.1), bar), (0.7, bar - 0.2), (0.55, 1.1), (1.12, uniform(0.88, 1.05)))
            return [arc(0.47, ring, 0.47, ring, 0, 360), choice([slash, wave])], []
    arms = [[(0.9, 0), (0.1, bar - 0.08)], [(uniform(0.3, 0.45), 0.42), (0.92, 1)]]
    return [[(0.1, 0), (0.1, 1)], *arms], [(0.1, 0), (0.1, 1), (0.88, 0), (0.9, 1)]


def _bent(mask: Pixels) -> Pixels:
    """The mask with its middle pushed about, and at times in a heavier ink."""
    mask = cv2.copyMakeBorder(mask, 4, 4, 4, 4, cv2.BORDER_CONSTANT)
    if random() < 0.25:
        mask = cv2.dilate(mask, np.ones((choice([1, 2, 3]), choice([2, 3, 4])), np.uint8))
    height, width = mask.shape
    xs, ys = (np.arange(n) + np.sin(np.linspace(0, np.pi, n)) * n * uniform(-0.06, 0.06) for n in (width, height))
    return trimmed(cv2.remap(mask, *np.meshgrid(np.float32(xs), np.float32(ys)), cv2.INTER_LINEAR))
