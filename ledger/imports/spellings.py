"""Ways in which one name gets written differently."""

import re

from ledger.clubs.names import name_key

# The simplified and traditional forms of characters that are common in names and nicknames.
_PAIRS = """
    张張 刘劉 陈陳 杨楊 黄黃 赵趙 吴吳 孙孫 马馬 罗羅 郑鄭 谢謝 许許 韩韓 冯馮 邓鄧 萧蕭 蒋蔣 叶葉 苏蘇 吕呂 卢盧
    钟鍾 钟鐘 谭譚 陆陸 贾賈 韦韋 邹鄒 龙龍 贺賀 顾顧 龚龔 万萬 钱錢 严嚴 汤湯 赖賴 庄莊 蓝藍 农農 兰蘭 欧歐 阳陽
    温溫 闫閆 阎閻 乔喬 庞龐 颜顏 鲁魯 聂聶 齐齊 关關 纪紀 毕畢 单單 骆駱 闵閔 卫衛 费費 华華 娄婁 缪繆 窦竇 邝鄺
    区區 连連 简簡 饶饒 邬鄔 鲍鮑 滨濱 麦麥 卖賣 闻聞 时時 乐樂 宁寧 宫宮 涂塗 练練 项項 劳勞 栾欒 蔺藺 强強 伟偉
    静靜 丽麗 军軍 艳艷 艳豔 杰傑 涛濤 刚剛 红紅 辉輝 鹏鵬 飞飛 凯凱 国國 贵貴 义義 云雲 宝寶 凤鳳 晓曉 东東 庆慶
    荣榮 兴興 锋鋒 钢鋼 铁鐵 银銀 铭銘 锦錦 钰鈺 钧鈞 锐銳 镇鎮 鸿鴻 鸣鳴 鹰鷹 鹤鶴 莲蓮 莹瑩 颖穎 洁潔 仪儀 爱愛
    娇嬌 娴嫻 灵靈 岚嵐 梦夢 诗詩 语語 诚誠 谦謙 谊誼 让讓 贤賢 宾賓 财財 发發 达達 远遠 进進 运運 迈邁 胜勝 腾騰
    跃躍 学學 书書 长長 开開 广廣 汉漢 泽澤 润潤 渊淵 满滿 湾灣 灿燦 炜煒 烨燁 焕煥 晖暉 显顯 栋棟 树樹 桥橋 权權
    枫楓 桦樺 楼樓 标標 业業 丰豐 园園 圆圓 圣聖 坚堅 壮壯 声聲 维維 纯純 绍紹 继繼 绮綺 纲綱 绿綠 缘緣 伦倫 传傳
    侠俠 优優 俭儉 仑崙 劲勁 勋勳 启啟 启啓 员員 寿壽 实實 宽寬 宪憲 将將 岭嶺 岛島 帅帥 师師 应應 彦彥 怀懷 恒恆
    恺愷 扬揚 斓斕 旸暘 欢歡 环環 玮瑋 琼瓊 瑶瑤 玛瑪 硕碩 礼禮 祯禎 禄祿 稳穩 竞競 聪聰 肃肅 舰艦 艺藝 苹蘋 蕴蘊
    虾蝦 观觀 贝貝 贞貞 轩軒 辽遼 钦欽 顺順 颂頌 风風 飘飄 骏駿 鲜鮮 齿齒 韵韻 双雙 凉涼 兹茲 为為 来來 亚亞 乡鄉
    亲親 众眾 会會 爷爺 妈媽 婶嬸 儿兒 总總 头頭 板闆 猫貓 猪豬 鸡雞 鸭鴨 鱼魚 鸟鳥 龟龜 虫蟲 狮獅 饼餅 镜鏡
    机機 车車 医醫 队隊 处處 号號 个個 门門 条條 团團 点點 饭飯 肠腸 脸臉 乌烏
"""
_SIMPLIFY = str.maketrans({pair[1]: pair[0] for pair in _PAIRS.split()})
# Spaces line 王 五 up with longer names, and a heading may end in a colon, a seat or the player's total.
_PADDING = re.compile(
    r"(?<=[\u4e00-\u9fff]) (?=[\u4e00-\u9fff])|\s*(?:[:：]|[(（](?:[东東南西北]家?|[-+−]\d+|0)[)）])$"
)


def unpadded(name: str) -> str:
    return _PADDING.sub("", name) or name


def likeness_key(name: str) -> str:
    """Equal for 張三 and 张三."""
    return name_key(unpadded(name)).translate(_SIMPLIFY)
