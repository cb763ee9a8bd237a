"""What the games say, in the three languages.

Parameters stay plain JSON. A sentence says how to show one with a format spec: `{card:card}`, `{cards:cards}`,
`{rank:rank}`, `{seat:seat}` (`Seat` to start a sentence), `{seats:seats}`, `{type:term}` or `{choices:list}`.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from string import Formatter
from typing import Any, Literal, NamedTuple, get_args

Language = Literal["zh-hans", "zh-hant", "en"]
LANGUAGES: tuple[Language, ...] = get_args(Language)
SeatNames = Sequence[str | None]


class Phrase(NamedTuple):
    """One name or sentence in every language, so that none can be left out."""

    zh_hans: str
    zh_hant: str
    en: str

    def say(self, language: Language) -> str:
        return self[LANGUAGES.index(language)]


@dataclass(frozen=True, slots=True)
class Message:
    """A stable code, its parameters as JSON values, and the sentence that they fill."""

    code: str
    phrase: Phrase
    params: Mapping[str, Any] = field(default_factory=dict)
    terms: Mapping[str, Phrase] = field(default_factory=dict, repr=False, compare=False)
    """The names of the keys that the sentence shows with `:term`."""

    def text(self, language: Language, seat_names: SeatNames | None = None) -> str:
        return _Speaker(language, self.terms, seat_names or ()).vformat(self.phrase.say(language), (), self.params)

    def as_json(self, language: Language, seat_names: SeatNames | None = None) -> dict[str, Any]:
        return {"code": self.code, **self.params, "text": self.text(language, seat_names)}

    def after(self, opening: "Message") -> "Message":
        """The same message, led by words that say which seat, hand or move it is about."""
        phrase = Phrase(*(first + second for first, second in zip(opening.phrase, self.phrase, strict=True)))
        return Message(self.code, phrase, {**opening.params, **self.params}, self.terms)


class Wording:
    """A message that waits for its parameters."""

    def __init__(
        self, code: str, zh_hans: str, zh_hant: str, en: str, terms: Mapping[str, Phrase] | None = None
    ) -> None:
        self.code = code
        self.phrase = Phrase(zh_hans, zh_hant, en)
        self.terms = terms or {}

    def __call__(self, **params: object) -> Message:
        return Message(self.code, self.phrase, params, self.terms)


def clip(typed: str, limit: int = 40) -> str:
    """Input made fit to echo: short, and free of control characters and lone surrogates."""
    shown = "".join(character if character.isprintable() else "\ufffd" for character in typed[:limit])
    return shown + "…" if len(typed) > limit else shown


def show_card(card: str, language: Language) -> str:
    """A card's code as players write it: ♠K, ♦10, 大王."""
    if card in _JOKER_NAMES:
        return _JOKER_NAMES[card].say(language)
    return _SUIT_SIGNS[card[1]] + _show_rank(card[0])


def with_seat_numbers(names: Sequence[str], language: Language) -> SeatNames:
    """Adds each name's seat, as in "Mei (seat 3)", since both players and programmers read refusals."""
    return [_NAME_AND_SEAT.say(language).format(name, seat) for seat, name in enumerate(names)]


def _show_rank(rank: str) -> str:
    return "10" if rank == "T" else rank


_SUIT_SIGNS = {"S": "♠", "H": "♥", "C": "♣", "D": "♦"}
_JOKER_NAMES = {"RJ": Phrase("大王", "大王", "red joker"), "BJ": Phrase("小王", "小王", "black joker")}
_SEAT = Phrase("{}号位", "{}號位", "seat {}")
_NAME_AND_SEAT = Phrase("{}（{}号位）", "{}（{}號位）", "{} (seat {})")
_COMMA = Phrase("、", "、", ", ")


@dataclass(frozen=True)
class _Speaker(Formatter):
    language: Language
    terms: Mapping[str, Phrase]
    seat_names: SeatNames

    def format_field(self, value: Any, format_spec: str) -> str:
        match format_spec:
            case "card":
                return show_card(value, self.language)
            case "cards":
                return self._list(show_card(card, self.language) for card in value)
            case "rank":
                return _show_rank(value)
            case "seat":
                return self._name(value) or self._number(value)
            case "Seat":
                return self._name(value) or self._number(value).capitalize()
            case "seats":
                return self._list(self._name(seat) or self._number(seat) for seat in value)
            case "term":
                return self.terms[value].say(self.language)
            case "list":
                return self._list(map(str, value))
        return format(value, format_spec)

    def _name(self, seat: int) -> str | None:
        return self.seat_names[seat] if 0 <= seat < len(self.seat_names) else None

    def _number(self, seat: int) -> str:
        return _SEAT.say(self.language).format(seat)

    def _list(self, items: Iterable[str]) -> str:
        return _COMMA.say(self.language).join(items)
