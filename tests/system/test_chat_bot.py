"""The bot of the API's guide, run as it stands there against the real program."""

import json
import os
import re
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.servers import ROOT

WANG, QIANG, OTHER_QIANG, MEI, WATCHER = (
    {"external_id": f"wx-{number}", "name": name} for number, name in enumerate(["王", "阿强", "阿强", "Mei", "老李"])
)
FOUR = [WANG, QIANG, OTHER_QIANG, MEI]
SWEEP = "王 +2，阿强 -2，阿强 (2) +2，Mei -2"
SOLO = "王 -3，阿强 -3，阿强 (2) +9，Mei -3"
CHAT = [
    # The chat, who speaks, whom they mention, what they say, and the reply.
    ("甲", WANG, [], "撤销", "请先开桌。"),
    ("甲", WANG, [], "今晚打不打", None),
    ("甲", WANG, FOUR, "开桌 牛鬼 @王 @阿强 @阿强 @Mei", "0 王，1 阿强，2 阿强 (2)，3 Mei"),
    ("甲", WANG, [], "撤销", "这一桌没有可以撤销的局。"),
    ("甲", WATCHER, [], "记 0 2 0 2", SWEEP),
    ("甲乙", MEI, [MEI, {**OTHER_QIANG, "name": "改了名"}, WANG], "开桌 牛牛", "0 Mei，1 阿强 (2)，2 王"),
    ("甲", QIANG, [], "记 0 2 0 2", SWEEP),
    ("甲", QIANG, [], "记 2 2 2", SOLO),
    ("甲", MEI, [], "撤销", f"已撤销：{SOLO}"),
    ("甲", MEI, [], "撤销", f"已撤销：{SWEEP}"),
    ("甲", OTHER_QIANG, [], "记 2 2 2", SOLO),
    ("甲乙", MEI, [], "记 0 牛九*2 牛七*3 牛九赢", "Mei +8，阿强 (2) -12，王 +4"),
    ("甲乙", MEI, [], "看牌 大王 红桃2 红桃5 红桃9 红桃K", "同花牛"),
    ("甲乙", MEI, [], "排行 牛鬼", "1. 阿强 (2) +11\n2. 王 -1\n3. 阿强 -5\n3. Mei -5"),
]


def bot_in(page):
    text = (ROOT / "docs" / "apps" / page).read_text(encoding="utf-8")
    [code] = [block for block in re.findall(r"(?ms)^```python\n(.*?)^```", text) if "def listen" in block]
    return code


def replies(url, token, messages):
    lines = "".join(json.dumps(each) + "\n" for each in messages)
    environment = {"NIUTALLY_URL": url, "NIUTALLY_TOKEN": token, "no_proxy": "127.0.0.1", "PYTHONUTF8": "1"}
    command = [sys.executable, "-c", bot_in("api.md")]
    return subprocess.check_output(command, input=lines, env=os.environ | environment, encoding="utf-8", timeout=120)


def message(number, chat, sender, mentions, text):
    return {"chat": chat, "message": str(number), "sender": sender, "mentions": mentions, "text": text}


def test_both_languages_show_the_same_bot():
    english, chinese = (re.sub(r"#.*", "#", bot_in(page)) for page in ("api.md", "api.zh.md"))

    assert english == chinese


def test_the_sheet_is_what_was_said_though_each_message_comes_twice(installation):
    owner = installation.create_club()
    with installation.start().client(owner) as api:
        token = api.post("tokens/", json={"name": "群机器人", "role": "scorer"}).json()["token"]
        twice = [message(number, *said[:4]) for number, said in enumerate(CHAT) for _ in range(2)]

        assert replies(installation.url, token, twice) == "".join(f"{said[4]}\n" * 2 for said in CHAT if said[4])

        # Much later the chat delivers a round and an undo once more, and somebody asks for the results.
        late = [message(number, *CHAT[number][:4]) for number in (4, 8)] + [message(99, "甲", WANG, [], "战报")]
        assert "🥇 阿强 (2) +11\n🥈 王 −1" in replies(installation.url, token, late)

        niugui, niuniu = (f"sessions/{each['id']}/" for each in api.get("sessions/").json()["results"])
        assert [row["changes"] for row in api.get(niugui + "sheet/").json()["rows"]] == [
            [2, -2, 2, -2],
            [-3, -3, 9, -3],
        ]
        assert [row["changes"] for row in api.get(niuniu + "sheet/").json()["rows"]] == [[8, -12, 4]]
        history = [each for number in (1, 3) for each in api.get(f"{niugui}rounds/{number}/").json()["history"]]
        assert [(each["action"], each["by"], each["reported_by_name"]) for each in history] == [
            ("recorded", "群机器人", "老李"),
            ("recorded", "群机器人", "阿强"),
            ("voided", "群机器人", "Mei"),
        ]
        assert len(api.get("players/").json()["results"]) == 5


@pytest.mark.slow
def test_it_waits_as_it_is_told_and_sends_the_same_key_again():
    statuses, asked = [429, 503, 200], []

    class Busy(BaseHTTPRequestHandler):
        def answer(self, status, body):
            self.send_response(status)
            self.send_header("Retry-After", "2")
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def do_GET(self):
            self.answer(200, {"results": [{"id": 1}]})

        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            asked.append((time.monotonic(), self.headers["Idempotency-Key"]))
            self.answer(statuses.pop(0), {"names": ["王"], "scores": [3]})

    with HTTPServer(("127.0.0.1", 0), Busy) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        reply = replies(f"http://127.0.0.1:{server.server_port}", "token", [message(7, "c", WANG, [], "撤销")])
        server.shutdown()

    assert (reply, [key for _, key in asked]) == ("已撤销：王 +3\n", ["c/7"] * 3)
    assert min(asked[1][0] - asked[0][0], asked[2][0] - asked[1][0]) >= 2
