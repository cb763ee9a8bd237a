"""Niuniu's house rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from games.cards import DECK, JOKERS, Card
from games.contract import MAX_SCORE
from games.house_rules import BASE, Choice, HouseRules, Number, Numbers, Ordering, Preset, Switch, Variant
from games.niuniu import hand_types
from games.niuniu.shapes import FACES, HAND_SIZE, Counting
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
        "bank_from",
        Phrase("上庄牌型", "上莊牌型", "Least hand to take the bank"),
        Phrase(
            "坐庄方式为“牛牛上庄”时，至少要什么牌型才能上庄；选牛九就是“牛九上庄”。",
            "坐莊方式為「牛牛上莊」時，至少要什麼牌型才能上莊；選牛九就是「牛九上莊」。",
            "Where niu niu takes the bank, the least type that does so.",
        ),
        choices=hand_types.TYPE_NAMES,
        default="niu_niu",
        added_later=True,
    ),
    Switch(
        "triples_count",
        Phrase("坎斗", "坎鬥", "Triples count"),
        Phrase(
            "三张点数相同的牌也算有牛，如 444。",
            "三張點數相同的牌也算有牛，如 444。",
            "Three cards of one rank also serve as the three that make ten.",
        ),
        default=False,
        added_later=True,
    ),
    Switch(
        "runs_count",
        Phrase("顺斗", "順鬥", "Runs count"),
        Phrase(
            "三张相连的牌也算有牛，从 A23 到 JQK。",
            "三張相連的牌也算有牛，從 A23 到 JQK。",
            "Three ranks in a row, from A23 to JQK, also serve as the three that make ten.",
        ),
        default=False,
        added_later=True,
    ),
    Switch(
        "runs_ace_high",
        Phrase("顺斗算 QKA", "順鬥算 QKA", "QKA is a run"),
        Phrase(
            "开了顺斗时，Q、K、A 也算相连；K、A、2 始终不算。",
            "開了順鬥時，Q、K、A 也算相連；K、A、2 始終不算。",
            "Where runs count, so does QKA. KA2 never does.",
        ),
        default=False,
        added_later=True,
    ),
    Switch(
        "faces",
        Phrase("带花牌", "帶花牌", "Face cards"),
        Phrase(
            "关闭就是“无花牌”：不用 J、Q、K，一局最多 8 人。",
            "關閉就是「無花牌」：不用 J、Q、K，一局最多 8 人。",
            "Without them the deck has no J, Q or K, and at most eight play.",
        ),
        default=True,
        added_later=True,
    ),
    Choice(
        "type_ties",
        Phrase("牌型相同时", "牌型相同時", "Equal types"),
        Phrase(
            "闲家和庄家牌型相同时谁赢；通比时不起作用。",
            "閒家和莊家牌型相同時誰贏；通比時不起作用。",
            "Who wins when a player has the same type as the banker.",
        ),
        choices={
            "cards": Phrase("比牌", "比牌", "The higher cards"),
            "banker": Phrase("庄家赢", "莊家贏", "The banker"),
        },
        added_later=True,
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
            "每人开桌时持有的分数，输完为止；不填则不设限。",
            "每人開桌時持有的分數，輸完為止；不填則不設限。",
            "The points that each player starts with, and can lose no more than. With none there is no limit.",
        ),
        default=None,
        lowest=1,
        highest=MAX_SCORE,
    ),
    variants={
        "triples_and_runs": Variant(
            Phrase("坎顺斗", "坎順鬥", "Triples and runs"), {"triples_count": True, "runs_count": True}
        ),
        "niu_9_banks": Variant(
            Phrase("牛九上庄", "牛九上莊", "Niu 9 takes the bank"), {"banker": "niu_niu", "bank_from": "niu_9"}
        ),
        "banker_wins_ties": Variant(Phrase("同牌型庄赢", "同牌型莊贏", "Banker wins ties"), {"type_ties": "banker"}),
        "no_faces": Variant(Phrase("无花牌", "無花牌", "No face cards"), {"faces": False}),
    },
)


class Ranking(NamedTuple):
    """The house rules that say which hand beats which: all that a look-up table depends on."""

    specials: tuple[str, ...]
    hydrogen_needs_four: bool
    joker_ties: str
    straight_flush_ties: str
    triples_count: bool = False
    runs_count: bool = False
    faces: bool = True
    runs_ace_high: bool = False

    @property
    def counting(self) -> Counting:
        return Counting(self.triples_count, self.runs_count, self.faces, self.runs_ace_high)


@dataclass(frozen=True, slots=True)
class Rules:
    """A full set of house rules, as attributes, and what follows from them."""

    base: int
    max_bid: int
    max_bet: int
    jokers: bool
    multipliers: Mapping[str, int]
    banker: str
    stack: int | None
    ranking: Ranking
    type_ties: str = "cards"
    bank_from: str = "niu_niu"

    @classmethod
    def of(cls, rules: Mapping[str, Any]) -> "Rules":
        """Builds it from a full set, as `read_rules` gives it or gave it in an earlier release."""
        rest: dict[str, Any] = dict(rules, specials=tuple(rules["specials"]))
        ranking = Ranking(**{name: rest.pop(name) for name in Ranking._fields if name in rest})
        return cls(**rest, ranking=ranking)

    @property
    def types(self) -> tuple[str, ...]:
        """The types in play, strongest first."""
        possible = {"hydrogen_bomb": self.jokers, "five_faces": self.ranking.faces, "four_faces": self.ranking.faces}
        return (*(kind for kind in self.ranking.specials if possible.get(kind, True)), *hand_types.ORDINARY)

    @property
    def types_taking_bank(self) -> tuple[str, ...]:
        """The types that win the bank: `bank_from` and all above it.

        If `bank_from` isn't in play, the next higher type in the standard order stands in.
        """
        in_play = self.types
        upwards = hand_types.TYPES[hand_types.TYPES.index(self.bank_from) :: -1]
        return next((in_play[: in_play.index(kind) + 1] for kind in upwards if kind in in_play), ())

    @property
    def deck(self) -> tuple[Card, ...]:
        return tuple(
            card for card in DECK if (self.jokers if card in JOKERS else self.ranking.faces or card[0] not in FACES)
        )

    @property
    def max_players(self) -> int:
        return MAX_PLAYERS if self.ranking.faces else len(self.deck) // HAND_SIZE

    @property
    def top_multiplier(self) -> int:
        return max(self.multipliers[kind] for kind in self.types)
