"""Seeded evenings of recording, retrying, correcting, voiding, merging and closing, against a simple model."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random

import pytest

STEPS = 130
DAYS = ["2026-03-19", "2026-03-20", "2026-03-21"]
WHY = {"reason": "simulated"}


@dataclass
class Round:
    scores: dict
    day: str
    void: bool = False


@dataclass
class Table:
    path: str
    seats: list
    rounds: list = field(default_factory=list)
    order: list = field(default_factory=list)
    closed: bool = False


class Club:
    """Each step sends a request as a scorer or an admin, with the status that the model expects."""

    def __init__(self, cast, seed):
        self.scorer, self.admin, self.chance = cast.scorer, cast.admin, Random(seed)
        self.players = [self.admin.create("players/", {"name": f"p{index}"})["id"] for index in range(12)]
        self.merged, self.tables, self.sent, self.statuses = {}, [], [], Counter()
        self.open()

    def person(self, player):
        return self.person(self.merged[player]) if player in self.merged else player

    def distinct(self, players):
        return len({self.person(player) for player in players}) == len(players)

    def send(self, api, method, path, body, status):
        key = {"Idempotency-Key": str(len(self.sent))}
        answer = api.request(method, path, body, expect=status, headers=key).json()
        self.statuses[status] += 1
        if status < 300:
            self.sent.append((method, path, body, status, key, answer))
        return status < 300

    def scores(self, seats):
        points = [self.chance.randint(-9, 9) for _ in seats[1:]]
        return dict(zip(seats, [-sum(points), *points], strict=True))

    def some_round(self):
        table = self.chance.choice(self.tables)
        if table.rounds:
            number = self.chance.randint(1, len(table.rounds))
            api = self.chance.choice([self.scorer, self.admin])
            yield api, table.closed and api is self.scorer, f"{table.path}rounds/{number}/", table.rounds[number - 1]

    def open(self):
        seats = self.chance.sample([each for each in self.players if each not in self.merged], 2)
        session = self.scorer.create("sessions/", {"game": "niuniu", "players": [{"id": each} for each in seats]})
        self.tables.append(Table(f"sessions/{session['id']}/", seats))

    def record(self):
        table = self.chance.choice(self.tables)
        played, right = Round(self.scores(table.seats), self.chance.choice(DAYS)), len(table.rounds) + 1
        number = self.chance.choice([right] * 5 + [right - 1])
        body = {"scores": list(played.scores.values()), "played_at": f"{played.day}T23:00", "number": number}
        place = len(table.order)
        if table.order and self.chance.random() < 0.2:
            place = self.chance.randrange(len(table.order))
            body["before"] = table.order[place]
        fits = number == right and not table.closed and self.distinct(table.seats)
        if self.send(self.scorer, "POST", table.path + "rounds/", body, 201 if fits else 409):
            table.rounds.append(played)
            table.order.insert(place, number)

    def retry(self):
        for method, path, body, status, key, answer in self.chance.sample(self.sent, min(1, len(self.sent))):
            assert self.admin.request(method, path, body, expect=status, headers=key).json() == answer

    def correct(self):
        for api, barred, path, played in self.some_round():
            scores = self.scores(list(played.scores))
            status = 403 if barred else 409 if played.void else 200
            if self.send(api, "PUT", path, {"scores": list(scores.values()), **WHY}, status):
                played.scores = scores

    def void(self):
        for api, barred, path, played in self.some_round():
            if self.send(api, "POST", path + "void/", WHY, 403 if barred else 409 if played.void else 200):
                played.void = True

    def restore(self):
        for api, barred, path, played in self.some_round():
            status = 403 if barred else 200 if played.void and self.distinct(played.scores) else 409
            if self.send(api, "POST", path + "restore/", WHY, status):
                played.void = False

    def merge(self):
        one, other = self.chance.sample([each for each in self.players if each not in self.merged], 2)
        met = any({one, other} == set(map(self.person, each.scores)) for each in self.standing(self.tables))
        met |= any({one, other} == set(map(self.person, each.seats)) for each in self.tables if not each.closed)
        path = f"players/{one}/merge/"
        if len(self.merged) < 8 and self.send(self.admin, "POST", path, {"into": other}, 409 if met else 200):
            self.merged[one] = other

    def unmerge(self):
        player = self.chance.choice(self.players)
        if self.send(self.admin, "POST", f"players/{player}/unmerge/", {}, 200 if player in self.merged else 409):
            del self.merged[player]

    def close_or_reopen(self):
        table = self.chance.choice(self.tables)
        self.send(self.admin, "POST", table.path + ("reopen/" if table.closed else "close/"), {}, 200)
        table.closed = not table.closed

    def standing(self, tables, days=DAYS):
        return [each for table in tables for each in table.rounds if not each.void and each.day in days]

    def sums(self, rounds):
        sums = {}
        for played in rounds:
            for player, score in played.scores.items():
                total, count = sums.get(self.person(player), (0, 0))
                sums[self.person(player)] = total + score, count + 1
        return sums

    def compare(self):
        def shown(lines):
            return {
                line["player"]: (line["total"], line["rounds"]) for line in lines if line["rounds"] or line["total"]
            }

        for days in (DAYS, DAYS[1:2]):
            standings = self.admin.all(f"standings/?game=niuniu&from={days[0]}&to={days[-1]}")
            assert shown(standings) == self.sums(self.standing(self.tables, days))
        for table in self.tables:
            sheet = self.admin.get(table.path + "sheet/")
            assert shown(sheet["session"]["totals"]) == self.sums(self.standing([table]))
            in_order = [number for number in table.order if not table.rounds[number - 1].void]
            assert [row["round"]["number"] for row in sheet["rows"]] == in_order


@pytest.mark.parametrize("seed", range(3))
def test_the_ledger_agrees_with_the_model(cast, seed):
    club = Club(cast, seed)
    steps = [club.record] * 8 + [club.retry, club.correct, club.void, club.restore, club.merge] * 2
    steps += [club.open, club.unmerge, club.close_or_reopen]

    for count in range(1, STEPS + 1):
        club.chance.choice(steps)()
        if count % 26 == 0:
            club.compare()
    assert min(club.statuses[status] for status in (200, 201, 409)) > 5
