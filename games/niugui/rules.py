"""Niugui's house rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from games.contract import MAX_SCORE
from games.house_rules import BASE, Choice, HouseRules, Numbers, Switch
from games.text import Phrase

PLAYERS = 4

HOUSE_RULES = HouseRules(
    BASE,
    Numbers(
        "points",
        Phrase("分值", "分值", "Points"),
        Phrase(
            "每种结果每人输赢的分数；双牛一人输赢三份。",
            "每種結果每人輸贏的分數；雙牛一人輸贏三份。",
            "What each player wins or loses by a result. A lone player gets or pays three times as much.",
        ),
        keys={
            "sweep": Phrase("完胜", "完勝", "Sweep"),
            "edge": Phrase("小胜", "小勝", "Narrow win"),
            "solo": Phrase("双牛", "雙牛", "Solo"),
        },
        default={"sweep": 2, "edge": 1, "solo": 3},
        lowest=0,
        highest=MAX_SCORE,
    ),
    Switch(
        "pass_locks",
        Phrase("过牌后不能再出", "過牌後不能再出", "A pass lasts"),
        Phrase("过牌之后，这一轮不能再出牌。", "過牌之後，這一輪不能再出牌。", "Whoever passes is out of the trick."),
        default=False,
    ),
    Switch(
        "joker_kicker",
        Phrase("四带一可带王", "四帶一可帶王", "Joker with a four"),
        Phrase(
            "四带一所带的那张可以是大王或小王。",
            "四帶一所帶的那張可以是大王或小王。",
            "The odd card of a four with one may be a joker.",
        ),
        default=True,
    ),
    Choice(
        "flush_order",
        Phrase("同花比法", "同花比法", "Order of flushes"),
        Phrase(
            "同花和同花顺先比什么。",
            "同花和同花順先比什麼。",
            "What is compared first in flushes and straight flushes.",
        ),
        choices={
            "suit": Phrase("先比花色", "先比花色", "Suit first"),
            "rank": Phrase("先比点数", "先比點數", "Top card first"),
        },
    ),
)


@dataclass(frozen=True, slots=True)
class Rules:
    """A full set of house rules, as attributes."""

    base: int
    points: Mapping[str, int]
    pass_locks: bool
    joker_kicker: bool
    flush_order: str

    @classmethod
    def of(cls, rules: Mapping[str, Any]) -> "Rules":
        """Builds it from a full set, as `read_rules` gives it."""
        return cls(**rules)
