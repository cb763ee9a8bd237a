import re
import sys
from string import Formatter

import pytest

from games.text import Message, Phrase, Wording

PAYS = Wording("pays", "{a:seat}付{b:seat}", "{a:seat}付{b:seat}", "{a:Seat} pays {b:seat}")


def wordings():
    modules = [module for name, module in sys.modules.items() if name.startswith("games.")]
    values = [value for module in modules for value in vars(module).values()]
    nested = [item for value in values if isinstance(value, dict) for item in value.values()]
    return [value for value in values + nested if isinstance(value, Wording)]


def fields(sentence):
    return {name.partition("[")[0] for _, name, _, _ in Formatter().parse(sentence) if name}


def test_every_sentence_uses_the_same_parameters_in_each_language():
    assert len(wordings()) > 80
    for wording in wordings():
        assert re.fullmatch(r"[a-z]+(_[a-z]+)*", wording.code)
        hans, hant, en = map(fields, wording.phrase)
        assert hans == hant == en, wording.code
        assert en.isdisjoint({"code", "text"}), wording.code


@pytest.mark.parametrize(
    ("language", "names", "text"),
    [
        ("en", None, "Seat 0 pays seat 2"),
        ("zh-hans", None, "0号位付2号位"),
        ("en", ["de Vries", "x", "{b}"], "de Vries pays {b}"),
        ("en", [None], "Seat 0 pays seat 2"),
    ],
)
def test_seats_go_by_name_where_names_are_given(language, names, text):
    assert PAYS(a=0, b=2).as_json(language, names) == {"code": "pays", "a": 0, "b": 2, "text": text}


def test_ordinary_format_specs_still_work():
    assert Message("n", Phrase("", "", "{n:+,d}"), {"n": 1000}).text("en") == "+1,000"
