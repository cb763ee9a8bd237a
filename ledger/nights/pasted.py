"""Names as they are pasted from a chat: one on a line, `甲，乙、丙`, or a numbered 接龙.

Known names are looked for first. The rest is a fair reading, which the organiser sees before any player is made.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from ledger.clubs.models import NAME_LENGTH
from ledger.clubs.names import name_key

NUMBERED = re.compile(r"\s*(?:[(（]?(\d{1,4})(?:\s*[.．。、,，:：)）]|\s|$)|[①-⑳])(.*)")
NEXT_NUMBER = re.compile(r"\s(?=\d{1,4}[.．、]\D)")
# A colon between digits is a time's.
TEAM = re.compile(r"([^:：,，(（]{1,64})(?:(?<!\d)[:：]|[:：](?!\d))(.*)")
SEPARATORS = re.compile(r"[,，、;；\t]")
REMARK = re.compile(r"[,，、;；\t:：。!！(（\[【+＋➕]|\d{1,2}[:：点點]|\s[\d\-—]")
BRACKETS = re.compile(r"[(（\[【][^(（\[【)）\]】]*[)）\]】]")
CHINESE = re.compile(r"[\u3400-\u9fff]")
# What WeChat puts at the top of a 接龙 and before its example line, and a line that starts with a date or a time.
HEADING = re.compile(r"\s*(?:#?\s*接[龙龍]|例[\s:：]|\d{1,4}(?:[.．:：/-]\d|[年月]))")
MARKS = " \t,，、;；:：。"


@dataclass(frozen=True, slots=True)
class PastedName:
    line: str
    name: str = ""
    """Blank for a line that wasn't taken for anyone."""
    team: str = ""
    remark: str = ""


def read_names(text: str, known: Collection[str] = ()) -> Iterator[PastedName]:
    """Yields each name in pasted text, and each line that holds none. `known` has the `name_key` of known names.

    In a numbered list only those lines count, and what follows the name is a remark. `红队：甲、乙` gives a team.
    """
    lines = [line.strip() for line in text.splitlines() if name_key(line)]
    lines = [each for line in lines for each in (NEXT_NUMBER.split(line) if NUMBERED.match(line) else [line])]
    numbered = _numbered(lines, known)
    for at, line in enumerate(lines):
        if at in numbered:
            found = _names_in(line, numbered[at], known, numbered=True)
        elif name_key(line) in known or not (numbered or HEADING.match(line)):
            found = _names_in(line, line, known, numbered=False)
        else:
            found = []
        if found or name_key(numbered.get(at, line)):
            yield from found or [PastedName(line)]


def _numbered(lines: list[str], known: Collection[str]) -> dict[int, str]:
    """What follows the number on each line of a numbered list, by the line's index."""
    found: dict[int, str] = {}
    numbers = [0]
    for at, line in enumerate(lines):
        if name_key(line) in known or not (match := NUMBERED.fullmatch(line)):
            continue
        number, rest = int(match[1] or numbers[-1] + 1), match[2]
        # `12.30 周三比赛` is a date, where `3.3哥` after line 2 is a name.
        if rest[:1].isdigit() and not _known_start(rest, known) and not (found and number == numbers[-1] + 1):
            continue
        # `16 人满` above line 1 is a heading.
        if number == 1 and 1 not in numbers:
            found = {at: rest for at, rest in found.items() if _known_start(rest, known)}
        found[at] = rest.strip()
        numbers.append(number)
    return found


def _names_in(line: str, text: str, known: Collection[str], *, numbered: bool) -> list[PastedName]:
    team = ""
    if name_key(text) not in known and (match := TEAM.fullmatch(text)) and name_key(match[1]) not in known:
        team, text = match[1].strip(), match[2].strip()
    found = _one_entry(text, known) if numbered and not team else _several(text, known)
    return [PastedName(line, name, team, remark.strip(MARKS)) for name, remark in found if name_key(name)]


def _one_entry(text: str, known: Collection[str]) -> list[tuple[str, str]]:
    """Names and remarks on a numbered line. A further name must be known, or follow a 、."""
    name, rest = _first_name(text, known)
    found = [(name, "")]
    for part in re.split(r"(?=[,，、;；\t])", _bracketed_whole(rest)):
        other, remark = _first_name(part.strip(MARKS), known)
        if part.startswith("、") or (name_key(other) in known and not remark):
            found.append((other, remark))
        else:
            found[-1] = found[-1][0], found[-1][1] + part
    return found


def _several(text: str, known: Collection[str]) -> list[tuple[str, str]]:
    """Names and remarks on a line with no number. Marks part them, and so do spaces between Chinese or known names."""
    found: list[tuple[str, str]] = []
    for part in [text] if name_key(text) in known else SEPARATORS.split(_bracketed_whole(text)):
        part = part.strip().rstrip("。")
        words = part.split()
        each_known = [name_key(word) in known for word in words]
        if name_key(part) in known or len(words) < 2:
            found.append(_first_name(part, known))
        elif [len(word) for word in words] == [1, 1] and CHINESE.match(part) and not all(each_known):
            if name_key("".join(words)) not in known:
                # `张 三` could be one name or two, so the line is left for the organiser.
                return []
            found.append(("".join(words), ""))
        elif all(is_known or CHINESE.match(word) for word, is_known in zip(words, each_known, strict=True)) and (
            CHINESE.match(part) or all(each_known)
        ):
            found += [_first_name(word, known) for word in words]
        elif any(each_known[:1]) or REMARK.search(part):
            found.append(_first_name(part, known))
        else:
            found.append((part, ""))
    return found


def _bracketed_whole(text: str) -> str:
    """The text with no separator left inside brackets."""
    return BRACKETS.sub(lambda match: SEPARATORS.sub("/", match[0]), text)


def _known_start(text: str, known: Collection[str]) -> int:
    """The length of the longest known name with which the text starts, or 0."""
    for end in range(min(len(text), 2 * NAME_LENGTH), 0, -1):
        # `Mary Ann` is not Mary with a remark.
        goes_on = (end < len(text) and text[end - 1 : end + 1].isalnum()) or re.match(r" [A-Z]", text[end : end + 2])
        if not (goes_on or text[end - 1].isspace()) and name_key(text[:end]) in known:
            return end
    return 0


def _first_name(text: str, known: Collection[str]) -> tuple[str, str]:
    """Parts text into the name that it starts with and the rest."""
    if end := _known_start(text, known):
        return text[:end].strip(), text[end:]
    end = match.start() if (match := REMARK.search(text, 1)) else len(text)
    words = text[:end].split()
    if [len(word) for word in words] == [1, 1] and all(map(CHINESE.match, words)):
        return "".join(words), text[end:]
    # A Latin name has spaces in it, and a Chinese one has none.
    if gap := re.search(r"\s" if CHINESE.match(text) else r"\s(?=[\u3400-\u9fff])", text[:end]):
        end = gap.start()
    return text[:end].strip(), text[end:]
