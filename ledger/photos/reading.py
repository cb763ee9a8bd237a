"""Runs the two networks on a picture: one finds the corner indices at every scale, and the other names each."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from PIL import Image

from games.cards import BLACK_JOKER, RED_JOKER
from ledger.photos.indices import CELL, JOKER, LENGTH_IN_CROP, RANKS, SUITS, Index, cut_out

WEIGHTS = Path(__file__).parent / "weights"
CARDS = (*(rank + suit for rank in RANKS for suit in SUITS), BLACK_JOKER, RED_JOKER)
# The finder knows indices of about 15 to 45 pixels, so it is shown the picture with each of these longer sides.
SIDES = (1200, 768, 496, 320, 208, 136)
LEAST_FOUND, LEAST_NAMED, MOST_PLACES = 0.3, 0.1, 200
# An index is named from each of these (shift, rotation) views of it. They must agree for it to be sure.
VIEWS = ((0, -0.04), (0.03 + 0.02j, 0.06 + 0.06j), (-0.03 - 0.02j, 0.06 - 0.06j))

Floats = NDArray[np.float32]
# An index, and how likely the finder thought it.
Place = tuple[Index, float]


@dataclass(frozen=True, slots=True)
class Sighting:
    """One index, and what the networks make of it."""

    index: Index
    found: float
    # For each of CARDS: its chance over all the views, and in the view that liked it least.
    chances: Floats
    least: Floats
    mirrored: "Sighting | None" = None
    """What they make of its mirror image."""

    @property
    def weight(self) -> float:
        """How convincing it is, from 0 to 1. That it is some card counts for more than which."""
        return float(self.chances.sum() * self.chances.max() ** 0.5 * self.found)


def sight(picture: Image.Image) -> list[Sighting]:
    """Every index that may be in the picture, the most convincing first."""
    pyramid = Pyramid(picture)
    places = sorted((place for level in pyramid.levels[1:] for place in _find(*level)), key=lambda place: -place[1])
    places = [places[kept] for kept in _apart([index for index, _ in places], 0.18, 0.45)][:MOST_PLACES]
    places, rejected = _centre(pyramid, places)
    # The finder may have had an index upside down.
    places += _centre(
        pyramid, [(index.moved(0, 1j * math.pi), found * 0.7) for index, found in rejected if found > 0.6]
    )[0]
    places = [places[kept] for kept in _apart([index for index, _ in places], 0.15, 0.25)]

    sightings = sorted(_view(pyramid, places), key=lambda each: -each.weight)
    sightings = [sightings[kept] for kept in _apart([each.index for each in sightings], 0.28)]
    in_a_mirror = _view(pyramid, [(each.index, each.found) for each in sightings], mirrored=True)
    return [replace(each, mirrored=image) for each, image in zip(sightings, in_a_mirror, strict=True)]


def _view(pyramid: "Pyramid", places: Sequence[Place], *, mirrored: bool = False) -> list[Sighting]:
    """Names each place from all of VIEWS."""
    chances, _ = _name(pyramid, [index.moved(*view) for index, _ in places for view in VIEWS], mirrored=mirrored)
    views = chances.reshape(len(places), len(VIEWS), len(CARDS))
    return [Sighting(*place, each.mean(0), each.min(0)) for place, each in zip(places, views, strict=True)]


class Pyramid:
    """A picture at its own size and at each of SIDES, each with its scale."""

    def __init__(self, picture: Image.Image) -> None:
        self.levels = [(picture, 1.0)]
        for side in SIDES:
            scale = side / max(picture.size)
            if scale < 2:  # To enlarge it more would show nothing new.
                source = self.levels[-1][0] if self.levels[-1][1] < 1 else picture
                size = (max(1, round(picture.width * scale)), max(1, round(picture.height * scale)))
                self.levels.append((source.resize(size, Image.Resampling.HAMMING), scale))

    def crop(self, index: Index) -> Image.Image:
        """Cuts an index out of the smallest level that has all the detail that a crop can hold."""
        enough = (level for level in reversed(self.levels) if LENGTH_IN_CROP / index.length <= level[1] <= 1)
        picture, scale = next(enough, self.levels[0])
        return cut_out(picture, index.scaled(scale))


def load_networks() -> None:
    for name in ("finder", "namer"):
        _network(name)


@cache
def _network(name: str) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # A plan kept for each shape of picture would grow without end.
    options.enable_mem_pattern = False
    # The arena never gives memory back, and decoding the next photo may need it.
    options.enable_cpu_mem_arena = False
    return onnxruntime.InferenceSession(WEIGHTS / f"{name}.onnx", options, providers=["CPUExecutionProvider"])


def _run(name: str, pictures: NDArray[np.uint8]) -> list[Floats]:
    return list(_network(name).run(None, {"pixels": pictures.transpose(0, 3, 1, 2).astype(np.float32, order="C")}))


def _find(picture: Image.Image, scale: float) -> Iterator[Place]:
    """The places that the finder likes at one level, each with its chance."""
    padded = np.pad(np.asarray(picture), ((0, -picture.height % 16), (0, -picture.width % 16), (0, 0)), "edge")
    cells = _run("finder", padded[None])[0][0]
    odds = cells[0].ravel()
    for cell in np.argsort(-odds)[: min(2 * MOST_PLACES, (odds > math.log(LEAST_FOUND / (1 - LEAST_FOUND))).sum())]:
        row, column = divmod(int(cell), cells.shape[2])
        here, x, y, dx, dy, size = cells[:, row, column].tolist()
        index = Index(complex(column + 0.5 + x, row + 0.5 + y), cmath.rect(math.exp(size), math.atan2(dy, dx)))
        yield index.scaled(CELL / scale), 1 / (1 + math.exp(-here))


def _centre(pyramid: Pyramid, places: Sequence[Place]) -> tuple[list[Place], list[Place]]:
    """The places in which the namer sees an index, each centred on it, and those in which it sees none."""
    chances, centred = _name(pyramid, [index for index, _ in places])
    named = list(zip(centred, places, chances.sum(1) > LEAST_NAMED, strict=True))
    return [(index, place[1]) for index, place, seen in named if seen], [place for _, place, seen in named if not seen]


def _name(pyramid: Pyramid, indices: Sequence[Index], *, mirrored: bool = False) -> tuple[Floats, list[Index]]:
    """For each index, the chance of each of CARDS, and the index centred better."""
    if not indices:
        return np.zeros((0, len(CARDS)), np.float32), []
    crops = np.stack([np.asarray(pyramid.crop(index)) for index in indices])
    ranks, suits, corrections = _run("namer", crops[:, :, ::-1] if mirrored else crops)
    ranks, suits = _softmax(ranks), _softmax(suits)
    plain = (ranks[:, :JOKER, None] * suits[:, None]).reshape(len(indices), -1)
    red = suits[:, [SUITS.index("H"), SUITS.index("D")]].sum(1, keepdims=True)
    chances = np.hstack([plain, ranks[:, [JOKER]] * (1 - red), ranks[:, [JOKER]] * red])
    moves = (corrections[:, ::2] + 1j * corrections[:, 1::2]).tolist()
    return chances, [index.moved(*move) for index, move in zip(indices, moves, strict=True)]


def _softmax(logits: Floats) -> Floats:
    chances: Floats = np.exp(logits - logits.max(1, keepdims=True))
    chances /= chances.sum(1, keepdims=True)
    return chances


def _apart(indices: Sequence[Index], near: float, alike: float = math.inf) -> list[int]:
    """Which to keep, if each gives way to an earlier one whose centre is `near` and axis `alike`, in lengths."""
    centres, axes = np.array(indices, complex).reshape(-1, 2).T
    free = np.ones(len(indices), bool)
    kept = []
    for place, index in enumerate(indices):
        if free[place]:
            kept.append(place)
            free &= (abs(centres - index.centre) > near * index.length) | (
                abs(axes - index.axis) > alike * index.length
            )
    return kept
