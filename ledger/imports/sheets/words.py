"""The words that score sheets use, in simplified and traditional Chinese and in English."""

import re
import unicodedata
from functools import lru_cache

LONGEST_LABEL = 40


def _any_of(words: str) -> frozenset[str]:
    return frozenset(words.split())


ROUND = _any_of(
    """局 局数 局數 局次 局号 局號 局序 局别 局別 牌局 对局 對局 第几局 第幾局 轮 輪 轮次 輪次 轮数 輪數 回合 回合数
    回合數 盘 盤 盘数 盤數 盘次 盤次 把 把数 把數 手数 手數 场次 場次 次数 次數 序 序号 序號 编号 編號 项次 項次
    round rounds roundno roundnumber rnd hand handno game gameno deal no nr num number index id #"""
)
NAME = _any_of("姓名 名字 名称 名稱 玩家 昵称 暱稱 选手 選手 牌友 人员 人員 成员 成員 name names player players who")
DATE = _any_of("日期 时间 時間 日期时间 日期時間 日子 时刻 時刻 date day time datetime when playedat timestamp")
NOTES = _any_of(
    """备注 備註 備注 说明 說明 注 註 附注 附註 记录 記錄 结果 結果 庄 莊 庄家 莊家 赢家 贏家 牌型 地点 地點 星期 桌
    桌号 桌號 倍数 倍數 底分 底注 人数 人數 校验 校驗 核对 核對 检查 檢查 验算 驗算 平账 平帳 差额 差額 记分员
    記分員 平衡 对账 對帳 误差 誤差 下注 押注 抢庄 搶莊 电话 電話 手机 手機 玩法 游戏 遊戲 状态 狀態 status bet bid
    note notes remark remarks comment comments memo result outcome banker dealer winner table multiplier stake check
    checksum diff venue weekday"""
)
FEE = _any_of(
    """茶水 茶水费 茶水費 茶水钱 茶水錢 茶费 茶費 茶钱 茶錢 茶位费 茶位費 台费 台費 檯費 臺費 桌费 桌費 场地 場地 场地费
    場地費 场费 場費 房费 房費 包间费 包間費 包厢费 包廂費 水钱 水錢 水费 水費 抽水 抽头 抽頭 东钱 東錢 服务费 服務費
    会费 會費 餐费 餐費 饭钱 飯錢 夜宵 宵夜 费用 費用 tea teafee teamoney fee fees tablefee rake"""
)
POT = _any_of(
    """俱乐部 俱樂部 俱乐部账户 俱樂部帳戶 俱樂部賬戶 公账 公帳 公家 公费 公費 公款 公积金 公積金 基金 奖池 獎池
    club clubaccount house kitty pot"""
)
TOTAL = _any_of(
    """合计 合計 总计 總計 总分 總分 总 總 总和 總和 总数 總數 总得分 總得分 总积分 總積分 总成绩 總成績 总输赢 總輸贏
    累计 累計 累积 累積 小计 小計 共计 共計 汇总 匯總 彙總 加總 求和 结算 結算 结余 結餘 净胜 淨勝 净分 淨分 最终 最終
    total totals sum subtotal grandtotal balance net final overall σ ∑"""
)
STATISTIC = _any_of(
    """名次 排名 排行 平均 平均分 平均值 均分 场均 場均 局均 最高 最高分 最低 最低分 最大 最小 胜率 勝率 胜局 勝局
    胜场 勝場 胜局数 勝局數 负局 負局 局数 局數 总局数 總局數 参与局数 參與局數 座位 单位 單位 补分 補分
    place places rank ranking position average avg mean max min best worst wins losses count rounds played seat unit
    units"""
)
OPENING = _any_of(
    """起始 起始分 初始 初始分 初始积分 初始積分 开始 開始 期初 结转 結轉 上期 上期结转 上期結轉 上次结余 上次結餘 承前
    start starting opening openingbalance initial broughtforward carriedover"""
)
ADJUSTMENT = _any_of("奖罚 獎罰 罚分 罰分 奖励 獎勵 penalty bonus penaltyorbonus penaltiesandbonuses")
SCORE = _any_of(
    """分 得分 分数 分數 积分 積分 本局 本轮 本輪 单局 單局 当局 當局 本局得分 输赢 輸贏 成绩 成績
    score scores points pts change"""
)
RUNNING = _any_of(
    """累计 累計 累积 累積 累加 累计分 累計分 累计得分 累計得分 累计积分 累計積分 累计总分 累計總分 总分 總分 合计 合計
    总计 總計 余额 餘額 running runningtotal cumulative cum total totalsofar sofar balance"""
)
SEAT = _any_of("东 東 南 西 北 东家 東家 南家 西家 北家 east south west north")
GAME = _any_of("玩法 游戏 遊戲 项目 項目 类型 類型")
DRAW = _any_of("平 和 平局 和局 打平 draw")
SAT_OUT = _any_of(
    """轮空 輪空 休 休息 空 缺 缺席 未参加 未參加 未参与 未參與 没打 沒打 不在 旁观 旁觀 观战 觀戰 请假 請假 无 無
    x × ✕ ✗ / \\ * . out satout sitout absent bye n/a na null none"""
)

_SAYS_TOTAL = re.compile(r"[合总總小共累][计計]|[总總](?:得|积|積)?分|\b(?:sub)?totals?\b|\bsum\b", re.I)
_SAYS_RUNNING = re.compile(r"累[计計积積加]|running|cumulative", re.I)
_SAYS_SUMMARY = re.compile(
    r"[汇匯彙][总總]|[总總][表计計分榜账帳]|[合统統][计計]|排[名行]|summary|total|standing", re.I
)
_SAYS_VOID = re.compile(r"作[废廢]|不算|[无無]效|撤[销銷回]|已[删刪]除|\bvoid|\bcancell?ed", re.I)
_SAYS_STAND_IN = re.compile(r"替|[换換][人上下位座]|代打|\bsubstitut|\breplac", re.I)
_SAYS_FEE = re.compile(r"\w\w+[费費]")
DATE_LABEL = r"\w{0,4}(?:日期|时间|時間)"
_SAYS_DATE = re.compile(DATE_LABEL)
_OF_A_HAND = re.compile(r"[没沒无無]牛|牛[一二三四五六七八九牛1-9]|[双雙]牛|[黑红紅庄莊闲閒赢贏输輸胜勝负負][方家]?")
_PLACEHOLDER = re.compile(r"(?:玩家|选手|選手|姓名|座位|player|name|seat)[\da-d一二三四五六七八九十]")
_DASHES = re.compile(r"[¥$:]?\s*[-‐‑‒–—―−─ー_]+:?")


@lru_cache(maxsize=4096)
def plain(cell: str) -> str:
    """The cell as the lists above spell it: `合 计：` and `Total (pts)` are totals."""
    if len(cell) > LONGEST_LABEL:
        return ""
    folded = unicodedata.normalize("NFKC", cell).casefold()
    folded = re.sub(r"(?<=.)\(.*\)$", "", folded)
    return re.sub(r"[\s:._\-()\[\]【】]+", "", folded) or folded


def is_corner(cell: str) -> bool:
    """What stands where the names meet the rounds: 局, 姓名, or both with a slash between."""
    return any(part in ROUND or part in NAME for part in re.split(r"[/\\]", plain(cell)))


def is_heading_word(cell: str) -> bool:
    word = plain(cell)
    return is_corner(cell) or is_date_heading(cell) or any(word in kind for kind in (NOTES, TOTAL, STATISTIC))


def is_date_heading(cell: str) -> bool:
    return plain(cell) in DATE or bool(_SAYS_DATE.fullmatch(plain(cell)))


def is_placeholder(cell: str) -> bool:
    """东 or 玩家1: a name only where there is no better."""
    return plain(cell) in SEAT or bool(_PLACEHOLDER.fullmatch(plain(cell)))


def is_of_a_hand(cell: str) -> bool:
    """What someone held, or which side they were on."""
    return bool(_OF_A_HAND.fullmatch(plain(cell)))


def is_fee(cell: str) -> bool:
    return plain(cell) in FEE or bool(_SAYS_FEE.fullmatch(plain(cell)))


def is_club(cell: str) -> bool:
    return is_fee(cell) or plain(cell) in POT


def says_total(cell: str) -> bool:
    return plain(cell) in TOTAL or (len(cell) <= 20 and bool(_SAYS_TOTAL.search(cell)))


def says_running(text: str) -> bool:
    return bool(_SAYS_RUNNING.search(text))


def says_summary(tab_name: str) -> bool:
    return bool(_SAYS_SUMMARY.search(tab_name))


def says_stand_in(note: str) -> bool:
    return bool(_SAYS_STAND_IN.search(note))


def says_void(note: str) -> bool:
    return bool(_SAYS_VOID.search(note))


@lru_cache(maxsize=4096)
def is_dash(cell: str) -> bool:
    return bool(_DASHES.fullmatch(unicodedata.normalize("NFKC", cell[:LONGEST_LABEL])))


def is_no_score(cell: str) -> bool:
    return not cell or is_dash(cell) or plain(cell) in SAT_OUT


def is_default_tab_name(name: str) -> bool:
    return bool(re.fullmatch(r"(?:sheet|工作表)\s*\d*", name, re.I))
