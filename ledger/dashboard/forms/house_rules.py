"""A game's house rules as a form, drawn from the game's own description of them."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games import GAMES
from games.contract import Json
from ledger.dashboard.fields import WholeNumberField
from ledger.refusals import reader_language


@dataclass(frozen=True, slots=True)
class RuleGroup:
    rule: Json
    fields: list[forms.BoundField]
    presets: list[tuple[str, str]]
    """Each one's name, and the values that it gives the fields, as JSON."""


class HouseRulesForm(forms.Form):
    def __init__(self, game: str, current: Mapping[str, Any], **options: Any) -> None:
        super().__init__(**options)
        self.described = GAMES[game].describe(reader_language())
        self.names: dict[str, list[str]] = {}
        for rule in self.described["rule_fields"]:
            fields = dict(_fields(rule, current.get(rule["name"], rule["default"])))
            self.names[rule["name"]] = list(fields)
            self.fields.update(fields)

    def groups(self) -> Iterator[RuleGroup]:
        for rule in self.described["rule_fields"]:
            fields = [self[name] for name in self.names[rule["name"]]]
            yield RuleGroup(rule, fields, self._presets(rule) if rule.get("presets") else [])

    def _presets(self, rule: Json) -> list[tuple[str, str]]:
        name, presets = rule["name"], [self.described["presets"][key] for key in rule["presets"]]
        tables = [(_("Standard"), rule["default"]), *((each["name"], each["rules"][name]) for each in presets)]
        return [(title, json.dumps({f"rules_{name}_{key}": table[key] for key in table})) for title, table in tables]

    def rules(self) -> Json:
        return {rule["name"]: self._value(rule) for rule in self.described["rule_fields"]}

    def _value(self, rule: Json) -> Any:
        values = [self.cleaned_data[name] for name in self.names[rule["name"]]]
        match rule["kind"]:
            case "integers":
                return {choice["value"]: value for choice, value in zip(rule["choices"], values, strict=True)}
            case "ordering":
                return [value for value in values if value]
        return values[0]


def _fields(rule: Json, value: Any) -> Iterator[tuple[str, forms.Field]]:
    name, words = f"rules_{rule['name']}", {"label": rule["label"], "help_text": rule["help"], "initial": value}
    limits: Json = {"min_value": rule.get("min"), "max_value": rule.get("max")}
    choices = [(choice["value"], choice["label"]) for choice in rule.get("choices", ())]
    match rule["kind"]:
        case "integer":
            yield name, WholeNumberField(required=not rule["nullable"], **limits, **words)
        case "boolean":
            yield name, forms.BooleanField(required=False, **words)
        case "choice":
            yield name, forms.ChoiceField(choices=choices, **words)
        case "integers":
            for key, label in choices:
                yield f"{name}_{key}", WholeNumberField(label=label, initial=value[key], **limits)
        case "ordering":
            for place, chosen in enumerate([*value, *[""] * (len(choices) - len(value))]):
                options = [("", _("Not used")), *choices]
                field = forms.ChoiceField(label=str(place + 1), choices=options, initial=chosen, required=False)
                yield f"{name}_{place}", field


def rules_in_words(game: str, rules: Mapping[str, Any]) -> list[tuple[str, str]]:
    """Each rule's label and value."""
    described = GAMES[game].describe(reader_language())["rule_fields"]
    return [(rule["label"], _in_words(rule, rules.get(rule["name"], rule["default"]))) for rule in described]


def _in_words(rule: Json, value: Any) -> str:
    labels = {choice["value"]: choice["label"] for choice in rule.get("choices", ())}
    match rule["kind"]:
        case "boolean":
            return _("Yes") if value else _("No")
        case "choice":
            return str(labels[value])
        case "integers":
            named = {n: [label for key, label in labels.items() if value[key] == n] for n in value.values()}
            return "\n".join(f"{' / '.join(named[n])} → {n}" for n in sorted(named, reverse=True))
        case "ordering":
            return " > ".join(labels[key] for key in value) or _("Not used")
    return _("Not used") if value is None else str(value)
