"""A club with made-up play since the start of last year, recorded through the real write path.

An app adds its own part in a `demo.py`, with `add_to_demo(caller=, names=, chance=, play=)`.
"""

from collections.abc import Callable, Iterator, Sequence
from datetime import date, datetime, timedelta
from functools import partial
from importlib import import_module
from itertools import cycle, islice
from random import Random
from secrets import token_hex
from typing import Any

from django.apps import apps
from django.db import transaction
from django.utils import timezone, translation
from django.utils.module_loading import module_has_submodule

from games import GAMES
from ledger.clubs.callers import Caller, member_caller, system_caller
from ledger.clubs.claims import claim_player
from ledger.clubs.founding import found_club
from ledger.clubs.models import Club, Membership, User
from ledger.clubs.roles import Role
from ledger.game_parts import part_of
from ledger.play.adjustments import adjust_in_session
from ledger.play.corrections import Correction, correct_round, void_round
from ledger.play.drafts import Draft
from ledger.play.models import Session
from ledger.play.recording import record_rounds
from ledger.play.sessions import close_session, open_session

SLUG = "demo"
NAME = "示例俱乐部（虚构数据） Made-up demo"
# How well each plays where skill counts, so that the ratings have something to find.
SKILL = {
    "老韦": 1.7, "阿珍": 1.5, "覃姐": 1.3, "小蓝": 1.1, "王": 1.0, "阿强": 1.0,
    "莫叔": 1.0, "Mei": 0.9, "黄二": 0.8, "小罗": 0.7, "张三": 0.7, "阿芳": 0.6,
}  # fmt: skip
MEMBERS = {"老韦": Role.ADMIN, "阿珍": Role.SCORER, "覃姐": Role.SCORER, "小蓝": Role.VIEWER, "莫叔": Role.VIEWER}
DAYS = 100
CLUB_NIGHTS = (1, 4, 5)
# Before the last `DAYS`, the club met on most Fridays only, which keeps the demo quick to make.
EARLIER_NIGHTS = (4,)
MINUTES_A_ROUND = 6


class DemoPlay:
    """The base class for a game's made-up rounds in the demo. See `ledger.per_game`."""

    players: Sequence[int] = ()
    """The sizes that its table may have on an evening. With none, the demo leaves the game out."""

    def round(self, chance: Random, names: Sequence[str]) -> dict[str, Any]:
        """A made-up round, as entered."""
        return {"scores": [*(chance.randint(-3, 3) for _name in names[1:]), None]}


def _play(game: str, chance: Random, names: Sequence[str]) -> dict[str, Any]:
    return part_of(game, DemoPlay).round(chance, names)


PLAY: dict[str, Callable[[Random, Sequence[str]], dict[str, Any]]] = {key: partial(_play, key) for key in GAMES}


def add_demo_club() -> Club | None:
    """Adds the demo club, owned by everyone who owns a club. Returns None if it is there already."""
    if Club.with_hidden.filter(slug=SLUG).exists():
        return None
    with transaction.atomic(), translation.override("zh-hans"):
        club = found_club(SLUG, NAME, None)
        for user in User.objects.filter(memberships__role=Role.OWNER).distinct():
            Membership.objects.create(club=club, user=user, role=Role.OWNER)
        caller, chance = system_caller(club), Random(54)
        for day in _days_of_play(club.today(), chance):
            for session in _evening(caller, chance, club.start_of(day) + timedelta(hours=14), chance.randint(8, 16)):
                _make_mistakes(caller, chance, session)
                close_session(caller, session.pk)
        for app in apps.get_app_configs():
            if app.name.startswith("ledger.") and app.name != __package__ and module_has_submodule(app.module, "demo"):
                import_module(f"{app.name}.demo").add_to_demo(
                    caller=caller, names=list(SKILL), chance=chance, play=lambda game, names: PLAY[game](chance, names)
                )
        _evening(caller, chance, timezone.now() - timedelta(minutes=7 * MINUTES_A_ROUND), 6)
    return club


@transaction.atomic
def add_demo_members(club: Club) -> None:
    """Adds made-up accounts that have each claimed a player. They have no password, so nobody can sign in."""
    for name, role in MEMBERS.items():
        user = User.objects.create_user(f"demo-{token_hex(4)}", name=f"{name}（虚构）")
        Membership.objects.create(club=club, user=user, role=role)
        if (caller := member_caller(user, club.slug)) and (player := club.players.filter(name=name).first()):
            claim_player(caller, player.pk)


def _days_of_play(today: date, chance: Random) -> Iterator[date]:
    for ago in range((today - date(today.year - 1, 1, 1)).days, 0, -1):
        day = today - timedelta(ago)
        if ago <= DAYS:
            meets = day.weekday() in CLUB_NIGHTS
        else:
            meets = day.weekday() in EARLIER_NIGHTS and chance.random() < (0.8 if day.year < today.year else 0.4)
        if meets:
            yield day


def _evening(caller: Caller, chance: Random, start: datetime, rounds: int) -> list[Session]:
    waiting = cycle(chance.sample(list(SKILL), len(SKILL)))
    sessions = []
    for game in (key for key in GAMES if part_of(key, DemoPlay).players):
        names = list(islice(waiting, chance.choice(part_of(game, DemoPlay).players)))
        session = open_session(caller, game, [{"name": name} for name in names], opened_at=start)
        times = (start + timedelta(minutes=MINUTES_A_ROUND * count) for count in range(1, rounds + 1))
        record_rounds(caller, session.pk, [Draft(PLAY[game](chance, names), played_at=time) for time in times])
        sessions.append(session)
    return sessions


def _make_mistakes(caller: Caller, chance: Random, session: Session) -> None:
    luck, number = chance.random(), chance.randint(1, 8)
    if luck < 0.08:
        again = PLAY[session.game](chance, [""] * len(session.seats))
        correct_round(caller, session.pk, number, Correction(again, "记错了（示例）"))
    elif luck < 0.13:
        void_round(caller, session.pk, number, "发错牌（示例）")
    elif luck < 0.17:
        adjust_in_session(caller, session.pk, chance.choice(session.seats), -2, "迟到（示例）")
