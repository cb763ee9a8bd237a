"""The three kinds of step by which the derived tables follow the journal.

Each reads in a snapshot, with no lock, and gives back the short write that saves its work.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from datetime import date
from functools import partial

from django.db.models import F, Min, Model

from ledger.clubs.merges import Merges
from ledger.db.bulk_rows import prepare_insert
from ledger.db.tallies import Tally
from ledger.journal.models import DailyTotal, Transaction
from ledger.play.models import Round
from ledger.stats.balances import daily_totals, last_days_before
from ledger.stats.models import Career, ClubDay, PlayerDay, Progress, RareHand, SessionDay
from ledger.stats.progress import FORMULA, pairs_of, unread
from ledger.stats.replay import Replay, ReplayedDay, without_zeros

DERIVED = (ClubDay, SessionDay, PlayerDay, Career, RareHand)
ROWS_CLEARED_AT_A_TIME = 1000
TRANSACTIONS_AT_A_TIME = 2000
ROUNDS_AT_A_TIME = 2000
DAYS_AT_A_TIME = 50

Write = Callable[[], None]


def clear(progress: Progress) -> Write | None:
    """Deletes some of the rows that another formula made, or notes that they are all gone. None if that was done."""
    if progress.formula == FORMULA:
        return None
    for model in DERIVED:
        if ids := list(model.objects.filter(club_id=progress.club_id).values_list("pk")[:ROWS_CLEARED_AT_A_TIME]):
            return partial(_delete, model, [pk for (pk,) in ids])
    progress.formula, progress.last_transaction, progress.merges, progress.stale_from = FORMULA, 0, [], {}
    return lambda: None


def _delete(model: type[Model], ids: list[int]) -> None:
    model._default_manager.filter(pk__in=ids).delete()


def read_journal(progress: Progress, goal: int) -> Write | None:
    """Notes which days new merges, and transactions up to `goal`, have touched. None if there are neither."""
    club_id, merges = progress.club_id, Merges.of(progress.club_id)
    transactions = list(unread(progress, goal).defer("actor", "created_at")[:TRANSACTIONS_AT_A_TIME])
    if not transactions and progress.merges == pairs_of(merges):
        return None
    _note_merges(progress, merges)
    days = Tally(ClubDay, ("club_id", "game", "day"), ("rounds",))
    for each in transactions:
        days.add((club_id, each.game, each.day), _rounds_added_by(each))
        _mark_stale(progress, each.game, each.day)
        progress.last_transaction = each.pk
    spans = _session_days(club_id, [each for each in transactions if _rounds_added_by(each) > 0])

    def write() -> None:
        days.save()
        SessionDay.objects.bulk_create(
            spans, update_conflicts=True, unique_fields=["session", "day"], update_fields=["first_round", "last_round"]
        )

    return write


def _rounds_added_by(transaction: Transaction) -> int:
    if transaction.kind != Transaction.Kind.ROUND:
        return 0
    return -1 if transaction.reverses_id else 1


def _mark_stale(progress: Progress, game: str, day: date) -> None:
    progress.stale_from[game] = min(day.isoformat(), progress.stale_from.get(game, date.max.isoformat()))


def _note_merges(progress: Progress, merges: Merges) -> None:
    before = Merges(dict(progress.merges))
    moved = [each for each in {*before.pointers, *merges.pointers} if before.person(each) != merges.person(each)]
    theirs = DailyTotal.objects.filter(account__player__in=moved)
    for game, first_day in theirs.values_list("account__game").annotate(Min("day")):
        _mark_stale(progress, game, first_day)
    progress.merges = pairs_of(merges)


def _session_days(club_id: int, rounds: list[Transaction]) -> list[SessionDay]:
    numbers: defaultdict[tuple[int, date, str], list[int]] = defaultdict(list)
    for each in rounds:
        numbers[each.reference["session"], each.day, each.game].append(each.reference["round"])
    known = SessionDay.objects.filter(session__in={key[0] for key in numbers}, day__in={key[1] for key in numbers})
    for row in known:
        if (key := (row.session_id, row.day, row.game)) in numbers:
            numbers[key] += [row.first_round, row.last_round]
    return [
        SessionDay(club_id=club_id, game=game, session_id=session, day=day, first_round=min(seen), last_round=max(seen))
        for (session, day, game), seen in numbers.items()
    ]


def replay_days(progress: Progress) -> Write | None:
    """Replays the next few stale days of one game. None if there are none."""
    if not progress.stale_from:
        return None
    club_id, game = progress.club_id, min(progress.stale_from, key=progress.stale_from.__getitem__)
    first = date.fromisoformat(progress.stale_from.pop(game))
    last, following = _next_days(club_id, game, first)
    if following:
        _mark_stale(progress, game, following)
    these = {"club_id": club_id, "game": game, "day__range": (first, last)}
    rounds = Round.objects.standing().filter(
        **{f"session__days__{lookup}": value for lookup, value in these.items()},
        day=F("session__days__day"),
        number__range=(F("session__days__first_round"), F("session__days__last_round")),
    )
    replay = Replay(club_id, game, Merges(dict(progress.merges)), last_days_before(club_id, game, first))
    days = list(replay.days(daily_totals(club_id, game).filter(day__range=(first, last)), rounds))
    careers = _careers(club_id, game, list(PlayerDay.objects.filter(**these).only("player", "counts")), days)
    inserts = [
        prepare_insert([row for day in days for row in day.player_days]),
        prepare_insert([row for day in days for row in day.rare_hands]),
        prepare_insert(careers),
    ]

    def write() -> None:
        PlayerDay.objects.filter(**these).delete()
        RareHand.objects.filter(**these).delete()
        Career.objects.filter(game=game, player__in=[each.player_id for each in careers]).delete()
        for insert in inserts:
            insert()
        _save_club_days(days)

    return write


def _next_days(club_id: int, game: str, first: date) -> tuple[date, date | None]:
    """The last day of this step, and the first of the next."""
    ahead = ClubDay.objects.filter(club_id=club_id, game=game, day__gte=first).order_by("day")
    last, rounds = first, 0
    for index, (day, count) in enumerate(ahead.values_list("day", "rounds")[: DAYS_AT_A_TIME + 1]):
        if index == DAYS_AT_A_TIME or (index and rounds + count > ROUNDS_AT_A_TIME):
            return last, day
        last, rounds = day, rounds + count
    return last, None


def _careers(club_id: int, game: str, replaced: list[PlayerDay], days: list[ReplayedDay]) -> list[Career]:
    sums: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for row in replaced:
        sums[row.player_id].subtract(row.counts)
    for day in days:
        for row in day.player_days:
            sums[row.player_id].update(row.counts)
    for career in Career.objects.filter(player__in=list(sums), game=game):
        sums[career.player_id].update(career.counts)
    return [Career(club_id=club_id, game=game, player_id=each, counts=without_zeros(sums[each])) for each in sums]


def _save_club_days(days: list[ReplayedDay]) -> None:
    """Saves each day's counts. They replace `read_journal`'s, which takes a paper slip for one round."""
    rows = [day.club_day for day in days]
    ClubDay.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["club", "game", "day"],
        update_fields=["rounds", "sessions", "players"],
    )
