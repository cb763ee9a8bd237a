"""The demo club's tournaments. The play is made up, and goes through the same functions as a real one."""

from collections.abc import Callable, Sequence
from datetime import date, datetime, time, timedelta
from random import Random
from typing import Any

from games import GAMES
from ledger.clubs.callers import Caller
from ledger.nights.attendance import match_arrivals
from ledger.nights.models import Night
from ledger.nights.organising import open_night
from ledger.nights.running import draw_seating, end_night, start_seating
from ledger.nights.state import NightState
from ledger.play.drafts import Draft
from ledger.play.models import Session
from ledger.play.recording import record_rounds

Play = Callable[[str, Sequence[str]], dict[str, Any]]

ROUNDS = 3
A_ROUND = timedelta(minutes=6)
TEAMS = ("金城江队", "宜州队", "南丹队", "环江队")
FORMAT: dict[str, Any] = {"ranking": "match_points", "pairing": "swiss", "rounds": ROUNDS, "place": "示例茶馆"}
# Days ago, title, and what sets each apart.
EVENTS: list[tuple[int, str, dict[str, Any]]] = [
    (17, "积分赛第一站（示例）", {"seatings": 2}),
    (10, "积分赛第二站（示例）", {"seatings": 2}),
    (3, "俱乐部杯（示例）", {"seatings": 3, "final": 4}),
]
# The month and day of last year's events.
LAST_YEAR = [(4, 19, "春季赛（示例）"), (9, 27, "中秋杯（示例）")]


def add_to_demo(*, caller: Caller, names: Sequence[str], chance: Random, play: Play) -> None:
    """Official events that have ended: two last year, and three of late, the last with teams and a final."""
    club, game = caller.club, next(iter(GAMES))
    today = club.today()
    events = [(date(today.year - 1, month, day), title, {"seatings": 2}) for month, day, title in LAST_YEAR]
    for day, title, settings in [*events, *((today - timedelta(ago), title, own) for ago, title, own in EVENTS)]:
        teams = [{"team": TEAMS[at % len(TEAMS)]} if "final" in settings else {} for at in range(len(names))]
        players = [{"name": name, **team} for name, team in zip(names, teams, strict=True)]
        night = open_night(
            caller,
            game,
            match_arrivals(caller, players),
            seed=chance.getrandbits(32),
            title=title,
            **FORMAT,
            **settings,
        )
        start = clock = datetime.combine(day, time(14), club.zone)
        for number in range(1, settings["seatings"] + 1):
            start_seating(caller, draw_seating(caller, night.pk, number))
            _play_seating(caller, night, number, clock, play)
            clock += (ROUNDS + 1) * A_ROUND
        end_night(caller, night.pk)
        _move_back(night, start)


def _play_seating(caller: Caller, night: Night, number: int, start: datetime, play: Play) -> None:
    state = NightState(night)
    for session in Session.objects.filter(at_night__seating=state.seating(number)).order_by("pk"):
        names = [state.players(session.seats)[each].name for each in session.seats]
        drafts = [Draft(play(night.game, names), played_at=start + A_ROUND * count) for count in range(1, ROUNDS + 1)]
        record_rounds(caller, session.pk, drafts)


def _move_back(night: Night, start: datetime) -> None:
    """Backdates a night, its seatings and its sessions to `start`, since they took their times from the clock."""
    end = start
    for seating in night.seatings.all():
        began, end = end, end + (ROUNDS + 1) * A_ROUND
        night.seatings.filter(pk=seating.pk).update(started_at=began, ended_at=end)
        sessions = Session.objects.filter(at_night__seating=seating)
        sessions.update(day=start.date(), opened_at=began, closed_at=end, changed_at=end)
    night.attendances.update(arrived_at=start)
    Night.objects.filter(pk=night.pk).update(day=start.date(), start_time=start.time(), created_at=start, ended_at=end)
