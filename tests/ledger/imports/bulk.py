"""A small import and everything that a reader can see of a club."""

from django.apps import apps

from ledger.imports.importing import import_sheet
from ledger.imports.planning import read_for_club
from ledger.imports.sheets.choices import Choices
from ledger.play.models import EarlierVersion, Round

SHEET = """日期,局,王,张三,新甲,新乙,备注
2024-03-01,1,2,-2,2,-2,
2024-03-01,2,9,-3,-3,-3,
2024-03-01,3,1,1,-1,-1,
2024-03-01,罚分,,,-5,,迟到
2024-03-08,1,-3,-3,9,-3,
2024-03-08,2,-1,1,-1,1,
"""
TOTALS = {"王": 8, "张三": -6, "新甲": 1, "新乙": -8}
ROUNDS, TRANSACTIONS = 5, 6


def import_the_sheet(caller, **more):
    reading = read_for_club(caller.club, SHEET.encode(), "scores.csv", Choices())
    return import_sheet(caller, "niugui", reading, {}, **more)[0]


def seen_by(member):
    lists = ("players", "sessions", "journal", "events", "imports", "adjustments")
    seen = {name: member.all(f"{name}/") for name in lists} | {"standings": member.standings()}
    for session in seen["sessions"]:
        path = f"sessions/{session['id']}/"
        seen[path] = [member.get(f"{path}{part}") for part in ("sheet/", "rounds/")]
    wang = member.ids()["王"]
    seen["statement"] = member.all(f"players/{wang}/statement/?game=niugui")
    seen["their sessions"] = member.all(f"sessions/?player={wang}")
    seen["versions"] = list(EarlierVersion.objects.filter(club=member.caller.club).values_list("round", "version"))
    seen["standing"] = Round.objects.filter(session__club=member.caller.club).standing().count()
    return seen


def row_counts():
    models = [each for each in apps.get_models() if each._meta.app_label in ("clubs", "journal", "play", "imports")]
    return {each.__name__: each.objects.count() for each in models}
