"""What a server may be asked to do while tables play. Each job is bounded, and goes only to the given installation."""

import csv
import io
import json
import random
import secrets
import time
from collections import Counter
from datetime import date, timedelta
from functools import cached_property, partial

import httpx

from games.cards import DECK
from tests.benchmarks.load import Phone
from tests.benchmarks.tables import NIUNIU_ROUND, repeating

PATIENCE = 1800
FLOOD_SECONDS = 8
OUTCOMES = [[1, 1, -1, -1], [2, 2, -2, -2], [9, -3, -3, -3], [0, 0, 0, 0]]
# By job: its title, and the number in it at full scale.
TITLES = {
    "signins": ("sign-ins with unknown names, 5 a second", 0),
    "evaluate": ("`evaluate/` with 1,000 hands and `explain`, 16 a second", 0),
    "boards": ("50 boards open on a night of 100", 0),
    "league": ("ten phones opening the ranking of a league of {:,} events", 200),
    "night": ("a night created with {:,} new names", 1000),
    "small_import": ("an import of {:,} rounds", 2000),
    "swap": ("two players swapped over {:,} rounds", 2000),
    "small_undo": ("{:,} imported rounds undone", 2000),
    "import": ("a sheet at the limit: {:,} rounds in evenings of 100", 199_999),
    "statement": ("an XLSX statement of {:,} rows", 199_999),
    "backup": ("a backup", 0),
    "rebuild": ("a rebuild of statistics", 0),
    "merge": ("a merge of a player with {:,} rounds", 199_999),
    "undo": ("{:,} imported rounds undone", 199_999),
}


def made_up_sheet(names, count, an_evening, first_day):
    chance, text = random.Random(count), io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["日期", "局", *names])
    for index in range(count):
        evening, number = divmod(index, an_evening)
        writer.writerow([first_day + timedelta(evening), number + 1, *chance.sample(chance.choice(OUTCOMES), 4)])
    return text.getvalue().encode()


class HeavyJobs:
    """`prepared(name)` sets a job's scene, and gives a function that does it and says how it was answered."""

    def __init__(self, installation, token, scale):
        self.installation, self.scale = installation, scale
        self.api = installation.client(token)
        self.api.timeout = PATIENCE
        self.imported = {}

    @staticmethod
    def in_order():
        return list(TITLES)

    def size(self, name):
        return max(round(TITLES[name][1] * self.scale), 8)

    def title(self, name):
        return TITLES[name][0].format(self.size(name))

    def prepared(self, name):
        job = getattr(self, f"_{name}")()
        self.wait_for_statistics()
        return job

    def wait_for_statistics(self):
        """Those of Niugui, which the jobs change and the tables don't play."""
        for _ in range(PATIENCE):
            if not self.api.get("ratings/").json().get("catching_up", True):
                return
            time.sleep(1)
        raise TimeoutError("the statistics never caught up")

    def _post(self, path, body=None, **more):
        answer = self.api.post(path, json=body, headers={"Idempotency-Key": secrets.token_hex(16)}, **more)
        assert answer.is_success, answer.text[:500]
        return answer

    def _status(self, path, body):
        return lambda: self._post(path, body).status_code

    def _flood(self, works, period):
        statuses = Counter()
        with repeating([lambda work=work: statuses.update([work()]) for work in works], period):
            time.sleep(FLOOD_SECONDS)
        return dict(statuses)

    def _signins(self):
        page = f"{self.installation.url}/signin/"
        browser = httpx.Client(timeout=PATIENCE, trust_env=False)
        form = {"csrfmiddlewaretoken": browser.get(page).cookies["csrftoken"], "password": "not the password"}

        def sign_in():
            return browser.post(page, data={**form, "username": secrets.token_hex(4)}).status_code

        return partial(self._flood, [sign_in] * 20, period=4)

    def _evaluate(self):
        chance = random.Random(1)
        body = {"hands": [" ".join(map(str, chance.sample(DECK, 5))) for _ in range(1000)], "explain": True}
        phones = [Phone(self.installation.port) for _ in range(16)]
        works = [lambda phone=phone: phone.post("/api/v1/games/niuniu/evaluate/", body)[0] for phone in phones]
        return partial(self._flood, works, period=1)

    def _boards(self):
        players = [{"name": f"看榜 {number}"} for number in range(100)]
        night = self._post("nights/", {"game": "niuniu", "table_size": 4, "players": players}).json()["id"]
        self._post(f"nights/{night}/seatings/1/start/", {})
        session = self.api.get("sessions/?order=newest&limit=1").json()["results"][0]["id"]
        secret = self.api.get(f"nights/{night}/links/").json()["board"].partition("#")[2]

        def viewer():
            phone, held = Phone(self.installation.port, secret), {}

            def look():
                phone.connection.request("GET", "/api/v1/night-board/", headers={**phone.headers, **held})
                answer = phone.connection.getresponse()
                answer.read()
                held["If-None-Match"] = answer.headers.get("ETag", "")
                return answer.status

            return look

        a_round_there = self._status(f"sessions/{session}/rounds/", NIUNIU_ROUND)
        return partial(self._flood, [a_round_there, *(viewer() for _ in range(50))], period=1)

    def _league(self):
        chance, names = random.Random(24), [{"name": f"联赛 {number}"} for number in range(32)]
        for _ in range(self.size("league")):
            event = {"game": "niugui", "players": chance.sample(names, 16), "seatings": 1, "ranking": "match_points"}
            night = f"nights/{self._post('nights/', event).json()['id']}/"
            for table in self._post(f"{night}seatings/1/start/", {}).json()["schedule"][0]["sessions"]:
                self._post(
                    f"sessions/{table['session']}/rounds/", {"scores": chance.sample(chance.choice(OUTCOMES), 4)}
                )
            self._post(f"{night}end/", {})
        league = {"name": "联赛", "first_day": "2000-01-01", "official_only": True, "placing_points": [10, 7, 5, 3, 1]}
        ranking = f"ranking/?game=niugui&period=season-{self._post('seasons/', league).json()['id']}"
        return partial(self._flood, [lambda: self.api.get(ranking).status_code] * 10, period=FLOOD_SECONDS / 2)

    def _night(self):
        players = [{"name": f"新人 {number}"} for number in range(self.size("night"))]
        return self._status("nights/", {"game": "niugui", "players": players})

    def _upload(self, name, sheet):
        def upload():
            answer = self._post("imports/", data={"game": "niugui"}, files={"file": ("scores.csv", sheet)})
            self.imported[name] = answer
            return answer.status_code

        return upload

    def _small_import(self):
        count = self.size("small_import")
        return self._upload("small", made_up_sheet("春夏秋冬", count, count, date(2022, 1, 1)))

    def _import(self):
        return self._upload("large", made_up_sheet("甲乙丙丁", self.size("import"), 100, date(2015, 1, 1)))

    @cached_property
    def small(self):
        if "small" not in self.imported:
            self._small_import()()
        return json.loads(self.imported["small"].content)

    @cached_property
    def large(self):
        if "large" not in self.imported:
            self._import()()
        return json.loads(self.imported["large"].content)

    def _player(self, imported, seat):
        return imported["totals"][seat]["player"]

    def _swap(self):
        players = [self._player(self.small, seat) for seat in (0, 1)]
        swap = {"players": players, "first": 1, "last": self.size("swap"), "reason": "坐错了"}
        return self._status(f"sessions/{self.small['id']}/swap/", swap)

    def _statement(self):
        order = {"kind": "statement", "player": self._player(self.large, 0), "game": "niugui", "format": "xlsx"}

        def order_and_wait():
            report = self._post("reports/", order).json()["id"]
            for _ in range(PATIENCE):
                if (status := self.api.get(f"reports/{report}/").json()["status"]) in ("done", "failed"):
                    break
                time.sleep(1)
            assert status == "done", status
            return status

        return order_and_wait

    def _command(self, *words):
        assert self.large
        return lambda: f"exit {self.installation.run(*words, seconds=PATIENCE).returncode}"

    def _backup(self):
        return self._command("backup", self.installation.folder / "backup.sqlite3")

    def _rebuild(self):
        return self._command("rebuild_statistics", "hechi")

    def _merge(self):
        return self._status(f"players/{self._player(self.large, 0)}/merge/", {"into": self._player(self.small, 0)})

    def _small_undo(self):
        self._upload("to undo", made_up_sheet("梅兰竹菊", self.size("small_undo"), 100, date(2023, 1, 1)))()
        return self._status(f"imports/{self.imported['to undo'].json()['import']['id']}/undo/", {})

    def _undo(self):
        return self._status(f"imports/{self.large['import']['id']}/undo/", {})
