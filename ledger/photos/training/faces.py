"""Prints a card of a deck that is made up on the spot."""

from random import choice, choices, randint, random, randrange, sample, uniform
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw

from ledger.photos.indices import JOKER, RANKS, SUITS
from ledger.photos.training.art import Art, Pixels, lettering
from ledger.photos.training.glyphs import rank_mask, suit_mask

WIDTH, HEIGHT = 200, 290
Colour = tuple[int, ...]
# Left, top, width and height.
Box = tuple[float, float, float, float]

# Where the pips of a number card lie in its upper half, as (column, row). The lower half is the same, turned.
_SIDES = [(0, 0), (1, 0)]
_EIGHT = [*_SIDES, (0, 1 / 3), (1, 1 / 3)]
PAIRED_PIPS = {
    "2": [(0.5, 0)],
    "3": [(0.5, 0)],
    "4": _SIDES,
    "5": _SIDES,
    "6": [*_SIDES, (0, 0.5)],
    "7": [*_SIDES, (0, 0.5)],
    "8": [*_SIDES, (0, 0.5), (0.5, 0.25)],
    "9": _EIGHT,
    "T": [*_EIGHT, (0.5, 1 / 6)],
}
SINGLE_PIP = {"3": 0.5, "5": 0.5, "7": 0.25, "9": 0.5}
CHINESE = "扑克牌中国制造上海高级娱乐大小王福禄寿喜财山水花鸟人物一二三四五六七八九十"
LATIN = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdeghkmnorstuy0123456789"


class Face(NamedTuple):
    """A card's picture at full, half and quarter size, what it is, and where its indices are."""

    sizes: list[Pixels]
    rank: int
    suit: int
    # For each index: its top, its foot, six points on its rank and six on its suit.
    marks: list[np.ndarray]


def any_colour() -> Colour:
    grey, tint = uniform(10, 245), uniform(0, 110)
    return tuple(round(min(255, max(0, grey + uniform(-tint, tint)))) for _ in range(3))


def stamp(sheet: Image.Image, mask: Pixels, box: Box, ink: Colour) -> None:
    """Print a mask, stretched to fill `box`."""
    left, top, width, height = box
    fitted = cv2.resize(mask, (max(1, round(width)), max(1, round(height))), interpolation=cv2.INTER_AREA)
    sheet.paste(ink, (round(left), round(top)), Image.fromarray(fitted))


def write_anything(art: Art, sheet: Image.Image, left: float, top: float, size: float, ink: Colour) -> None:
    """A line of Latin or Chinese writing, which is no index."""
    font, letters = (choice(art.chinese), CHINESE) if random() < 0.35 else (choice(art.latin)[-1], LATIN)
    for letter in choices(letters, k=randint(1, 9)):
        mask = lettering(font, letter)
        height, width = (side * size / 60 for side in mask.shape)
        stamp(sheet, mask, (left, top + size - height, width, height), ink)
        left += width + size / 8


def any_picture(art: Art, width: int, height: int) -> Image.Image:
    """Blots and figures, as on the decks that show scenery or people."""
    blots = np.array([[any_colour() for _ in range(4)] for _ in range(5)], np.uint8)
    picture = Image.fromarray(cv2.resize(blots, (width, height), interpolation=cv2.INTER_CUBIC))
    for _ in range(randint(2, 9)):
        size = uniform(0.15, 0.8) * width
        box = (uniform(-0.2, 0.8) * width, uniform(-0.2, 0.8) * height, size, size * uniform(0.7, 1.5))
        stamp(picture, lettering(art.emoji, chr(randrange(0x1F330, 0x1F390))), box, any_colour())
    return picture


def print_card(art: Art) -> Face:
    """Any of the 54 cards. Jokers come more often than in a deck, since they differ most."""
    rank, suit = JOKER if random() < 0.09 else randrange(len(RANKS)), randrange(len(SUITS))
    red = SUITS[suit] in "HD"
    ink = (randint(150, 245), randint(0, 55), randint(0, 65)) if red else tuple(randint(10, 40) for _ in range(3))
    if rank != JOKER and SUITS[suit] in "CD" and random() < 0.02:  # A four-colour deck.
        ink = (20, 70, 190) if red else (10, 125, 50)
    paper = choices([(255, 255, 255), (250, 240, 212), (228, 195, 110)], [90, 8, 2])[0]
    if random() < 0.025:  # A black plastic deck.
        paper, ink = (28, 28, 32), (230, 45, 55) if red else (225, 225, 220)
    sheet = Image.new("RGB", (WIDTH, HEIGHT), paper)
    if random() < 0.06:
        sheet = Image.blend(sheet, any_picture(art, WIDTH, HEIGHT), uniform(0.1, 0.35))

    if rank == JOKER:
        suit = SUITS.index("H" if red else "S")
        parts, upper, lower = _joker_index(art, red)
        _print_jester(art, sheet, upper[0] + upper[2] + uniform(2, 14), red)
    else:
        pip = suit_mask(art, SUITS[suit])
        parts, upper, lower = _rank_index(art, RANKS[rank], pip)
        _print_middle(art, sheet, RANKS[rank], pip, ink, upper[0] + upper[2] + uniform(-2, 10))

    marks = []
    for mirrored in [False, True] if random() < 0.2 else [False]:
        across = WIDTH - 2 * upper[0] - upper[2] if mirrored else 0
        mark = _mark(upper, lower) + np.array([across, 0])
        marks += [mark, (WIDTH, HEIGHT) - mark]
        for mask, (left, top, width, height) in parts:
            _stamp_twice(sheet, mask, (left + across, top, width, height), ink)
    return Face(_sizes(sheet), rank, suit, marks)


def print_back(art: Art) -> Face:
    """A card that lies face down."""
    tile = np.asarray(any_picture(art, randint(8, 60), randint(8, 60)).convert("L"))
    tile = np.hstack([tile, tile[:, ::-1]])
    pattern = np.tile(np.vstack([tile, tile[::-1]]), (20, 14))[: HEIGHT - 24, : WIDTH - 24]
    sheet = Image.new("RGB", (WIDTH, HEIGHT), "white")
    ink = choice([(180, 25, 40), (25, 55, 140), any_colour()])
    stamp(sheet, np.uint8(pattern <= np.percentile(pattern, 65)) * 255, (12, 12, WIDTH - 24, HEIGHT - 24), ink)
    return Face(_sizes(sheet), 0, 0, [])


def _sizes(sheet: Image.Image) -> list[Pixels]:
    return [np.asarray(sheet), np.asarray(sheet.reduce(2)), np.asarray(sheet.reduce(4))]


def _mark(upper: Box, lower: Box) -> np.ndarray:
    middle = upper[0] + upper[2] / 2
    points = [(middle, upper[1]), (middle, lower[1] + lower[3])]
    for left, top, width, height in (upper, lower):
        points += [(left + x * width, top + y * height) for x in (0.15, 0.5, 0.85) for y in (0.25, 0.75)]
    return np.array(points)


def _stamp_twice(sheet: Image.Image, mask: Pixels, box: Box, ink: Colour) -> None:
    left, top, width, height = box
    stamp(sheet, mask, box, ink)
    stamp(sheet, cv2.flip(mask, -1), (WIDTH - left - width, HEIGHT - top - height, width, height), ink)


def _rank_index(art: Art, rank: str, pip: Pixels) -> tuple[list[tuple[Pixels, Box]], Box, Box]:
    """What to print in a corner, the rank's box and the suit's."""
    height = uniform(42, 58) if random() < 0.12 else uniform(25, 40)
    width = height * (
        uniform(0.62, 1.15) if rank == "T" else uniform(0.42, 0.7) if rank == "J" else uniform(0.48, 0.95)
    )
    pip_height = height * uniform(0.5, 0.98)
    pip_width = pip_height * uniform(0.72, 1.05)
    middle, top = max(width, pip_width) / 2 + uniform(3, 13), uniform(7, 18)
    upper = (middle - width / 2, top, width, height)
    lower = (middle - pip_width / 2 + uniform(-1, 1), top + height * uniform(1.03, 1.35), pip_width, pip_height)
    return [(rank_mask(art, rank), upper), (pip, lower)], upper, lower


def _joker_index(art: Art, red: bool) -> tuple[list[tuple[Pixels, Box]], Box, Box]:
    """A joker's corner: JOKER in a column or on its side, or 大王 or 小王. Its index is the first three letters."""
    font, height = choice(choice(art.latin)), uniform(14, 24)
    width, pitch = height * uniform(0.75, 1.3), height * uniform(1.06, 1.45)
    left, top, style, counted = uniform(5, 14), uniform(8, 18), random(), 3
    masks = [lettering(font, letter) for letter in ("JOKER" if random() < 0.9 else "Joker")]
    if style < 0.12:
        font, height, counted = choice(art.chinese), uniform(22, 32), 2
        width, pitch = height * uniform(0.85, 1.05), height * uniform(1.05, 1.25)
        masks = [lettering(font, letter) for letter in ("大" if red else "小") + choice("王王鬼")]
    elif style < 0.22:
        masks = [cv2.rotate(mask, cv2.ROTATE_90_CLOCKWISE) for mask in masks]
    elif style < 0.32:
        masks = [lettering(art.symbols, choice("★✪☆")), *masks]
    widest = max(mask.shape[1] for mask in masks)
    parts = []
    for row, mask in enumerate(masks):
        own = width * mask.shape[1] / widest
        parts.append((mask, (left + (width - own) / 2, top + row * pitch, own, height)))
    half = (pitch * (counted - 1) + height) / 2
    return parts, (left, top, width, half), (left, top + half, width, half)


def _print_jester(art: Art, sheet: Image.Image, margin: float, red: bool) -> None:
    size = (round(WIDTH - 2 * margin), randint(170, 250))
    picture = _recoloured(choice(art.jesters + art.courts[:2]), size) if random() < 0.6 else any_picture(art, *size)
    if random() < (0.1 if red else 0.8):
        picture = picture.convert("L")
    sheet.paste(picture, (round(margin), (HEIGHT - size[1]) // 2))


def _print_middle(art: Art, sheet: Image.Image, rank: str, pip: Pixels, ink: Colour, margin: float) -> None:
    margin = min(margin, 64)
    if rank in "JQK" or random() < 0.08:
        top = randint(18, 46)
        size = (round(WIDTH - 2 * margin), HEIGHT - 2 * top)
        picture = (
            _recoloured(choice(art.courts), size) if rank in "JQK" and random() < 0.85 else any_picture(art, *size)
        )
        sheet.paste(picture, (round(margin), top))
        if random() < 0.75:
            frame = (margin, top, WIDTH - margin, HEIGHT - top)
            ImageDraw.Draw(sheet).rectangle(
                frame, outline=choice([ink, (30, 30, 30), (40, 60, 150)]), width=randint(1, 2)
            )
        if random() < 0.75:
            box = (margin + uniform(2, 8), top + uniform(3, 10), uniform(26, 38), uniform(32, 44))
            ImageDraw.Draw(sheet).rectangle((margin + 2, top + 2, box[0] + box[2], box[1] + box[3]), fill="white")
            _stamp_twice(sheet, pip, box, ink)
    elif rank == "A":
        size = choice([uniform(36, 56), uniform(50, WIDTH - 2 * margin)])
        stamp(sheet, pip, ((WIDTH - size) / 2, HEIGHT / 2 - size * 0.58, size, size * 1.16), ink)
        for line in range(choice([0, 0, 2, 3])):
            write_anything(art, sheet, uniform(50, 70), 208 + line * 16, uniform(6, 12), ink)
    else:
        width = min(uniform(32, 48), (WIDTH - 2 * margin) / 2.5)
        height, top = width * uniform(1, 1.3), uniform(20, 46)
        across, down = WIDTH - 2 * margin - width, HEIGHT - 2 * top - height
        for column, row in PAIRED_PIPS[rank]:
            _stamp_twice(sheet, pip, (margin + column * across, top + row * down, width, height), ink)
        if rank in SINGLE_PIP:
            stamp(sheet, pip, (margin + across / 2, top + SINGLE_PIP[rank] * down, width, height), ink)


def _recoloured(picture: Pixels, size: tuple[int, int]) -> Image.Image:
    picture = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
    if random() < 0.3:
        picture = picture[:, :, sample(range(3), 3)]
    if random() < 0.6:
        picture = cv2.erode(picture, np.ones((2, 2), np.uint8))
    return Image.fromarray(picture[:, :: choice([1, -1])])
