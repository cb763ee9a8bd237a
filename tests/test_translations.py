"""Every string marked for translation has both Chinese forms, with the same placeholders."""

import re
from io import BytesIO
from pathlib import Path

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import read_po
from django.utils.translation import templatize

LEDGER = Path(__file__).parent.parent / "ledger"
KEYWORDS = {**DEFAULT_KEYWORDS, "gettext_lazy": None, "gettext_noop": None, "ngettext_lazy": (1, 2)}
KEYWORDS["pgettext_lazy"] = KEYWORDS["pgettext"]
# What templatize leaves of a template is filler, with calls such as gettext(u'…') in it.
STRING = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
TEMPLATE_CALL = re.compile(rf"\b(?:n?p?gettext|_)\({STRING}(?:, {STRING})*")


def marked_in(file):
    """Pairs of context and message."""
    source = file.read_text(encoding="utf-8")
    if file.suffix in (".html", ".txt"):
        calls = TEMPLATE_CALL.findall(templatize(source))
        source = "\n".join(call + (", 1)" if call.startswith("n") else ")") for call in calls)
    kind = "javascript" if file.suffix == ".js" else "python"
    for _line, message, _comments, context in extract(kind, BytesIO(source.encode()), KEYWORDS):
        yield context, message if isinstance(message, str) else message[0]


def source_files(folder=LEDGER):
    return sorted(file for file in folder.rglob("*") if file.suffix in (".py", ".html", ".txt", ".js"))


def translations(locale):
    for file in sorted(LEDGER.rglob(f"locale/{locale}/LC_MESSAGES/*.po")):
        with file.open("rb") as text:
            yield from (message for message in read_po(text) if message.id and not message.fuzzy)


def first(text):
    return text if isinstance(text, str) else text[0]


def placeholders(text):
    return set(re.findall(r"%\(\w+\)|\{\w+\}", text))


@pytest.mark.parametrize("locale", ["zh_Hans", "zh_Hant"])
def test_nothing_is_untranslated(locale):
    translated = {(each.context, first(each.id)) for each in translations(locale) if first(each.string)}
    marked = {message for file in source_files() for message in marked_in(file)}

    assert (None, "This session is closed. An admin of the club can reopen it.") in marked
    assert sorted(marked - translated, key=str) == []


@pytest.mark.parametrize("locale", ["zh_Hans", "zh_Hant"])
def test_translations_keep_their_placeholders(locale):
    for each in translations(locale):
        assert placeholders(first(each.string)) == placeholders(each.id if isinstance(each.id, str) else each.id[1]), (
            each.id
        )
