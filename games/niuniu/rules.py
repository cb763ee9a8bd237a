"""Niuniu's house rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from games.contract import MAX_SCORE
from games.house_rules import BASE, Choice, HouseRules, Number, Numbers, Ordering, Preset, Switch
from games.niuniu import hand_types
from games.text import Phrase

MIN_PLAYERS = 2
MAX_PLAYERS = 10
MAX_FACTOR = 1000
"""The most that a house may set a bid, a bet or a multiplier to."""

HOUSE_RULES = HouseRules(
    BASE,
    Number(
        "max_bid",
        Phrase("抢庄上限", "搶莊上限", "Highest bid"),
        Phrase("抢庄最多叫几倍；0 为不抢。", "搶莊最多叫幾倍；0 為不搶。", "Bids run from 0, a pass, up to this."),
        default=4,
        lowest=1,
        highest=MAX_FACTOR,
    ),
    Number(
        "max_bet",
        Phrase("下注上限", "下注上限", "Highest bet"),
        Phrase("闲家最多下几倍。", "閒家最多下幾倍。", "Bets run from 1 up to this."),
        default=5,
        lowest=1,
        highest=MAX_FACTOR,
    ),
    Switch(
        "jokers",
        Phrase("大小王作癞子", "大小王作癩子", "Wild jokers"),
        Phrase(
            "大小王可以当任意一张牌；关闭后只用 52 张牌。",
            "大小王可以當任意一張牌；關閉後只用 52 張牌。",
            "Each joker stands for any card. Without them the deck has 52 cards.",
        ),
        default=True,
    ),
    Numbers(
        "multipliers",
        Phrase("牌型倍数", "牌型倍數", "Multipliers"),
        Phrase("赢家的牌型按几倍计分。", "贏家的牌型按幾倍計分。", "What a winning hand of each type multiplies by."),
        keys=hand_types.TYPE_NAMES,
        default=hand_types.STANDARD_MULTIPLIERS,
        lowest=1,
        highest=MAX_FACTOR,
        presets={
            "high": Preset(Phrase("高倍", "高倍", "High"), hand_types.HIGH_MULTIPLIERS),
            "linear": Preset(Phrase("牛几算几倍", "牛幾算幾倍", "Linear"), hand_types.LINEAR_MULTIPLIERS),
        },
    ),
    Ordering(
        "specials",
        Phrase("特殊牌型", "特殊牌型", "Special hands"),
        Phrase(
            "启用哪些特殊牌型，从大到小排列。",
            "啟用哪些特殊牌型，從大到小排列。",
            "The special hands in play, strongest first.",
        ),
        choices=hand_types.SPECIAL_NAMES,
    ),
    Choice(
        "banker",
        Phrase("坐庄方式", "坐莊方式", "Banker"),
        Phrase("每局的庄家怎么定。", "每局的莊家怎麼定。", "How each round's banker is found."),
        choices={
            "bid": Phrase("抢庄", "搶莊", "Highest bid"),
            "fixed": Phrase("固定庄", "固定莊", "Fixed"),
            "rotate": Phrase("轮庄", "輪莊", "In turn"),
            "niu_niu": Phrase("牛牛上庄", "牛牛上莊", "Niu niu takes the bank"),
            "none": Phrase("通比", "通比", "None: the best hand collects"),
        },
    ),
    Choice(
        "joker_ties",
        Phrase("比单张时的王", "比單張時的王", "Jokers in ties"),
        Phrase(
            "牌型相同、比单张时，大小王怎么算。",
            "牌型相同、比單張時，大小王怎麼算。",
            "How jokers count when hands of one type are compared card by card.",
        ),
        choices={
            "ignored": Phrase("不参与比较", "不參與比較", "They take no part"),
            "highest": Phrase("大王 > 小王 > K", "大王 > 小王 > K", "Red joker > black joker > K"),
        },
    ),
    Switch(
        "hydrogen_needs_four",
        Phrase("氢弹牛须有四张", "氫彈牛須有四張", "Hydrogen bomb needs four"),
        Phrase(
            "三张同点加大小王不算氢弹牛。",
            "三張同點加大小王不算氫彈牛。",
            "Three of a rank and both jokers is not a hydrogen bomb.",
        ),
        default=False,
    ),
    Choice(
        "straight_flush_ties",
        Phrase("顺金牛比法", "順金牛比法", "Straight flush ties"),
        Phrase("两手顺金牛怎么比大小。", "兩手順金牛怎麼比大小。", "How two straight flushes are compared."),
        choices={
            "cards": Phrase("比单张", "比單張", "Card by card"),
            "straight": Phrase("按顺子比", "按順子比", "As straights are"),
        },
    ),
    Number(
        "stack",
        Phrase("起始分", "起始分", "Stack"),
        Phrase(
            "每人开场时持有的分数，输完为止；不填则不设限。",
            "每人開場時持有的分數，輸完為止；不填則不設限。",
            "The points that each player starts with, and can lose no more than. With none there is no limit.",
        ),
        default=None,
        lowest=1,
        highest=MAX_SCORE,
    ),
)


class Ranking(NamedTuple):
    """The house rules that say which hand beats which: all that a look-up table depends on."""

    specials: tuple[str, ...]
    hydrogen_needs_four: bool
    joker_ties: str
    straight_flush_ties: str


@dataclass(frozen=True, slots=True)
class Rules:
    base: int
    max_bid: int
    max_bet: int
    jokers: bool
    multipliers: Mapping[str, int]
    banker: str
    stack: int | None
    ranking: Ranking

    @classmethod
    def of(cls, rules: Mapping[str, Any]) -> "Rules":
        """From a full set, as `read_rules` gives it."""
        rest: dict[str, Any] = dict(rules, specials=tuple(rules["specials"]))
        ranking = Ranking(*(rest.pop(name) for name in Ranking._fields))
        return cls(**rest, ranking=ranking)

    @property
    def types(self) -> tuple[str, ...]:
        """The types in play, strongest first."""
        specials = (kind for kind in self.ranking.specials if self.jokers or kind != "hydrogen_bomb")
        return (*specials, *hand_types.ORDINARY)

    @property
    def top_multiplier(self) -> int:
        return max(self.multipliers[kind] for kind in self.types)
