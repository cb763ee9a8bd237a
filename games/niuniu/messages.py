"""Niuniu's refusals and explanations, in the three languages."""

from functools import partial

from games.niuniu.hand_types import TYPE_NAMES
from games.text import Wording

_say = partial(Wording, terms=TYPE_NAMES)

# Refusals.

WRONG_CARD_COUNT = _say(
    "wrong_card_count",
    "一手牌应为 {expected} 张，现在是 {count} 张。",
    "一手牌應為 {expected} 張，現在是 {count} 張。",
    "A hand has {expected} cards, not {count}.",
)
JOKERS_NOT_IN_PLAY = _say(
    "jokers_not_in_play",
    "本桌不用大小王，不能有{card:card}。",
    "本桌不用大小王，不能有{card:card}。",
    "Jokers are not in play, so there can be no {card:card}.",
)
FACES_NOT_IN_PLAY = _say(
    "faces_not_in_play",
    "本桌不用 J、Q、K，不能有{card:card}。",
    "本桌不用 J、Q、K，不能有{card:card}。",
    "J, Q and K are not in play, so there can be no {card:card}.",
)
HAND_MISSING = _say(
    "missing_field",
    "{seat:seat}要填写手牌（cards）或牌型（type）。",
    "{seat:seat}要填寫手牌（cards）或牌型（type）。",
    "{seat:Seat} needs cards or a type.",
)
TYPE_NOT_IN_PLAY = _say(
    "type_not_in_play",
    "{seat:seat}报的{type:term}在本桌不算牌型。",
    "{seat:seat}報的{type:term}在本桌不算牌型。",
    "{seat:Seat} called {type:term}, which is not in play.",
)
TYPE_MISCALLED = _say(
    "type_miscalled",
    "{seat:seat}的牌是{type:term}，不是{called:term}。",
    "{seat:seat}的牌是{type:term}，不是{called:term}。",
    "The cards of {seat:seat} make {type:term}, not {called:term}.",
)
NOTHING_HELD = _say(
    "nothing_held",
    "{seat:seat}已经没有分了，补分之前只能轮空。",
    "{seat:seat}已經沒有分了，補分之前只能輪空。",
    "{seat:Seat} holds nothing, and sits out until topped up.",
)
BET_BEYOND_STACK = _say(
    "bet_beyond_stack",
    "{seat:seat}持有 {stack} 分，最多下 {max} 倍，不能下 {bet} 倍。",
    "{seat:seat}持有 {stack} 分，最多下 {max} 倍，不能下 {bet} 倍。",
    "{seat:Seat} holds {stack}, and so may bet at most {max}, not {bet}.",
)
BANKER_OUTBID = _say(
    "banker_not_highest_bid",
    "{seat:seat}不能坐庄：只叫了 {bid} 倍，而{seats:seats}叫了 {highest} 倍。",
    "{seat:seat}不能坐莊：只叫了 {bid} 倍，而{seats:seats}叫了 {highest} 倍。",
    "{seat:Seat} bid {bid} and can't be the banker: the highest bid is {highest} ({seats:seats}).",
)
TIE_UNDECIDED = _say(
    "tie_undecided",
    "{seat:seat}和庄家都是{type:term}，请注明谁大（beats_banker）。",
    "{seat:seat}和莊家都是{type:term}，請註明誰大（beats_banker）。",
    "{seat:Seat} and the banker both have {type:term}: say who wins, with beats_banker.",
)
CALL_CONTRADICTED = _say(
    "call_contradicted",
    "{seat:seat}与庄家的胜负（beats_banker）和各家的牌对不上。",
    "{seat:seat}與莊家的勝負（beats_banker）和各家的牌對不上。",
    "The hands contradict beats_banker for {seat:seat}.",
)
TIE_IS_THE_BANKERS = _say(
    "call_contradicted",
    "{seat:seat}和庄家都是{type:term}，按房规是庄家赢，beats_banker 不能为 true。",
    "{seat:seat}和莊家都是{type:term}，按房規是莊家贏，beats_banker 不能為 true。",
    "{seat:Seat} and the banker both have {type:term}, which the house gives to the banker: beats_banker is false.",
)
NO_BANKER_TO_BEAT = _say(
    "no_banker_to_beat",
    "{seat:seat}不用和庄家比牌，不能填 beats_banker。",
    "{seat:seat}不用和莊家比牌，不能填 beats_banker。",
    "{seat:Seat} doesn't play against a banker, so beats_banker doesn't apply.",
)
BEST_UNDECIDED = _say(
    "best_undecided",
    "{seats:seats}都是{type:term}，请注明谁最大（best）。",
    "{seats:seats}都是{type:term}，請註明誰最大（best）。",
    "More than one hand is {type:term} ({seats:seats}): say which wins, with best.",
)
NOT_THE_BEST = _say(
    "not_the_best",
    "{seat:seat}的牌不是最大的。",
    "{seat:seat}的牌不是最大的。",
    "{seat:Seat} doesn't have the best hand.",
)

# The bank.

BANKER = _say("banker", "{seat:seat}坐庄。", "{seat:seat}坐莊。", "{seat:Seat} is the banker.")
BANKER_BID = _say(
    "banker_bid",
    "{seat:seat}叫 {bid} 倍，抢到庄。",
    "{seat:seat}叫 {bid} 倍，搶到莊。",
    "{seat:Seat} takes the bank with the highest bid, {bid}.",
)
BANKER_DRAWN = _say(
    "banker_drawn",
    "{seats:seats}都叫 {bid} 倍，抽中{seat:seat}坐庄。",
    "{seats:seats}都叫 {bid} 倍，抽中{seat:seat}坐莊。",
    "The highest bid, {bid}, is shared ({seats:seats}), and {seat:seat} is drawn as the banker.",
)
ALL_PASSED = _say(
    "all_passed",
    "无人抢庄，抽中{seat:seat}坐庄，按 {bid} 倍计。",
    "無人搶莊，抽中{seat:seat}坐莊，按 {bid} 倍計。",
    "Nobody bids, so {seat:seat} is drawn as the banker, and the bid counts as {bid}.",
)
NO_BANKER = _say(
    "no_banker",
    "通比：不设庄家，牌最大的一家通吃。",
    "通比：不設莊家，牌最大的一家通吃。",
    "There is no banker: everyone pays the best hand.",
)
TAKES_BANK = _say(
    "takes_bank",
    "{seat:seat}的{type:term}最大，下一局坐庄。",
    "{seat:seat}的{type:term}最大，下一局坐莊。",
    "{seat:Seat} has the best hand, {type:term}, and banks the next round.",
)

# Hands.

JOKER = _say(
    "joker",
    "{joker:card}当作{card:card}。",
    "{joker:card}當作{card:card}。",
    "The {joker:card} stands for the {card:card}.",
)
NIU = _say(
    "niu",
    "{triple:cards}凑成 {triple_points} 点，余下{pair:cards}共 {pair_points} 点，是{type:term}。",
    "{triple:cards}湊成 {triple_points} 點，餘下{pair:cards}共 {pair_points} 點，是{type:term}。",
    "Three cards ({triple:cards}) make {triple_points}, and the other two ({pair:cards}) make {pair_points}, "
    "which is {type:term}.",
)
NIU_BY_TRIPLE = _say(
    "niu_by_triple",
    "{triple:cards}三张同点（坎斗），余下{pair:cards}共 {pair_points} 点，是{type:term}。",
    "{triple:cards}三張同點（坎鬥），餘下{pair:cards}共 {pair_points} 點，是{type:term}。",
    "Three of a rank ({triple:cards}) serve as the ten, and the other two ({pair:cards}) make {pair_points}, "
    "which is {type:term}.",
)
NIU_BY_RUN = _say(
    "niu_by_run",
    "{triple:cards}三张相连（顺斗），余下{pair:cards}共 {pair_points} 点，是{type:term}。",
    "{triple:cards}三張相連（順鬥），餘下{pair:cards}共 {pair_points} 點，是{type:term}。",
    "Three in a row ({triple:cards}) serve as the ten, and the other two ({pair:cards}) make {pair_points}, "
    "which is {type:term}.",
)
# By whether triples count, and whether runs do.
NO_NIU_NOR = {
    counted: _say(
        "no_niu",
        f"{{cards:cards}}：任意三张都凑不成整十，也不{zh_hans}，是{{type:term}}。",
        f"{{cards:cards}}：任意三張都湊不成整十，也不{zh_hant}，是{{type:term}}。",
        f"{{type:term}} ({{cards:cards}}): no three cards make a multiple of 10 or {en}.",
    )
    for counted, zh_hans, zh_hant, en in (
        ((True, False), "同点", "同點", "a triple"),
        ((False, True), "相连", "相連", "a run"),
        ((True, True), "同点、不相连", "同點、不相連", "a triple or a run"),
    )
}
TYPE_CALLED = _say("type_called", "报{type:term}。", "報{type:term}。", "{type:term}, as called at the table.")
WHOLE_HANDS = {
    kind: _say(
        "no_niu" if kind == "no_niu" else "special_hand",
        f"{{cards:cards}}：{zh_hans}，是{{type:term}}。",
        f"{{cards:cards}}：{zh_hant}，是{{type:term}}。",
        f"{{type:term}} ({{cards:cards}}): {en}.",
    )
    for kind, zh_hans, zh_hant, en in (
        ("hydrogen_bomb", "除了王都是同一点数", "除了王都是同一點數", "one rank, and nothing else but jokers"),
        (
            "five_small",
            "每张小于 5 点，合计不超过 10 点",
            "每張小於 5 點，合計不超過 10 點",
            "all under 5, 10 at most in all",
        ),
        ("straight_flush", "五张同花相连", "五張同花相連", "five in a row, in one suit"),
        ("bomb", "四张点数相同", "四張點數相同", "four of a rank"),
        ("five_faces", "五张都是 J、Q、K", "五張都是 J、Q、K", "every card is a J, Q or K"),
        ("full_house", "三张同点加一对", "三張同點加一對", "a triple and a pair"),
        ("flush", "五张花色相同", "五張花色相同", "five of one suit"),
        ("straight", "五张相连", "五張相連", "five in a row"),
        ("four_faces", "四张 J、Q、K 加一张 10", "四張 J、Q、K 加一張 10", "four of J, Q and K, and a 10"),
        ("no_niu", "任意三张都凑不成整十", "任意三張都湊不成整十", "no three cards make a multiple of 10"),
    )
}

# Ties.

TIE_CALLED = _say(
    "tie_called",
    "{winner:seat}和{loser:seat}都是{type:term}，桌上判定{winner:seat}大。",
    "{winner:seat}和{loser:seat}都是{type:term}，桌上判定{winner:seat}大。",
    "{winner:Seat} and {loser:seat} both have {type:term}. The table says that {winner:seat} wins.",
)
TIE_TO_BANKER = _say(
    "tie_to_banker",
    "{winner:seat}和{loser:seat}都是{type:term}，按房规是庄家{winner:seat}赢。",
    "{winner:seat}和{loser:seat}都是{type:term}，按房規是莊家{winner:seat}贏。",
    "{winner:Seat} and {loser:seat} both have {type:term}. The house gives a tie to the banker, {winner:seat}.",
)
TIE_BY_CARD = _say(
    "tie_by_card",
    "同为{type:term}，比最大的单张：{winner:seat}的{card:card}大过{loser:seat}的{beaten:card}。",
    "同為{type:term}，比最大的單張：{winner:seat}的{card:card}大過{loser:seat}的{beaten:card}。",
    "Both have {type:term}, and {winner:seat} beats {loser:seat} by the top card: {card:card} over {beaten:card}.",
)
TIE_BY_SUIT = _say(
    "tie_by_suit",
    "同为{type:term}，最大单张点数相同，比花色：{winner:seat}的{card:card}大过{loser:seat}的{beaten:card}。",
    "同為{type:term}，最大單張點數相同，比花色：{winner:seat}的{card:card}大過{loser:seat}的{beaten:card}。",
    "Both have {type:term}, and {winner:seat} beats {loser:seat} by the top card's suit: "
    "{card:card} over {beaten:card}.",
)
TIE_BY_SET = _say(
    "tie_by_set",
    "同为{type:term}，比成组的牌：{winner:seat}的 {rank:rank} 大过{loser:seat}的 {beaten:rank}。",
    "同為{type:term}，比成組的牌：{winner:seat}的 {rank:rank} 大過{loser:seat}的 {beaten:rank}。",
    "Both have {type:term}, and {winner:seat} beats {loser:seat} by the higher set: {rank:rank}s over {beaten:rank}s.",
)
TIE_BY_RUN = _say(
    "tie_by_run",
    "同为{type:term}，比顺子：{winner:seat}连到 {rank:rank}，{loser:seat}只连到 {beaten:rank}。",
    "同為{type:term}，比順子：{winner:seat}連到 {rank:rank}，{loser:seat}只連到 {beaten:rank}。",
    "Both have {type:term}, and {winner:seat} beats {loser:seat} by the higher run: "
    "up to {rank:rank}, against {beaten:rank}.",
)

# Payments.

PAYMENT = _say(
    "payment",
    "{payer:seat}输给{payee:seat}：底分 {base} × 抢庄 {bid} × 下注 {bet} × {type:term} {multiplier} 倍 = {owed} 分。",
    "{payer:seat}輸給{payee:seat}：底分 {base} × 搶莊 {bid} × 下注 {bet} × {type:term} {multiplier} 倍 = {owed} 分。",
    "{payer:Seat} loses to {payee:seat}: base {base} × bid {bid} × bet {bet} × {multiplier} for {type:term} = {owed}.",
)
PAYER_SHORT = _say(
    "payer_short",
    "{payer:seat}只剩 {paid} 分，应付 {owed} 分，实付 {paid} 分。",
    "{payer:seat}只剩 {paid} 分，應付 {owed} 分，實付 {paid} 分。",
    "{payer:Seat} holds only {paid}, and pays that instead of {owed}.",
)
BANKER_SHORT = _say(
    "banker_short",
    "庄家的分不够赔，按比例分配：{payee:seat}应得 {owed} 分，实得 {paid} 分。",
    "莊家的分不夠賠，按比例分配：{payee:seat}應得 {owed} 分，實得 {paid} 分。",
    "The banker is short, and pays in proportion: {payee:seat} gets {paid} of {owed}.",
)
