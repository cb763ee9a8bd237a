"""Lays cards on a table and photographs them badly."""

import cmath
import math
from collections import deque
from random import choice, gauss, randint, random, randrange, uniform
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from ledger.photos.indices import Index
from ledger.photos.training.art import Art, Pixels
from ledger.photos.training.faces import (
    HEIGHT,
    WIDTH,
    Face,
    any_colour,
    any_picture,
    print_back,
    print_card,
    write_anything,
)

SIDE = 240
TABLE_SIDE = 400
# A card's outline, with its round corners.
OUTLINE = np.array(
    [
        (x + 11 * math.cos(angle), y + 11 * math.sin(angle))
        for quarter, (x, y) in enumerate([(WIDTH - 12, HEIGHT - 12), (12, HEIGHT - 12), (12, 12), (WIDTH - 12, 12)])
        for angle in np.linspace(quarter, quarter + 1, 4) * math.pi / 2
    ]
)


class Shown(NamedTuple):
    """An index in a scene."""

    index: Index
    rank: int
    suit: int
    # How much can be seen of the rank or of the suit, whichever is the more hidden.
    visible: float


class Scene(NamedTuple):
    picture: Pixels
    shown: list[Shown]


class Studio:
    """Makes scenes from a stock of cards and tables, which it renews a little for each."""

    def __init__(self, art: Art) -> None:
        self.art = art
        self.cards = deque((print_card(art) for _ in range(400)), 400)
        self.backs = [print_back(art) for _ in range(40)]
        self.tables = deque((_table(art) for _ in range(80)), 80)
        self.grain = np.random.standard_normal((2 * SIDE, 2 * SIDE, 3)).astype(np.float32)

    def scene(self) -> Scene:
        if random() < 0.5:
            self.cards.append(print_card(self.art))
        if random() < 0.04:
            self.tables.append(_table(self.art))
        left, top, span = randrange(120), randrange(120), randint(120, 280)
        table = cv2.resize(choice(self.tables)[top : top + span, left : left + span], (SIDE, SIDE))
        picture = cv2.rotate(table, randrange(3))
        # Which card is uppermost at each pixel, counting from 1.
        uppermost = np.zeros((SIDE, SIDE), np.uint8)

        places = _arrangement()
        camera, edge = _camera(places), uniform(90, 235)
        laid = []
        for number, place in enumerate(places, 1):
            face = choice(self.backs if random() < 0.03 else self.cards)
            _lay(picture, uppermost, number, face, camera @ place, edge)
            laid += [(number, face, _projected(mark, camera @ place)) for mark in face.marks]
        if random() < 0.25:
            _lay_finger(picture, uppermost)
        if random() < 0.08:  # A crease, a scratch or a cable.
            ends = np.random.randint(0, SIDE, (2, 2)).tolist()
            cv2.line(picture, *ends, any_colour(), randint(1, 4), cv2.LINE_AA)
        shown = [_shown(uppermost, *each) for each in laid]
        return Scene(self._developed(_lit(picture)), [each for each in shown if each.visible])

    def _developed(self, picture: NDArray[np.float32]) -> Pixels:
        """The scene as a phone saves it: out of focus or shaken, grainy, sharpened and compressed."""
        fault = random()
        if fault < 0.35:
            picture = cv2.GaussianBlur(picture, (0, 0), uniform(0.5, 1.5))
        elif fault < 0.45:
            reach = cmath.rect(uniform(1, 3), uniform(0, math.pi))
            x, y = round(reach.real), round(reach.imag)
            streak = cv2.line(np.zeros((7, 7), np.float32), (3 - x, 3 - y), (3 + x, 3 + y), 1)
            picture = cv2.filter2D(picture, -1, streak / streak.sum())
        side = round(SIDE * uniform(0.5, 0.85)) if fault > 0.7 else SIDE
        picture = cv2.resize(picture, (side, side), interpolation=cv2.INTER_AREA)
        left, top = randrange(SIDE), randrange(SIDE)
        picture = cv2.scaleAdd(self.grain[top : top + side, left : left + side], abs(gauss(0, 4)), picture)
        if random() < 0.3:
            amount = uniform(0.3, 1.2)
            picture = cv2.addWeighted(picture, 1 + amount, cv2.blur(picture, (3, 3)), -amount, 0)
        curve = np.uint8(255 * np.linspace(0, 1, 256) ** math.exp(gauss(0, 0.2)))
        saved = cv2.LUT(np.uint8(picture.clip(0, 255)), curve)
        if random() < 0.7:
            _, jpeg = cv2.imencode(
                ".jpg", cv2.cvtColor(saved, cv2.COLOR_RGB2BGR), [cv2.IMWRITE_JPEG_QUALITY, randint(40, 95)]
            )
            saved = cv2.imdecode(jpeg, cv2.IMREAD_COLOR_RGB)
        return cv2.resize(saved, (SIDE, SIDE))


def _table(art: Art) -> Pixels:
    """Wood, felt, cloth or a printed sheet, with things lying on it."""
    shade = np.zeros((TABLE_SIDE, TABLE_SIDE), np.float32)
    stretch = choice([1, 1, 6, 25])
    for cells in (4, 14, 50, 130, 300):
        noise = np.random.standard_normal((cells, max(2, cells // stretch))).astype(np.float32)
        shade += cv2.resize(noise, shade.shape, interpolation=cv2.INTER_CUBIC) * abs(gauss(0, 0.11))
    colour = choice([any_colour(), any_colour(), (150, 105, 60), (25, 110, 70), (225, 222, 215)])
    sheet = Image.fromarray(np.uint8(((1 + shade[..., None]) * colour).clip(0, 255)))
    kind = random()
    if kind < 0.25:
        side = randint(16, 300)
        tile = choice([np.asarray(any_picture(art, side, side)), cv2.resize(choice(art.courts), (side, side))])
        cloth = np.tile(tile, (TABLE_SIDE // side + 1, TABLE_SIDE // side + 1, 1))[:TABLE_SIDE, :TABLE_SIDE]
        sheet = Image.blend(sheet, Image.fromarray(cloth), uniform(0.3, 1))
    draw = ImageDraw.Draw(sheet)
    for _ in range(choice([0, 0, 4, 14])):
        left, top = randrange(TABLE_SIDE), randrange(TABLE_SIDE)
        box = (left, top, left + randint(4, 150), top + randint(4, 150))
        choice([draw.ellipse, draw.rectangle, draw.line])(box, fill=any_colour(), width=randint(1, 6))
    if kind > 0.7:
        ink = choice([(20, 20, 20), (190, 30, 30), any_colour()])
        for _ in range(randint(5, 40)):
            write_anything(art, sheet, uniform(-20, TABLE_SIDE), uniform(0, TABLE_SIDE), uniform(8, 36), ink)
    turn = cv2.getRotationMatrix2D((TABLE_SIDE / 2, TABLE_SIDE / 2), choice([0, uniform(0, 360)]), 1)
    return cv2.warpAffine(np.asarray(sheet), turn, shade.shape, borderMode=cv2.BORDER_REFLECT)


def _placed(angle: float, pivot: complex, at: complex) -> NDArray:
    """The matrix that turns a card about `pivot` and puts that point at `at`."""
    turn = cmath.rect(1, angle)
    shift = at - pivot * turn
    return np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag], [0, 0, 1]])


def _arrangement() -> list[NDArray]:
    """Where each card lies, the lowest first: fanned, spread, side by side or thrown down."""
    kind, middle = random(), complex(WIDTH, HEIGHT) / 2
    if kind < 0.42:
        pivot, gap = complex(uniform(10, 110), uniform(230, 520)), uniform(30, 62)
        angles = np.cumsum([gap / pivot.imag * uniform(0.75, 1.3) for _ in range(randint(4, 9))])
        places = [_placed(angle, pivot + complex(gauss(0, 2), gauss(0, 6)), 0) for angle in angles]
    elif kind < 0.68:
        step = complex(uniform(32, 85), gauss(0, 14)) if random() < 0.85 else complex(gauss(0, 15), uniform(70, 110))
        spread = range(randint(3, 7))
        places = [_placed(gauss(0, 0.05), middle, step * n + complex(gauss(0, 4), gauss(0, 7))) for n in spread]
    elif kind < 0.8:
        grid = [complex(x * uniform(205, 235), y * uniform(295, 320)) for x in range(3) for y in range(2)]
        places = [_placed(gauss(0, 0.05), middle, at) for at in grid]
    else:
        places = [_placed(uniform(0, 7), middle, complex(gauss(0, 130), gauss(0, 130))) for _ in range(randint(1, 6))]
    return places


def _camera(places: list[NDArray]) -> NDArray:
    """A view from any side, near or far, straight down or at a slant, mostly aimed at an index."""
    aim = _projected(np.array([(25, 45)]), choice(places))[0]
    if random() < 0.3:
        aim = _projected(np.array([(WIDTH / 2, HEIGHT / 2)]), places[-1])[0]
    zoom = math.exp(uniform(math.log(0.42), math.log(1.1))) if random() < 0.95 else uniform(1.1, 1.8)
    slant = uniform(0.42, 0.9) if random() < 0.4 else uniform(0.9, 1)
    lens = np.array([[zoom / slant**0.5, 0, 0], [0, zoom * slant**0.5, 0], [0, (slant - 1) * uniform(0, 0.0009), 1]])
    narrow = np.diag([uniform(0.9, 1.1), 1, 1])
    facing = gauss(0, 0.4) if random() < 0.3 else uniform(0, 2 * math.pi)
    centre = complex(gauss(SIDE / 2, 28), gauss(SIDE / 2, 28))
    return (
        _placed(choice([0, uniform(0, 7)]), 0, centre)
        @ lens
        @ _placed(facing, 0, 0)
        @ narrow
        @ _placed(0, complex(*aim), 0)
    )


def _projected(points: NDArray, matrix: NDArray) -> NDArray:
    return cv2.perspectiveTransform(np.float64(points)[None], matrix)[0]


def _lay(picture: Pixels, uppermost: Pixels, number: int, face: Face, matrix: NDArray, edge: float) -> None:
    outline = _projected(OUTLINE, matrix)
    left, top = np.int32(outline.min(0).clip(0, SIDE))
    right, bottom = np.int32((outline.max(0) + 1).clip(0, SIDE))
    if right <= left or bottom <= top:
        return
    level = min(2, max(0, round(-0.25 - math.log2(cv2.contourArea(np.float32(outline)) / WIDTH / HEIGHT) / 2)))
    # OpenCV counts from the middle of a pixel, and everything else here from its corner.
    sampled = _placed(0, complex(left + 0.5, top + 0.5), 0) @ matrix @ np.diag([2**level, 2**level, 1])
    size = (right - left, bottom - top)
    card = cv2.warpPerspective(
        face.sizes[level], sampled @ _placed(0, 0, 0.5 + 0.5j), size, borderMode=cv2.BORDER_REPLICATE
    )
    polygon = np.int32((outline - 0.5) * 8)
    cv2.fillConvexPoly(uppermost, polygon, number, cv2.LINE_8, 3)
    window = np.s_[top:bottom, left:right]
    cv2.copyTo(
        cv2.convertScaleAbs(card, alpha=uniform(0.93, 1)), np.uint8(uppermost[window] == number), picture[window]
    )
    cv2.polylines(picture, [polygon], True, (edge + uniform(-20, 20),) * 3, 1, cv2.LINE_AA, 3)


def _lay_finger(picture: Pixels, uppermost: Pixels) -> None:
    finger = ((uniform(0, SIDE), uniform(0, SIDE)), (uniform(25, 60), uniform(70, 170)), uniform(0, 180))
    tone = uniform(0.5, 1)
    cv2.ellipse(picture, finger, (240 * tone, uniform(165, 200) * tone, uniform(135, 170) * tone), -1, cv2.LINE_AA)
    cv2.ellipse(uppermost, finger, 0, -1)


def _shown(uppermost: Pixels, number: int, face: Face, mark: NDArray) -> Shown:
    top, foot = complex(*mark[0]), complex(*mark[1])
    seen = [0 <= x < SIDE and 0 <= y < SIDE and uppermost[int(y), int(x)] == number for x, y in mark[2:].tolist()]
    return Shown(Index((top + foot) / 2, foot - top), face.rank, face.suit, min(sum(seen[:6]), sum(seen[6:])) / 6)


def _lit(picture: Pixels) -> NDArray[np.float32]:
    """The scene under a lamp of any colour, with shadows and glare."""
    coarse = SIDE // 4
    light = cv2.resize(np.float32(np.random.uniform(uniform(0.55, 1), 1, (3, 3))), (coarse, coarse))
    if random() < 0.35:
        shadow = cv2.fillPoly(np.ones_like(light), [np.random.randint(-30, coarse + 30, (4, 2))], uniform(0.25, 0.8))
        light *= cv2.GaussianBlur(shadow, (0, 0), uniform(0.5, 5))
    level, warmth = uniform(0.2, 0.6) if random() < 0.2 else uniform(0.65, 1.2), gauss(0.03, 0.1)
    lamp = np.float32([1 + warmth, gauss(1, 0.025), 1 - 1.4 * warmth]) * level
    veil = np.full_like(light, abs(gauss(0, 0.1)))
    if random() < 0.3:
        spot = ((uniform(0, coarse), uniform(0, coarse)), (uniform(4, 30), uniform(8, 60)), uniform(0, 180))
        veil += cv2.GaussianBlur(cv2.ellipse(np.zeros_like(light), spot, uniform(0.25, 0.8), -1), (0, 0), uniform(1, 6))
    veil = veil.clip(0, 0.85)
    gain, glare = (
        cv2.resize(part[..., None] * lamp, (SIDE, SIDE)) for part in (light * (1 - veil), light * veil * 255)
    )
    vivid = uniform(0.6, 1.15)
    return cv2.transform(np.float32(picture), np.eye(3) * vivid + (1 - vivid) / 3) * gain + glare
