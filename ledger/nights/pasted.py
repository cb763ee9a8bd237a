"""Names as they are pasted from a chat: one on a line, `甲，乙、丙`, or a numbered 接龙."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from django.utils.translation import gettext as _

from ledger.clubs.names import name_key
from ledger.refusals import Invalid

NUMBERED = re.compile(r"\s*(?:[(（]?\d{1,4}\s*(?:[.．。、,，:：)）]|\s|$)|[①-⑳])\s*(.*)")
TEAM = re.compile(r"\s*([^:：]+?)\s*[:：](.*)")
SEPARATORS = re.compile(r"[,，、;；\t]")
CHINESE = re.compile(r"[\u3400-\u9fff]")
# What WeChat puts at the top of a 接龙, and before its example line.
HEADING = re.compile(r"\s*(?:#\s*接[龙龍]|例[\s:：])")


@dataclass(frozen=True, slots=True)
class Pasted:
    players: list[dict[str, str]]
    """Each once, with `name` and perhaps `team`."""
    left_out: list[str]
    """Lines, and ends of lines, that were not taken for names."""


def read_names(text: str, known: Collection[str] = ()) -> Pasted:
    """Reads players from pasted text. Refuses a line that could be read two ways.

    In a numbered list only the numbered lines count, and `红队：甲、乙` gives a team. Text whose `name_key` is among
    `known` is one name, whatever it holds.
    """
    lines = [line for line in text.splitlines() if name_key(line)]
    numbered = {line: match[1] for line in lines if name_key(line) not in known and (match := NUMBERED.fullmatch(line))}
    players: dict[str, dict[str, str]] = {}
    left_out: list[str] = []
    for line in lines:
        if name_key(line) not in known and (HEADING.match(line) or (numbered and line not in numbered)):
            left_out.append(line.strip())
            continue
        names, team = numbered.get(line, line), {}
        if name_key(names) not in known and (match := TEAM.fullmatch(names)):
            if not name_key(match[2]):
                left_out.append(line.strip())
                continue
            names, team = match[2], {"team": match[1]}
        for part in [names] if name_key(names) in known else SEPARATORS.split(names):
            found, remark = _names_in(part.strip().rstrip("。"), known, only_one=line in numbered)
            left_out += [remark] if remark else []
            for name in filter(name_key, found):
                players.setdefault(name_key(name), {"name": name}).update(team)
    return Pasted(list(players.values()), left_out)


def _names_in(part: str, known: Collection[str], *, only_one: bool) -> tuple[list[str], str]:
    """Splits text at its spaces into names and a remark.

    A Latin name has spaces in it. After a Chinese one comes another name or, in a 接龙, a remark.
    """
    words = part.split()
    if len(words) < 2 or name_key(part) in known or not CHINESE.search(words[0]):
        return [part], ""
    if [len(word) for word in words] == [1, 1] and not all(name_key(word) in known for word in words):
        if only_one or name_key("".join(words)) in known:
            return ["".join(words)], ""
        detail = _("Is “%(text)s” one name or two? Take the space out, or put a comma in its place.")
        raise Invalid("ambiguous_names", detail % {"text": part})
    if only_one:
        return words[:1], " ".join(words[1:])
    return (words, "") if all(map(CHINESE.search, words)) else ([part], "")
