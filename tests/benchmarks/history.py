"""Years of made-up play for the `growth` benchmark. It runs inside `manage.py shell`."""

import json
from datetime import timedelta
from random import Random

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection
from django.db.models import Max
from django.test import Client

from ledger.clubs.callers import system_caller
from ledger.clubs.locking import club_write
from ledger.clubs.models import Club, User
from ledger.play.drafts import Draft
from ledger.play.recording import record_rounds
from ledger.play.sessions import close_session, open_session
from ledger.stats.catching_up import catch_up
from ledger.stats.models import Progress, Season

PLAYERS = [{"name": f"牌友{number}"} for number in range(40)]
TABLES = ("niugui", "niuniu", "niugui", "niuniu", "niugui")
ROUNDS_A_TABLE = 50
GROWING = (
    "play.Session play.SessionTotal play.Round journal.Transaction journal.Entry journal.DailyTotal events.Event "
    "stats.ClubDay stats.SessionDay stats.PlayerDay stats.RareHand"
)


def a_round(game, chance):
    if game == "niugui":
        return {"spade_2": chance.randrange(4), "spade_3": chance.randrange(4), "finish": chance.sample(range(4), 4)}
    return {"banker": chance.randrange(4), "seats": [{"type": f"niu_{n}"} for n in chance.sample(range(1, 10), 4)]}


def play(days):
    """Through the real write path, up to yesterday."""
    club = Club.objects.get()
    caller = system_caller(club)
    for ago in range(days, 0, -1):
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


def repeat(days, times):
    """Copies those days back in time by SQL, in every table that grows with play. Recording them is far slower."""
    models = [apps.get_model(label) for label in GROWING.split()]
    last_id = {model: model.objects.aggregate(last=Max("pk", default=0))["last"] for model in models}

    def shifted(field):
        column = f'"{field.column}"'
        if step := last_id.get(field.model if field.primary_key else field.related_model):
            return f"{column} + copy * {step}"
        return f"{column} - copy * {days}" if field.get_internal_type() == "DateField" else column

    with connection.cursor() as cursor:
        cursor.execute("SET session_replication_role = replica")  # No triggers.
        for model in models:
            fields, table = model._meta.concrete_fields, model._meta.db_table
            columns, values = ", ".join(f'"{field.column}"' for field in fields), ", ".join(map(shifted, fields))
            copies = f"generate_series(1, {times}) AS copy, {table} ORDER BY copy, id"
            cursor.execute(f"INSERT INTO {table} ({columns}) SELECT {values} FROM {copies}")
        # A person's days are numbered from their first, and a chart picks them by number.
        cursor.execute(
            "UPDATE stats_playerday SET number = ranked.place FROM (SELECT id, row_number() OVER"
            " (PARTITION BY player_id, game ORDER BY day) AS place FROM stats_playerday) AS ranked"
            " WHERE ranked.id = stats_playerday.id"
        )
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    Progress.objects.update(last_transaction=last_id[apps.get_model("journal.Transaction")] * (times + 1))
    print(apps.get_model("play.Round").objects.count())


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
