"""Niugui's refusals and explanations, in the three languages."""

from games.niugui.outcomes import OUTCOME_NAMES
from games.niugui.plays import PLAY_NAMES
from games.text import Wording

# Refusals.

NO_CARDS = Wording("wrong_card_count", "至少要有一张牌。", "至少要有一張牌。", "There must be at least one card.")
WRONG_HAND_SIZE = Wording(
    "wrong_card_count",
    "{seat:seat}有 {count} 张牌，应为 13 或 14 张。",
    "{seat:seat}有 {count} 張牌，應為 13 或 14 張。",
    "{seat:Seat} must hold 13 or 14 cards, not {count}.",
)
CARDS_NOT_DEALT = Wording(
    "cards_not_dealt",
    "54 张牌要全部发完，还缺{cards:cards}。",
    "54 張牌要全部發完，還缺{cards:cards}。",
    "All 54 cards are dealt, but nobody holds: {cards:cards}.",
)
FINISH_UNDECIDED = Wording(
    "finish_undecided",
    "这个名次还分不出结果：要记到有一方全部出完为止。",
    "這個名次還分不出結果：要記到有一方全部出完為止。",
    "This finishing order decides nothing: it must go on until one side is all out.",
)
MOVES_UNFINISHED = Wording(
    "moves_unfinished",
    "牌局还没结束：接下来轮到{turn:seat}。",
    "牌局還沒結束：接下來輪到{turn:seat}。",
    "The moves stop before the round ends: {turn:seat} is next.",
)

# Why a move is illegal. In a list of moves, each follows AT_MOVE.

AT_MOVE = Wording(
    "at_move",
    "出牌记录 {index}（{seat:seat}）：",
    "出牌記錄 {index}（{seat:seat}）：",
    "Move {index}, by {seat:seat}: ",
)
ROUND_OVER = Wording("round_over", "本局已经结束。", "本局已經結束。", "The round is over.")
OUT_OF_TURN = Wording("out_of_turn", "现在轮到{turn:seat}。", "現在輪到{turn:seat}。", "It is the turn of {turn:seat}.")
PASS_LOCKED = Wording(
    "pass_locked",
    "这一轮已经过牌，不能再出；现在轮到{turn:seat}。",
    "這一輪已經過牌，不能再出；現在輪到{turn:seat}。",
    "A pass lasts for the trick. It is the turn of {turn:seat}.",
)
LEADER_MUST_PLAY = Wording("leader_must_play", "领出的人不能过牌。", "領出的人不能過牌。", "The leader can't pass.")
CARD_NOT_HELD = Wording(
    "card_not_held", "手里没有{card:card}。", "手裡沒有{card:card}。", "The {card:card} is not in this hand."
)
NOT_A_PLAY = Wording(
    "not_a_play", "{cards:cards}不成牌型。", "{cards:cards}不成牌型。", "These cards are no play: {cards:cards}."
)
OPENING_CARD_MISSING = Wording(
    "opening_card_missing",
    "第一手牌必须带{card:card}。",
    "第一手牌必須帶{card:card}。",
    "The first play must contain the {card:card}.",
)
WRONG_PLAY_SIZE = Wording(
    "wrong_play_size",
    "要跟 {expected} 张牌，不能出 {count} 张。",
    "要跟 {expected} 張牌，不能出 {count} 張。",
    "The answer must have as many cards as the play on the table: {expected}, not {count}.",
)
PLAY_TOO_LOW = Wording(
    "play_too_low",
    "{cards:cards}压不过{to_beat:cards}。",
    "{cards:cards}壓不過{to_beat:cards}。",
    "The play ({cards:cards}) doesn't beat the one on the table ({to_beat:cards}).",
)

# Explanations.

PLAY = Wording(
    "play",
    "{cards:cards}是{type:term}，以{card:card}比大小。",
    "{cards:cards}是{type:term}，以{card:card}比大小。",
    "{type:term} ({cards:cards}), ranked by the {card:card}.",
    PLAY_NAMES,
)
SIDES = Wording(
    "sides",
    "{spade_2:seat}持♠2，{spade_3:seat}持♠3，同为黑方；红方是{red:seats}。",
    "{spade_2:seat}持♠2，{spade_3:seat}持♠3，同為黑方；紅方是{red:seats}。",
    "{spade_2:Seat} (♠2) and {spade_3:seat} (♠3) are black. Red: {red:seats}.",
)
SOLO = Wording(
    "solo",
    "{seat:seat}同时持有♠2和♠3，是双牛，一打三。",
    "{seat:seat}同時持有♠2和♠3，是雙牛，一打三。",
    "{seat:Seat} holds both ♠2 and ♠3, and plays alone against three.",
)
FINISH = Wording("finish", "出完顺序：{seats:seats}。", "出完順序：{seats:seats}。", "Finishing order: {seats:seats}.")
OUTCOME = Wording(
    "outcome",
    "黑方得第 {places:list} 名：{outcome:term}。",
    "黑方得第 {places:list} 名：{outcome:term}。",
    "{outcome:term}: black takes places {places[0]} and {places[1]}.",
    OUTCOME_NAMES,
)
SOLO_OUTCOME = Wording(
    "outcome",
    "双牛得第 {places:list} 名：{outcome:term}。",
    "雙牛得第 {places:list} 名：{outcome:term}。",
    "{outcome:term}: the lone player takes place {places:list}.",
    OUTCOME_NAMES,
)
SCORES = Wording(
    "scores",
    "底分 {base} × 分值 {points}：黑方每人 {black:+d}，红方每人 {red:+d}。",
    "底分 {base} × 分值 {points}：黑方每人 {black:+d}，紅方每人 {red:+d}。",
    "Base {base} × points {points}: each black scores {black:+d}, each red {red:+d}.",
)
SOLO_SCORES = Wording(
    "scores",
    "底分 {base} × 分值 {points}：红方每人 {red:+d}，双牛 {black:+d}。",
    "底分 {base} × 分值 {points}：紅方每人 {red:+d}，雙牛 {black:+d}。",
    "Base {base} × points {points}: each red scores {red:+d}, the lone player {black:+d}.",
)
NO_SCORE = Wording("no_score", "各家都不计分。", "各家都不計分。", "Nobody scores.")
