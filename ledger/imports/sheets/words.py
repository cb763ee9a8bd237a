"""The words that score sheets use. The lists are in simplified Chinese, to which `plain` brings a cell."""

import re
import unicodedata
from functools import cache, lru_cache

from opencc import OpenCC

LONGEST_LABEL = 40
_converter = cache(lambda: OpenCC("t2s"))


def _any_of(words: str) -> frozenset[str]:
    return frozenset(words.split())


ROUND = _any_of(
    """局 局数 局次 局号 局序 局别 牌局 对局 第几局 轮 轮次 轮数 回合 回合数 盘 盘数 盘次 把 把数 手数 场次 次数 序
    序号 编号 项次 round rounds roundno roundnumber rnd hand handno game gameno deal no nr num number index id #"""
)
NAME = _any_of("姓名 名字 名称 玩家 昵称 暱称 选手 牌友 人员 成员 name names player players who")
SESSION = _any_of("桌 桌号 桌次 台 台号 牌桌 牌桌号 table tableno tablenumber tableid session sessionid sessionno")
NOTES = _any_of(
    """备注 说明 注 附注 记录 结果 庄 庄家 赢家 牌型 地点 星期 校验 核对 检查 验算 平账 平帐 差额 记分员 平衡 对账 对帐
    误差 玩法 游戏 状态 status note notes remark remarks comment comments memo result outcome banker dealer winner
    check checksum diff venue weekday"""
)
FEE = _any_of(
    """茶水 茶水费 茶水钱 茶费 茶钱 茶位费 台费 桌费 场地 场地费 场费 房费 包间费 包厢费 水钱 水费 抽水 抽头 东钱
    服务费 会费 餐费 饭钱 夜宵 宵夜 费用 tea teafee teamoney fee fees tablefee rake"""
)
POT = _any_of("俱乐部 俱乐部账户 俱乐部帐户 公账 公帐 公家 公费 公款 公积金 基金 奖池 club clubaccount house kitty pot")
TOTAL = _any_of(
    """合计 总计 总分 总 总和 总数 总得分 总积分 总成绩 总输赢 累计 累积 小计 共计 汇总 加总 求和 结算 结余 净胜
    净分 最终 total totals sum subtotal grandtotal balance net final overall σ ∑"""
)
STATISTIC = _any_of(
    """名次 排名 排行 平均 平均分 平均值 均分 场均 局均 最高 最高分 最低 最低分 最大 最小 胜率 胜局 胜场 胜局数 负局
    局数 总局数 参与局数 参加次数 参与次数 出勤 出勤次数 出场次数 次数 场数 场次 出席
    座位 单位 补分 倍数 底分 底注 人数 下注 押注 抢庄 电话 手机
    place places rank ranking position average avg mean max min best worst wins losses count rounds
    played attended attendance seat unit units bet bid multiplier stake"""
)
OPENING = _any_of(
    """起始 起始分 初始 初始分 初始积分 开始 期初 结转 上期 上期结转 上次结余 承前 start starting opening
    openingbalance initial broughtforward carriedover"""
)
SCORE = _any_of("分 得分 分数 积分 本局 本轮 单局 当局 本局得分 输赢 成绩 score scores points pts change")
STANDING = _any_of("积分 成绩")
"""Those of `SCORE` that may be a total."""
RUNNING = _any_of(
    """累计 累积 累加 累计分 累计得分 累计积分 累计总分 总分 合计 总计 余额 running runningtotal cumulative cum
    total totalsofar sofar balance"""
)
_HEADINGS = NOTES, TOTAL, STATISTIC, SESSION
DITTO = _any_of("\" 〃 同上 同 ” “ '' ditto")
DRAW = _any_of("平 和 平局 和局 打平 draw")
SAT_OUT = _any_of("轮空 休 休息 空 缺 缺席 未参加 未参与 没打 不在 旁观 观战 请假 无")
SAT_OUT |= _any_of("x × ✕ ✗ / \\ * . out satout sitout absent bye n/a na null none")

_SAYS_TOTAL = re.compile(r"[合总總小共累][计計]|[总總](?:得|积|積)?分|\b(?:sub)?totals?\b|\bsum\b", re.I)
says_running = re.compile(r"累[计計积積加]|running|cumulative", re.I).search
says_summary = re.compile(r"汇总|总[表计分榜账帐]|[合统]计|排[名行]|summary|total|standing", re.I).search
says_penalty = re.compile(r"[罚罰扣]|[减減]分|penalt|deduct|^fines?$", re.I).search
says_bonus = re.compile(r"[奖獎](?!池)|^加分|bonus", re.I).search
says_points = re.compile(r"[罚罰扣奖獎加减減]\D{0,3}\d").search
says_void = re.compile(r"作[废廢]|不算|[无無]效|撤[销銷回]|已[删刪]除|\bvoid|\bcancell?ed", re.I).search
says_stand_in = re.compile(r"替|[换換][人上下位座]|代打|\bsubstitut|\breplac", re.I).search
says_utc = re.compile(r"(?<![a-z])(?:utc|gmt)(?![-+\da-z])", re.I).search
is_default_tab_name = re.compile(r"(?:sheet|工作表)\s*\d*", re.I).fullmatch
DATE_LABEL = r"\w{0,4}(?:日期|时间|時間)"
_DATE = re.compile(f"{DATE_LABEL}|日子?|时刻|date|day|time|datetime|when|playedat|timestamp")
_OF_A_HAND = re.compile(r"[没无双]牛|牛[一二三四五六七八九牛1-9]|[黑红庄闲赢输胜负][方家]?")
_SEAT = "[东南西北]家?|east|south|west|north"
_PLACEHOLDER = re.compile(rf"{_SEAT}|(?:玩家|选手|姓名|座位|player|name|seat)[\da-d一二三四五六七八九十]")
_ROUND_ID = re.compile(r"(?:game|match|round|hand|deal|[牌对]?局|场次?|比赛)(?:id|no|number|编?号)?")
_SCORE_HEADING = re.compile(rf"(?:[东南西北]家?|(?:玩家|player)\d)?(?:{'|'.join(SCORE)}|盈亏|net|profit)\d?")
_DASHES = re.compile(r"[¥$:]?\s*[-‐‑‒–—―−─ー_]+:?")


def simplified(text: str) -> str:
    return text if text.isascii() else str(_converter().convert(text))


@lru_cache(maxsize=4096)
def plain(cell: str) -> str:
    """The cell as the lists above spell it: `合 计：` and `Total (pts)` are totals."""
    if len(cell) > LONGEST_LABEL:
        return ""
    folded = simplified(unicodedata.normalize("NFKC", cell).casefold())
    folded = re.sub(r"(?<=.)\(.*\)$", "", folded)
    return re.sub(r"[\s:._\-()\[\]【】]+", "", folded) or folded


def is_corner(cell: str) -> bool:
    """What stands where the names meet the rounds: 局, 姓名, or both with a slash between."""
    return any(part in ROUND or part in NAME for part in re.split(r"[/\\]", plain(cell)))


def is_heading_word(cell: str) -> bool:
    return is_corner(cell) or is_date_heading(cell) or any(plain(cell) in kind for kind in _HEADINGS)


def is_date_heading(cell: str) -> bool:
    return bool(_DATE.fullmatch(plain(cell)))


def is_name_heading(cell: str) -> bool:
    return plain(cell) in NAME or plain(cell) in ("playername", "nickname", "playernickname") or is_placeholder(cell)


def is_score_heading(cell: str) -> bool:
    return bool(_SCORE_HEADING.fullmatch(plain(cell)))


def parts_rounds(cell: str) -> bool:
    """Whether a column with this heading tells the rounds of a list of scores apart, numbered or not."""
    return bool(_ROUND_ID.fullmatch(plain(cell)))


def is_placeholder(cell: str) -> bool:
    """东 or 玩家1: a name only where there is no better."""
    return bool(_PLACEHOLDER.fullmatch(plain(cell)))


def is_of_a_hand(cell: str) -> bool:
    """What someone held, or which side they were on."""
    return bool(_OF_A_HAND.fullmatch(plain(cell)))


def is_fee(cell: str) -> bool:
    return plain(cell) in FEE or bool(re.fullmatch(r"\w\w+费", plain(cell)))


def is_club(cell: str) -> bool:
    return is_fee(cell) or plain(cell) in POT


def is_adjustment(cell: str) -> bool:
    return len(cell.encode()) <= 24 and bool(says_penalty(cell) or says_bonus(cell))


@lru_cache(maxsize=4096)
def is_label(cell: str) -> bool:
    """Whether a cell is such as 扣分, 合计 or 名次, which head rows that aren't rounds. Max may be a name."""
    return is_adjustment(cell) or says_total(cell) or (plain(cell) in STATISTIC and not cell.isascii())


def says_total(cell: str) -> bool:
    return plain(cell) in TOTAL or (len(cell) <= 20 and bool(_SAYS_TOTAL.search(cell)))


@lru_cache(maxsize=4096)
def is_dash(cell: str) -> bool:
    return bool(_DASHES.fullmatch(unicodedata.normalize("NFKC", cell[:LONGEST_LABEL])))


def is_no_score(cell: str) -> bool:
    return not cell or is_dash(cell) or plain(cell) in SAT_OUT
