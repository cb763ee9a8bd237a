"""Strict reading of JSON values: a wrong shape is Malformed, a wrong value Illegal."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from games.errors import Illegal, Malformed, Path
from games.text import Phrase, Wording, clip

_KINDS = {
    "object": Phrase("对象", "物件", "an object"),
    "list": Phrase("列表", "清單", "a list"),
    "integer": Phrase("整数", "整數", "a whole number"),
    "boolean": Phrase("布尔值（true 或 false）", "布林值（true 或 false）", "true or false"),
    "string": Phrase("字符串", "字串", "a string"),
    "cards": Phrase("牌的列表或一个字符串", "牌的清單或一個字串", "a list of cards, or one string"),
}
_WRONG_TYPE = Wording(
    "wrong_type",
    "{field} 必须是{expected:term}。",
    "{field} 必須是{expected:term}。",
    "{field} must be {expected:term}.",
    _KINDS,
)
_WRONG_DOCUMENT = Wording(
    "wrong_type", "这里需要{expected:term}。", "這裡需要{expected:term}。", "Expected {expected:term}.", _KINDS
)
MISSING_FIELD = Wording("missing_field", "缺少 {field}。", "缺少 {field}。", "{field} is missing.")
UNKNOWN_FIELD = Wording(
    "unknown_field", "这里没有“{field}”这个字段。", "這裡沒有「{field}」這個欄位。", "“{field}” is not a field here."
)
_OUT_OF_RANGE = Wording(
    "out_of_range",
    "{field} 必须在 {min} 到 {max} 之间。",
    "{field} 必須在 {min} 到 {max} 之間。",
    "{field} must be from {min} to {max}.",
)
_UNKNOWN_CHOICE = Wording(
    "unknown_choice",
    "{field} 不能是“{given}”，可选：{choices:list}。",
    "{field} 不能是「{given}」，可選：{choices:list}。",
    "{field} can't be “{given}”. The choices are {choices:list}.",
)
_LISTED_TWICE = Wording(
    "listed_twice",
    "{given} 在 {field} 里出现了两次。",
    "{given} 在 {field} 裡出現了兩次。",
    "{given} is in {field} twice.",
)


def field_name(path: Path) -> str:
    """A path as a reader would write it: seats[1].bet."""
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path).removeprefix(".")


def wrong_type(expected: str, path: Path) -> Malformed:
    if any(isinstance(step, str) for step in path):
        return Malformed(_WRONG_TYPE(field=field_name(path), expected=expected), path)
    return Malformed(_WRONG_DOCUMENT(expected=expected), path)


def read_object(
    value: object,
    path: Path,
    required: Collection[str] = (),
    optional: Collection[str] = (),
    unknown: Wording = UNKNOWN_FIELD,
) -> Mapping[str, Any]:
    """The value, if it is an object with every `required` field and none but those and the `optional`."""
    if not isinstance(value, Mapping):
        raise wrong_type("object", path)
    for name in value:
        if name not in required and name not in optional:
            shown = clip(str(name))
            raise Malformed(unknown(field=shown), (*path, shown))
    for name in required:
        if name not in value:
            raise Malformed(MISSING_FIELD(field=field_name((*path, name))), (*path, name))
    return value


def read_list(value: object, path: Path) -> Sequence[Any]:
    if not isinstance(value, list | tuple):
        raise wrong_type("list", path)
    return value


def read_integer(value: object, path: Path, lowest: int, highest: int) -> int:
    if not isinstance(value, int) or isinstance(value, bool):
        raise wrong_type("integer", path)
    if not lowest <= value <= highest:
        raise Illegal(_OUT_OF_RANGE(field=field_name(path), min=lowest, max=highest), path)
    return value


def read_boolean(value: object, path: Path) -> bool:
    if not isinstance(value, bool):
        raise wrong_type("boolean", path)
    return value


def read_choice(value: object, path: Path, choices: Collection[str]) -> str:
    if not isinstance(value, str):
        raise wrong_type("string", path)
    if value not in choices:
        raise Illegal(_UNKNOWN_CHOICE(field=field_name(path), given=clip(value), choices=list(choices)), path)
    return value


def refuse_repeats(items: Sequence[str | int], path: Path) -> None:
    """Refuses an item that is listed twice. The items must have been read already, since one is echoed."""
    for index, item in enumerate(items):
        if item in items[:index]:
            raise Illegal(_LISTED_TWICE(field=field_name(path), given=item), (*path, index))
