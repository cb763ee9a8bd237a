"""Bytes to text. GBK and Big5 often both decode a sheet, so the reading that looks like a score sheet wins."""

import codecs
import re
from contextlib import suppress

from django.utils.translation import gettext as _

from ledger.imports.sheets.places import NOWHERE, BadSheet, Notices, Place, Question

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (b"\x84\x31\x95\x33", "gbk"),
]
_CODECS = {"gbk": ["gb18030"], "big5": ["cp950", "big5hkscs"], "windows-1252": ["cp1252"]}
# The commonest characters of headings, surnames, given names and nicknames. General-purpose detectors need more
# text than the four names that may be all a sheet has.
_FAMILIAR = frozenset(
    """局轮輪次第数數合计計总總累分得名姓日期时時间間备備注註茶水费費玩家记記表牛鬼周週年月负負输輸赢贏序号號回空
    王李张張刘劉陈陳杨楊黄黃赵趙吴吳徐孙孫马馬朱胡郭何林高罗羅郑鄭梁谢謝宋唐许許韩韓冯馮邓鄧曹彭曾肖蕭田董袁潘于蒋蔣
    蔡余杜叶葉程苏蘇魏吕呂丁任沈姚卢盧姜崔钟鍾谭譚陆陸汪范金石廖贾賈夏韦韋方白邹鄒孟熊秦邱江尹薛段雷侯龙龍史陶黎贺賀
    顾顧毛郝龚龔邵万萬钱錢严嚴覃武戴莫孔向汤湯洪赖賴庄莊蓝藍蒙农農兰蘭欧歐阳陽温溫
    阿老小大哥姐弟妹叔伯姨爸妈媽爷爺婆嫂舅仔子胖我你他甲乙丙一二三四五六七八九十东東南西北
    强強伟偉芳娜敏静靜丽麗磊军軍洋勇艳艷杰傑娟涛濤明超秀霞平刚剛英华華玉萍红紅玲芬燕彬辉輝鹏鵬飞飛宇浩凯凱健俊帆
    文志建国國海波宁寧福生元贵貴春梅美雅婷怡君惠淑佳欣宏豪忠义義成德光天永安新云雲峰亮宝寶凤鳳珍慧琳雪晓曉"""
)
_JUDGED_CHARACTERS = 2000
_CLEAR_LEAD = 3


def decode(data: bytes, chosen: str, notices: Notices) -> str:
    marked = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if name := marked or chosen or _wide(data):
        return _as(name, data)
    with suppress(UnicodeDecodeError):
        return data.decode()
    if _mostly_utf8(data):
        return _as("utf-8", data)
    return _best_legacy_reading(data, notices)


def _wide(data: bytes) -> str | None:
    """UTF-16 with no mark: digits and separators leave every other byte zero."""
    start = data[:4096]
    return "utf-16" if abs(start[::2].count(0) - start[1::2].count(0)) > len(start) / 8 else None


def _codecs_of(name: str, data: bytes) -> list[str]:
    if name == "utf-16" and not data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ["utf-16-be" if data[:4096:2].count(0) > data[1:4096:2].count(0) else "utf-16-le"]
    return _CODECS.get(name, [name])


def _as(name: str, data: bytes) -> str:
    for codec in _codecs_of(name, data):
        try:
            return data.decode(codec).removeprefix("\ufeff")
        except UnicodeDecodeError as error:
            row = data[: error.start].count(b"\n") + 1
    text = _("This isn't %(encoding)s text. Save the file again as UTF-8 or XLSX.") % {"encoding": name.upper()}
    raise BadSheet("bad_encoding", Place(row=row), text)


def _mostly_utf8(data: bytes) -> bool:
    """A damaged UTF-8 file would otherwise pass for GBK, with nonsense for names."""
    text = data[:65536].decode(errors="replace")
    return len(re.findall("[\u4e00-\u9fff]", text)) > 2 + 2 * text.count("\ufffd")


def _best_legacy_reading(data: bytes, notices: Notices) -> str:
    readings = []
    for name in _CODECS:
        with suppress(BadSheet):
            text = _as(name, data)
            readings.append((_likeness(text), name, text))
    readings.sort(key=lambda reading: -reading[0])
    if not readings or readings[0][0] < 0:
        text = _("The file isn't text in UTF-8, UTF-16, GBK or Big5, nor a workbook. Save it again as CSV or XLSX.")
        raise BadSheet("bad_encoding", NOWHERE, text)
    (best, name, text), *others = readings
    if others and best == others[0][0]:
        raise Question("ambiguous_encoding", NOWHERE, _("The names can be read in more than one encoding."), "encoding")
    if others and best - others[0][0] < _CLEAR_LEAD:
        warning = _("The file was read as %(encoding)s. If the names look wrong, choose another encoding.")
        notices.add("encoding_guessed", NOWHERE, warning % {"encoding": name.upper()})
    return text


def _likeness(text: str) -> int:
    foreign = re.finditer(r"[^\x00-\x7f]", text)
    found = (match for match, _count in zip(foreign, range(_JUDGED_CHARACTERS), strict=False))
    return sum(_weight(match[0], text[max(match.start() - 1, 0) : match.end() + 1]) for match in found)


def _weight(char: str, around: str) -> int:
    if char in _FAMILIAR:
        return 4
    if char < "\u0250" and char.isalpha():
        return 2 if re.search("[A-Za-z]", around) else -2
    if "\uff01" <= char <= "\uff5e" or char in "\u3000、。—–“”‘’":
        return 1
    if not "\u4e00" <= char <= "\u9fff":
        return -3
    # Each standard puts its everyday characters in a block of their own.
    in_gb, in_big5 = char.encode("gb2312", "ignore"), char.encode("big5", "ignore")
    return 1 if b"\xb0" <= in_gb < b"\xd8" or b"\xa4" <= in_big5 < b"\xc7" else 0
