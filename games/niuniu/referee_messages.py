"""The messages of Niuniu's referee, in the three languages."""

from games.text import Phrase, Wording

_PHASES = {
    "bidding": Phrase("抢庄", "搶莊", "bidding"),
    "betting": Phrase("下注", "下注", "betting"),
    "arranging": Phrase("拼牌", "拼牌", "arranging"),
    "showdown": Phrase("比牌", "比牌", "the showdown"),
}

WRONG_PHASE = Wording(
    "wrong_phase",
    "现在是{phase:term}阶段，不能提交 {field}。",
    "現在是{phase:term}階段，不能提交 {field}。",
    "It is time for {phase:term}, which takes no “{field}”.",
    _PHASES,
)
ACTION_MISSING = Wording(
    "missing_field",
    "现在是{phase:term}阶段，需要提交 {field}。",
    "現在是{phase:term}階段，需要提交 {field}。",
    "It is time for {phase:term}, which needs “{field}”.",
    _PHASES,
)
BANKER_NOT_NAMED = Wording(
    "banker_not_named",
    "本桌是抢庄或通比，不能指定庄家。",
    "本桌是搶莊或通比，不能指定莊家。",
    "A banker can't be named where players bid for the bank, or where there is none.",
)
ALREADY_BID = Wording("already_acted", "这个座位已经叫过了。", "這個座位已經叫過了。", "This seat has already bid.")
ALREADY_BET = Wording("already_acted", "这个座位已经下过注了。", "這個座位已經下過注了。", "This seat has already bet.")
ALREADY_ARRANGED = Wording(
    "already_acted", "这个座位已经拼好牌了。", "這個座位已經拼好牌了。", "This seat has already arranged its hand."
)
BANKER_DOES_NOT_BET = Wording("banker_does_not_bet", "庄家不用下注。", "莊家不用下注。", "The banker doesn't bet.")
CARD_NOT_HELD = Wording(
    "card_not_held", "手里没有{card:card}。", "手裡沒有{card:card}。", "The {card:card} is not in this hand."
)
NOT_THREE_CARDS = Wording(
    "wrong_card_count",
    "拼牌要选 3 张，现在是 {count} 张；不选则自动拼出最大的牌型。",
    "拼牌要選 3 張，現在是 {count} 張；不選則自動拼出最大的牌型。",
    "Try three cards, not {count}, or none to ask for the best.",
)
NO_TEN = Wording(
    "no_ten",
    "{cards:cards}共 {points} 点，凑不成整十。",
    "{cards:cards}共 {points} 點，湊不成整十。",
    "These cards ({cards:cards}) make {points}, which is no multiple of 10.",
)
NO_DEFAULT = Wording(
    "no_default",
    "用实体牌比牌时没有默认操作，请录入这个座位的牌或牌型。",
    "用實體牌比牌時沒有預設操作，請輸入這個座位的牌或牌型。",
    "A showdown with real cards has no default: enter this seat's cards or type.",
)
ONE_AT_A_TIME = Wording(
    "one_at_a_time",
    "每次只能提交其中一项：{fields:list}。",
    "每次只能提交其中一項：{fields:list}。",
    "Send only one of these at a time: {fields:list}.",
)
NOT_ASKED = Wording(
    "not_asked",
    "现在不需要这个座位回答 {field}。",
    "現在不需要這個座位回答 {field}。",
    "This seat is not being asked for “{field}”.",
)
