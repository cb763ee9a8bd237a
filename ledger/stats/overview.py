"""How a club is doing now: its open tables, its recent weeks and its latest corrections."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from django.db.models import Exists

from games import GAMES
from ledger.access.outlets import paused_outlets
from ledger.clubs.history import history_names
from ledger.clubs.merges import Merges
from ledger.clubs.models import Club, Origin, Player
from ledger.db.snapshots import one_snapshot
from ledger.play.models import EarlierVersion, Round, RoundValues, Session
from ledger.play.totals import PlayerTotal, totals_of
from ledger.stats.models import ClubDay
from ledger.stats.progress import Freshness, newest_first
from ledger.upkeep.models import LedgerCheck

TABLES_SHOWN = 12
CORRECTIONS_SHOWN = 6
WEEKS_SHOWN = 26


@dataclass(frozen=True, slots=True)
class OpenTable:
    session: Session
    totals: list[PlayerTotal]


@dataclass(frozen=True, slots=True)
class Week:
    monday: date
    rounds: dict[str, int]
    """By game."""


@dataclass(frozen=True, slots=True)
class Shift:
    player: Player
    points: int


@dataclass(frozen=True, slots=True)
class Change:
    """A round that was corrected, voided or restored."""

    round: Round
    action: str
    by: str
    reason: str
    at: datetime
    shifts: list[Shift]
    """What it did to each person's total."""

    @property
    def label(self) -> str:
        return str(Round.Action(self.action).label)


@dataclass(frozen=True, slots=True)
class Overview:
    open_sessions: int
    tables: list[OpenTable]
    weeks: list[Week]
    corrections: list[Change]
    ledger_check: LedgerCheck | None
    catching_up: bool
    stuck: bool = False
    has_paused: bool = False
    """Whether something that a departed admin set up is waiting to be kept or removed."""


def overview(club: Club, freshness: Freshness | None = None) -> Overview:
    """All that the admin's home page shows but for the standings, read at one moment."""
    with one_snapshot():
        freshness = freshness or Freshness.of(club)
        open_now = Session.objects.filter(club=club, closed_at=None)
        shown = sorted(open_now.order_by("-changed_at")[:TABLES_SHOWN], key=lambda each: each.pk)
        totals = totals_of(shown, freshness.merges)
        paused = Exists(Origin.objects.filter(club=club).exclude(paused_at=None))
        state = Club.objects.select_related("ledger_check").annotate(paused=paused).get(pk=club.pk)
        check: LedgerCheck | None = getattr(state, "ledger_check", None)
        return Overview(
            open_sessions=open_now.count() if len(shown) == TABLES_SHOWN else len(shown),
            tables=[OpenTable(each, sorted(totals[each.pk], key=lambda line: line.place)) for each in shown],
            weeks=_weeks(club),
            corrections=_corrections(club, freshness.merges),
            ledger_check=check if check and check.finished_at else None,
            catching_up=freshness.catching_up(),
            stuck=freshness.stuck(),
            has_paused=state.paused and bool(paused_outlets(club)),
        )


def _monday(day: date) -> date:
    return day - timedelta(day.weekday())


def _weeks(club: Club) -> list[Week]:
    today = club.today()
    mondays = [_monday(today) - timedelta(weeks=ago) for ago in reversed(range(WEEKS_SHOWN))]
    weeks = {monday: Week(monday, dict.fromkeys(GAMES, 0)) for monday in mondays}
    days = ClubDay.objects.filter(club=club, game__in=list(GAMES), day__range=(mondays[0], today))
    for game, day, rounds in days.values_list("game", "day", "rounds"):
        weeks[_monday(day)].rounds[game] += rounds
    return list(weeks.values())


def _corrections(club: Club, merges: Merges) -> list[Change]:
    """The club's latest changes to rounds. Who made each, and why, is read from the version after it."""
    latest = newest_first(EarlierVersion, club.pk)[:CORRECTIONS_SHOWN]
    olds = list(latest.prefetch_related("round__session"))
    known: dict[tuple[int, int], RoundValues] = {(old.round_id, old.version): old for old in olds}
    pairs = [(old, known.get((old.round_id, old.version + 1), old.round)) for old in olds]
    names = history_names(club, (new.actor for _old, new in pairs), for_admin=True)
    moved = [_points_moved(old, new, merges) for old, new in pairs]
    players = Player.objects.in_bulk({person for each in moved for person in each})
    return [
        Change(
            old.round,
            new.action,
            names[new.actor],
            new.reason,
            new.written_at,
            [Shift(players[person], points) for person, points in each.items() if points],
        )
        for (old, new), each in zip(pairs, moved, strict=True)
    ]


def _points_moved(old: RoundValues, new: RoundValues, merges: Merges) -> dict[int, int]:
    moved: dict[int, int] = {}
    for version, sign in ((old, -1), (new, +1)):
        for player_id, score in ({} if version.voided else version.scores_by_player).items():
            person = merges.person(player_id)
            moved[person] = moved.get(person, 0) + sign * score
    return moved
