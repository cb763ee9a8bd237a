"""What the games say, in the three languages."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, get_args

Language = Literal["zh-hans", "zh-hant", "en"]
LANGUAGES: tuple[Language, ...] = get_args(Language)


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

    def text(self, language: Language) -> str:
        return self.phrase.say(language).format_map(self.params)

    def as_json(self, language: Language) -> dict[str, Any]:
        return {"code": self.code, **self.params, "text": self.text(language)}
