"""The records that a session's players broke on its day, in words for the results message."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import date

from django.db.models import OuterRef, Subquery
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from ledger.clubs.models import Player
from ledger.db.snapshots import one_snapshot
from ledger.play.models import Session
from ledger.play.totals import Sums
from ledger.stats.balances import daily_totals, last_days_before
from ledger.stats.models import PlayerDay
from ledger.stats.progress import Freshness
from ledger.stats.replay import Streaks
from ledger.stats.words import signed

ROUNDS_BEFORE_A_PERSONAL_BEST = 50
SHORTEST_RECORD_STREAK = 3


def broken_records(session: Session) -> list[str]:
    """A line for each record of an earlier day that someone at this table beat, on the day of its last round."""
    with one_snapshot():
        day = session.rounds.standing().order_by("-position").values_list("day", flat=True).first()
        if day is None:
            return []
        freshness = Freshness.of(session.club)
        played = session.totals.filter(rounds__gt=0).values_list("player", flat=True)
        here = Player.objects.in_bulk(freshness.merges.people(played))
        before = {each.player_id: each for each in last_days_before(session.club_id, session.game, day)}
        return [*_best_nights(session, day, here, before, freshness), *_streak(session, day, here, before, freshness)]


def _best_nights(
    session: Session, day: date, here: Mapping[int, Player], before: Mapping[int, PlayerDay], freshness: Freshness
) -> Iterator[str]:
    tonight, best = _tonight_and_best_before(session, day, freshness)
    record, most = max(best.values(), default=0), max(tonight.values(), default=0)
    holders = [each for pk, each in here.items() if tonight.get(pk) == most] if 0 < record < most else []
    if holders:
        facts = {"names": _names(holders), "score": signed(most), "before": signed(record)}
        yield "🏆 " + _("New club record for one night: %(names)s %(score)s (it was %(before)s)") % facts
    for pk, player in here.items():
        seasoned = pk in before and before[pk].rounds_so_far >= ROUNDS_BEFORE_A_PERSONAL_BEST
        if seasoned and player not in holders and 0 < best[pk] < tonight.get(pk, 0):
            facts = {"names": str(player), "score": signed(tonight[pk]), "before": signed(best[pk])}
            yield "⭐ " + _("Best night yet: %(names)s %(score)s (it was %(before)s)") % facts


def _tonight_and_best_before(
    session: Session, day: date, freshness: Freshness
) -> tuple[dict[int, int], defaultdict[int, int]]:
    """Each person's total on the day, and on their best night before it. Neither is behind the journal."""
    live_from = min(day, freshness.stale_from.get(session.game, day))
    nights = PlayerDay.objects.filter(player=OuterRef("pk"), game=session.game, day__lt=live_from, rounds__gt=0)
    highest = Subquery(nights.filter(total__gt=0).order_by("-total").values("total")[:1])
    best = defaultdict(int, {pk: total or 0 for pk, total in session.club.players.values_list("pk", highest)})
    live: defaultdict[tuple[int, date], Sums] = defaultdict(Sums)
    totals = daily_totals(session.club_id, session.game).filter(day__range=(live_from, day))
    for player_id, its_day, total, rounds in totals.values_list("account__player", "day", "total", "rounds"):
        sums = live[freshness.merges.person(player_id), its_day]
        sums.total += total
        sums.rounds += rounds
    for (person, its_day), sums in live.items():
        if sums.rounds and its_day < day:
            best[person] = max(best[person], sums.total)
    return {person: sums.total for (person, its_day), sums in live.items() if sums.rounds and its_day == day}, best


def _streak(
    session: Session, day: date, here: Mapping[int, Player], before: Mapping[int, PlayerDay], freshness: Freshness
) -> Iterator[str]:
    """The club's longest streak, if it was set that day. It waits for the worker, which puts the rounds in order."""
    if freshness.stale_from.get(session.game, date.max) <= day:
        return
    record = max((Streaks(*each.round_streaks).longest_winning for each in before.values()), default=0)
    rows = PlayerDay.objects.filter(club=session.club_id, game=session.game, day=day)
    tonight = {pk: Streaks(*streaks).longest_winning for pk, streaks in rows.values_list("player", "round_streaks")}
    most = max(tonight.values(), default=0)
    holders = [each for pk, each in here.items() if tonight.get(pk) == most]
    if holders and 0 < record < most and most >= SHORTEST_RECORD_STREAK:
        facts = {"names": _names(holders), "count": most, "before": record}
        yield "🏆 " + _("New club record for wins in a row: %(names)s, %(count)s (it was %(before)s)") % facts


def _names(players: list[Player]) -> str:
    return pgettext("between names", ", ").join(map(str, players))
