"""Kinds of house rule. A rule is declared once, and from that is read, described for a form and given a schema."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from games import schema
from games.contract import MAX_SCORE, Json
from games.errors import Path
from games.reading import read_boolean, read_choice, read_integer, read_list, read_object, refuse_repeats
from games.text import Language, Phrase, Wording

_UNKNOWN_RULE = Wording(
    "unknown_house_rule", "没有“{field}”这条房规。", "沒有「{field}」這條房規。", "“{field}” is not a house rule."
)


@dataclass(frozen=True)
class HouseRule(ABC):
    """One rule: its name in JSON, its words, and how a value for it is checked."""

    name: str
    label: Phrase
    help: Phrase
    added_later: bool = field(default=False, kw_only=True)
    """Rules that an earlier release stored lack it, and mean its default."""

    @abstractmethod
    def initial(self) -> Any:
        """The rule's default, as a JSON value that the caller may keep."""

    @abstractmethod
    def read(self, given: object, current: Any, path: Path) -> Any: ...

    @abstractmethod
    def form(self, language: Language) -> Json:
        """Describes the rule for a form: its `kind`, and what is needed to draw that kind."""

    @abstractmethod
    def schema(self) -> Json: ...

    def describe(self, language: Language) -> Json:
        words = {"label": self.label.say(language), "help": self.help.say(language)}
        return {"name": self.name, **words, "default": self.initial(), **self.form(language)}


@dataclass(frozen=True)
class Number(HouseRule):
    """A whole number within limits."""

    default: int | None
    """None makes the rule optional: null turns it off."""
    lowest: int
    highest: int

    def initial(self) -> int | None:
        return self.default

    def read(self, given: object, current: Any, path: Path) -> int | None:
        if given is None and self.default is None:
            return None
        return read_integer(given, path, self.lowest, self.highest)

    def form(self, language: Language) -> Json:
        return {"kind": "integer", "min": self.lowest, "max": self.highest, "nullable": self.default is None}

    def schema(self) -> Json:
        number = schema.integer(self.help.en, self.lowest, self.highest)
        return schema.nullable(number) if self.default is None else number


@dataclass(frozen=True)
class Switch(HouseRule):
    """A house rule that is on or off."""

    default: bool

    def initial(self) -> bool:
        return self.default

    def read(self, given: object, current: Any, path: Path) -> bool:
        return read_boolean(given, path)

    def form(self, language: Language) -> Json:
        return {"kind": "boolean"}

    def schema(self) -> Json:
        return schema.boolean(self.help.en)


@dataclass(frozen=True)
class Choice(HouseRule):
    """One of a few named values."""

    choices: Mapping[str, Phrase]
    default: str | None = None
    """The first choice, unless another is named."""

    def initial(self) -> str:
        return self.default or next(iter(self.choices))

    def read(self, given: object, current: Any, path: Path) -> str:
        return read_choice(given, path, self.choices)

    def form(self, language: Language) -> Json:
        return {"kind": "choice", "choices": _labelled(self.choices, language)}

    def schema(self) -> Json:
        return schema.choice(self.help.en, self.choices)


@dataclass(frozen=True)
class Ordering(HouseRule):
    """Any of the choices, in any order. By default all, as declared."""

    choices: Mapping[str, Phrase]

    def initial(self) -> list[str]:
        return list(self.choices)

    def read(self, given: object, current: Any, path: Path) -> list[str]:
        chosen = [read_choice(item, (*path, index), self.choices) for index, item in enumerate(read_list(given, path))]
        refuse_repeats(chosen, path)
        return chosen

    def form(self, language: Language) -> Json:
        return {"kind": "ordering", "choices": _labelled(self.choices, language)}

    def schema(self) -> Json:
        return schema.array(self.help.en, schema.choice("One of them.", self.choices), uniqueItems=True)


@dataclass(frozen=True)
class Preset:
    """A named set of values for a `Numbers` rule."""

    label: Phrase
    values: Mapping[str, int]


@dataclass(frozen=True)
class Numbers(HouseRule):
    """A number for each key. Keys left out keep their value; a preset's name sets them all."""

    keys: Mapping[str, Phrase]
    default: Mapping[str, int]
    lowest: int
    highest: int
    presets: Mapping[str, Preset] = field(default_factory=dict)

    def initial(self) -> dict[str, int]:
        return dict(self.default)

    def read(self, given: object, current: Any, path: Path) -> dict[str, int]:
        if self.presets and isinstance(given, str):
            return dict(self.presets[read_choice(given, path, self.presets)].values)
        changes = read_object(given, path, optional=self.keys).items()
        return {**current, **{key: read_integer(n, (*path, key), self.lowest, self.highest) for key, n in changes}}

    def form(self, language: Language) -> Json:
        limits = {"min": self.lowest, "max": self.highest}
        return {"kind": "integers", "choices": _labelled(self.keys, language), **limits, "presets": list(self.presets)}

    def schema(self) -> Json:
        each = {key: schema.integer(label.en, self.lowest, self.highest) for key, label in self.keys.items()}
        table = schema.record(self.help.en, {}, each)
        if not self.presets:
            return table
        return {"description": self.help.en, "anyOf": [table, schema.choice("A preset.", self.presets)]}


@dataclass(frozen=True)
class Variant:
    """A way to play that tables know by name, and the house rules that make it."""

    label: Phrase
    rules: Mapping[str, Any]


class HouseRules:
    """All the house rules of one game."""

    def __init__(self, *rules: HouseRule, variants: Mapping[str, Variant] | None = None) -> None:
        self._rules = {rule.name: rule for rule in rules}
        self._variants = variants or {}

    def read(self, given: object, defaults: Mapping[str, Any] | None = None) -> Json:
        values = {name: rule.initial() for name, rule in self._rules.items()}
        for layer in (defaults, given):
            if layer is not None:
                for name, value in read_object(layer, (), optional=self._rules, unknown=_UNKNOWN_RULE).items():
                    values[name] = self._rules[name].read(value, values[name], (name,))
        return values

    def describe(self, language: Language) -> Json:
        return {
            "rules": self.read(None),
            "rule_fields": [rule.describe(language) for rule in self._rules.values()],
            "presets": {
                key: {"name": preset.label.say(language), "rules": {rule.name: dict(preset.values)}}
                for rule in self._rules.values()
                if isinstance(rule, Numbers)
                for key, preset in rule.presets.items()
            },
            "variants": {
                key: {"name": variant.label.say(language), "rules": dict(variant.rules)}
                for key, variant in self._variants.items()
            },
        }

    def schema(self) -> Json:
        each = {name: {**rule.schema(), "default": rule.initial()} for name, rule in self._rules.items()}
        for name in (name for name, rule in self._rules.items() if rule.added_later):
            each[name]["x-added-later"] = True
        return schema.record("House rules. Any that is left out keeps its default.", {}, each)


def _labelled(choices: Mapping[str, Phrase], language: Language) -> list[Json]:
    return [{"value": value, "label": label.say(language)} for value, label in choices.items()]


BASE = Number(
    "base",
    Phrase("底分", "底分", "Base"),
    Phrase("每笔得分都乘以底分。", "每筆得分都乘以底分。", "Multiplies every score."),
    default=1,
    lowest=1,
    highest=MAX_SCORE,
)
