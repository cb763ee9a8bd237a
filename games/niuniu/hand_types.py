"""The twenty types of hand, and what each pays."""

from games.text import Phrase

SPECIAL_NAMES = {
    "hydrogen_bomb": Phrase("氢弹牛", "氫彈牛", "Hydrogen bomb"),
    "five_small": Phrase("五小牛", "五小牛", "Five small"),
    "straight_flush": Phrase("顺金牛", "順金牛", "Straight flush"),
    "bomb": Phrase("炸弹", "炸彈", "Bomb"),
    "five_faces": Phrase("五花牛", "五花牛", "Five faces"),
    "full_house": Phrase("葫芦牛", "葫蘆牛", "Full house"),
    "flush": Phrase("同花牛", "同花牛", "Flush"),
    "straight": Phrase("顺子牛", "順子牛", "Straight"),
    "four_faces": Phrase("四花牛", "四花牛", "Four faces"),
}
_ORDINARY_NAMES = {
    "niu_niu": Phrase("牛牛", "牛牛", "Niu niu"),
    **{
        f"niu_{points}": Phrase(f"牛{numeral}", f"牛{numeral}", f"Niu {points}")
        for points, numeral in zip(range(9, 0, -1), "九八七六五四三二一", strict=True)
    },
    "no_niu": Phrase("无牛", "無牛", "No niu"),
}
TYPE_NAMES = SPECIAL_NAMES | _ORDINARY_NAMES

# Each is strongest first.
SPECIALS = tuple(SPECIAL_NAMES)
ORDINARY = tuple(_ORDINARY_NAMES)
TYPES = SPECIALS + ORDINARY


def _by_type(specials: tuple[int, ...], ordinary: tuple[int, ...]) -> dict[str, int]:
    return dict(zip(TYPES, specials + ordinary, strict=True))


STANDARD_MULTIPLIERS = _by_type((5, 5, 5, 4, 4, 4, 4, 4, 4), (3, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1))
HIGH_MULTIPLIERS = _by_type((6, 6, 6, 5, 5, 5, 5, 5, 5), (4, 3, 2, 2, 1, 1, 1, 1, 1, 1, 1))
LINEAR_MULTIPLIERS = _by_type((19, 18, 17, 16, 15, 14, 13, 12, 11), (10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 1))
