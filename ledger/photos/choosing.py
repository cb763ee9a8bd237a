"""From the indices sighted in a photo to its cards: each card once, and whether it can be trusted."""

from collections.abc import Sequence
from typing import NamedTuple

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


class Choice(NamedTuple):
    card: str
    sure: bool
    place: Index


def choose_cards(sightings: Sequence[Sighting], count: int | None) -> list[Choice]:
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
            cards.append(Choice(CARDS[best], clear and usual and not joker, each.index))
    if count and any(each.sure for each in cards[count:]):
        # Another hand has strayed into the photo, and any of these may belong to it.
        cards = [each._replace(sure=False) for each in cards]
    return cards[:count]


def _is_clear(sighting: Sighting) -> bool:
    return bool(sighting.least.max() > SURE_NAMED and sighting.found > SURE_FOUND)


def _is_usual_size(sighting: Sighting, clearest: Sighting) -> bool:
    return 1 / ODD_SIZE < sighting.index.length / clearest.index.length < ODD_SIZE


def _repeats(sighting: Sighting, card: int, earlier: Sighting) -> bool:
    """Whether it may well be a poorer view of the opposite corner of a card that has been read."""
    apart, turn = earlier.index.offset_of(sighting.index.centre), sighting.index.axis / earlier.index.axis
    opposite = abs(turn + 1) < 0.35 and 1 < apart.real < 5 and 1.5 < apart.imag < 7
    return opposite and bool(sighting.chances[card] > 0.02)
