"""From the indices sighted in a photo to its cards: each card once, and whether it can be trusted."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from games.cards import JOKERS
from ledger.photos.indices import Index
from ledger.photos.reading import CARDS, Sighting

# The least weight of a sighting that is reported, and of one that may make up a count.
LIKELY, POSSIBLE = 0.55, 0.3
# A joker needs this much more, because any lettering looks a little like one.
JOKER_DOUBT = 0.2
# A sure card has this chance in every view of it, and this from the finder.
SURE_NAMED, SURE_FOUND = 0.98, 0.75
# Cards on one table look about the same size. An index so many times larger or smaller is in doubt.
ODD_SIZE = 2.2
# A picture has colour if some spots are this much more or less red, out of 255, than others that are as bright.
LEAST_COLOUR = 3
# Below 1, since some indices look the same both ways.
AS_GOOD_IN_A_MIRROR = 0.9


class Choice(NamedTuple):
    card: str
    sure: bool
    place: Index


def choose_cards(picture: Image.Image, sightings: Sequence[Sighting], count: int | None) -> list[Choice]:
    """Picks the distinct cards, the likeliest first, from `sightings` that come most convincing first."""
    chosen: dict[int, Sighting] = {}
    cards = []
    for each in sightings:
        best, clear, usual = int(each.chances.argmax()), _is_clear(each), _is_usual_size(each, sightings[0])
        joker = CARDS[best] in JOKERS
        if best in chosen or each.weight < (POSSIBLE if count else LIKELY) + joker * JOKER_DOUBT:
            continue
        if clear or (usual and not any(_repeats(each, *other) for other in chosen.items())):
            chosen[best] = each
            sure = clear and usual and not joker and not _is_another_in_a_mirror(each)
            cards.append(Choice(CARDS[best], sure, each.index))
    # Another hand has strayed into the photo, and any of these may belong to it.
    crowded = count and any(_is_plainly_there(each, sightings[0]) for each in [*chosen.values()][count:])
    if crowded or _is_mirrored(sightings) or _is_grey(picture):
        cards = [each._replace(sure=False) for each in cards]
    return cards[:count]


def _is_clear(sighting: Sighting) -> bool:
    return bool(sighting.least.max() > SURE_NAMED and sighting.found > SURE_FOUND)


def _is_plainly_there(sighting: Sighting, clearest: Sighting) -> bool:
    # A joker's colour is seldom clear, and its picture may show other cards that would be taken in its place.
    if CARDS[sighting.chances.argmax()] in JOKERS:
        return sighting.weight > LIKELY + JOKER_DOUBT
    return _is_clear(sighting) and _is_usual_size(sighting, clearest)


def _is_another_in_a_mirror(sighting: Sighting) -> bool:
    """Whether its mirror image is clearly another card, as a mirrored 4 may pass for an A."""
    image = sighting.mirrored
    return bool(image and _is_clear(image) and image.chances.argmax() != sighting.chances.argmax())


def _is_mirrored(sightings: Sequence[Sighting]) -> bool:
    """Whether the indices, taken together, read about as well in a mirror, as a front camera's do."""

    def evidence(sighting: Sighting) -> float:
        return -sighting.found * math.log(max(1e-4, 1 - sighting.chances.max()))

    in_a_mirror = sum(evidence(each.mirrored) for each in sightings if each.mirrored)
    return in_a_mirror > AS_GOOD_IN_A_MIRROR * sum(map(evidence, sightings))


def _is_grey(picture: Image.Image) -> bool:
    """Whether the picture is all shades of one tint, in which red suits can't be told from black."""
    small = np.asarray(picture.resize((256, 256), Image.Resampling.BOX).convert("YCbCr")).reshape(-1, 3)
    brightness, redness = small[:, 0], small[:, 2]
    usual = np.bincount(brightness, redness) / np.maximum(1, np.bincount(brightness))
    return bool(np.percentile(abs(redness - usual[brightness]), 99.9) < LEAST_COLOUR)


def _is_usual_size(sighting: Sighting, clearest: Sighting) -> bool:
    return 1 / ODD_SIZE < sighting.index.length / clearest.index.length < ODD_SIZE


def _repeats(sighting: Sighting, card: int, earlier: Sighting) -> bool:
    """Whether it may well be a poorer view of the opposite corner of a card that has been read."""
    apart, rotation = earlier.index.offset_of(sighting.index.centre), sighting.index.axis / earlier.index.axis
    opposite = abs(rotation + 1) < 0.35 and 1 < apart.real < 5 and 1.5 < apart.imag < 7
    return opposite and bool(sighting.chances[card] > 0.02)
