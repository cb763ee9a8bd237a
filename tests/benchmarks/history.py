"""Years of made-up play for the `growth` benchmark, through the real write path. It runs inside `manage.py shell`."""

import json
from datetime import timedelta
from random import Random

from django.test import Client

from ledger.clubs.callers import system_caller
from ledger.clubs.locking import club_write
from ledger.clubs.models import Club, User
from ledger.play.recording import Draft, record_rounds
from ledger.play.sessions import close_session, open_session
from ledger.stats.catching_up import catch_up
from ledger.stats.models import Season

PLAYERS = [{"name": f"牌友{number}"} for number in range(40)]
TABLES = ("niugui", "niuniu", "niugui", "niuniu", "niugui")
ROUNDS_A_TABLE = 50


def a_round(game, chance):
    if game == "niugui":
        return {"spade_2": chance.randrange(4), "spade_3": chance.randrange(4), "finish": chance.sample(range(4), 4)}
    return {"banker": chance.randrange(4), "seats": [{"type": f"niu_{n}"} for n in chance.sample(range(1, 10), 4)]}


def play(first_day_ago, last_day_ago):
    club = Club.objects.get()
    caller = system_caller(club)
    for ago in range(first_day_ago, last_day_ago - 1, -1):
        chance, day = Random(ago), club.today() - timedelta(ago)
        present = chance.sample(PLAYERS, 4 * len(TABLES))
        with club_write(club.pk):
            for table, game in enumerate(TABLES):
                session = open_session(caller, game, present[table :: len(TABLES)], opened_at=day)
                record_rounds(
                    caller, session.pk, [Draft(a_round(game, chance), played_at=day) for _ in range(ROUNDS_A_TABLE)]
                )
                close_session(caller, session.pk)
    catch_up(club.pk)


def print_landmarks():
    club, browser = Club.objects.get(), Client()
    browser.force_login(User.objects.get(), "django.contrib.auth.backends.ModelBackend")
    landmarks = {
        "cookie": f"sessionid={browser.cookies['sessionid'].value}",
        "season": Season.objects.create(club=club, name="This season", first_day=club.today() - timedelta(90)).pk,
        "session": club.sessions.latest("pk").pk,
        "player": club.players.earliest("pk").pk,
    }
    print(json.dumps(landmarks))
