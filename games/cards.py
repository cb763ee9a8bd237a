"""The 54 cards, and the many ways in which people type them."""

import re
import unicodedata
from collections.abc import Sequence

from games.errors import GameError, Illegal, Path
from games.reading import wrong_type
from games.text import Wording, clip

Card = str
"""A card is its code: rank then suit (`AS`, `TD`), or `BJ` or `RJ`."""

RANKS = "A23456789TJQK"
SUITS = "DCHS"
"""Weakest first, in both games."""
BLACK_JOKER, RED_JOKER = JOKERS = ("BJ", "RJ")
DECK: tuple[Card, ...] = (*(rank + suit for rank in RANKS for suit in SUITS), *JOKERS)
RUNS = tuple((RANKS + "A")[start : start + 5] for start in range(10))
"""The ranks of each straight, from A2345 up to TJQKA."""

_SUIT_SPELLINGS = {
    "S": "S ♠ ♤ 黑桃 葵扇",
    "H": "H ♥ ♡ ❤ 红桃 紅桃 红心 紅心",
    "C": "C ♣ ♧ 梅花 草花",
    "D": "D ♦ ♢ 方块 方塊 方片 方砖 方磚 阶砖 階磚",
}
_JOKER_SPELLINGS = {BLACK_JOKER: "BJ 小王 小鬼", RED_JOKER: "RJ 大王 大鬼"}
_SPELLINGS: dict[str, Card] = {
    **{
        spelling: rank + suit
        for suit, signs in _SUIT_SPELLINGS.items()
        for sign in signs.split()
        for rank, figure in (*zip(RANKS, RANKS, strict=True), ("T", "10"))
        for spelling in (sign + figure, figure + sign)
    },
    **{spelling: joker for joker, spellings in _JOKER_SPELLINGS.items() for spelling in spellings.split()},
}

_SUIT = "|".join(" ".join(_SUIT_SPELLINGS.values()).split())
_JOKER = "|".join(" ".join(_JOKER_SPELLINGS.values()).split())
# No rank is also a suit, so cards typed with nothing between them read only one way.
_CARD = re.compile(f"(?:{_SUIT})(?:10|[{RANKS}])|(?:10|[{RANKS}])(?:{_SUIT})|{_JOKER}")
_WORD = re.compile(r"[^\s,、，､]+")
_LONGEST_WORD = 500
_EMOJI_SELECTORS = re.compile("[\ufe0e\ufe0f]")

_UNKNOWN_CARD = Wording("unknown_card", "“{given}”不是一张牌。", "「{given}」不是一張牌。", "“{given}” is not a card.")
_CARD_TWICE = Wording(
    "card_twice", "{card:card}出现了两次。", "{card:card}出現了兩次。", "The {card:card} is there twice."
)
_CARD_SHARED = Wording(
    "card_twice",
    "{card:card}同时出现在{other_seat:seat}和{seat:seat}的手牌里。",
    "{card:card}同時出現在{other_seat:seat}和{seat:seat}的手牌裡。",
    "The {card:card} is held by both {other_seat:seat} and {seat:seat}.",
)
AT_SEAT = Wording("at_seat", "{seat:seat}：", "{seat:seat}：", "{seat:Seat}: ")
_AT_HAND = Wording("at_hand", "手牌 {index}：", "手牌 {index}：", "Hand {index}: ")


def read_cards(typed: object, path: Path = ()) -> tuple[Card, ...]:
    """Distinct cards, in the order typed, from one string or from a list with a card in each place."""
    if isinstance(typed, str):
        cards = _read_string(typed, path)
    elif isinstance(typed, list | tuple):
        cards = _read_list(typed, path)
    else:
        raise wrong_type("cards", path)
    if len(set(cards)) < len(cards):
        index = next(index for index, card in enumerate(cards) if card in cards[:index])
        raise Illegal(_CARD_TWICE(card=cards[index]), card_path(typed, path, index))
    return cards


def card_path(typed: object, path: Path, index: int) -> Path:
    """The error path of one typed card: its index in a list, or just `path` if the cards came as one string."""
    return path if isinstance(typed, str) else (*path, index)


def refuse_shared_cards(hands: Sequence[Sequence[Card] | None], paths: Sequence[Path]) -> None:
    """Refuses a card that is in two hands. `hands` and `paths` are both by seat."""
    holders: dict[Card, int] = {}
    for seat, hand in enumerate(hands):
        for card in hand or ():
            if holders.setdefault(card, seat) != seat:
                raise Illegal(_CARD_SHARED(card=card, seat=seat, other_seat=holders[card]), paths[seat])


def at_hand(error: GameError, index: int) -> GameError:
    """The same refusal, led by which hand of a list it is about."""
    return error.after(_AT_HAND(index=index))


def _read_string(typed: str, path: Path) -> tuple[Card, ...]:
    try:
        return tuple([_SPELLINGS[word] for word in typed.split()])
    except KeyError:
        return tuple(card for word in _WORD.findall(typed) for card in _read_word(word, path))


def _read_list(typed: Sequence[object], path: Path) -> tuple[Card, ...]:
    try:
        return tuple([_SPELLINGS[item] for item in typed])  # type: ignore[index]
    except (KeyError, TypeError):
        return tuple(_read_item(item, (*path, index)) for index, item in enumerate(typed))


def _read_word(word: str, path: Path) -> list[Card]:
    plain = _plain(word)
    spellings = _CARD.findall(plain)
    if "".join(spellings) != plain:
        raise Illegal(_UNKNOWN_CARD(given=clip(word)), path)
    return [_SPELLINGS[spelling] for spelling in spellings]


def _read_item(item: object, path: Path) -> Card:
    if not isinstance(item, str):
        raise wrong_type("string", path)
    card = _SPELLINGS.get(_plain(item).strip())
    if card is None:
        raise Illegal(_UNKNOWN_CARD(given=clip(item)), path)
    return card


def _plain(typed: str) -> str:
    if len(typed) > _LONGEST_WORD:  # Normalising a long run of combining marks takes quadratic time.
        return typed
    return _EMOJI_SELECTORS.sub("", unicodedata.normalize("NFKC", typed).upper())
