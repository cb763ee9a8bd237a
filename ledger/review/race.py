"""The race for first place, day by day."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import accumulate, pairwise

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ledger.review.play import Play
from ledger.review.values import Race, RaceLine
from ledger.stats.player_figures import on_a_chart
from ledger.stats.standings import Standing

FINISHERS_DRAWN = 5
MOST_LINES = 8


def race_of(play: Play, standings: Sequence[Standing]) -> tuple[Race, Counter[int]]:
    """The race among those who have a place, and on how many days each person led it alone."""
    runners = [each for each in standings if each.player.pk in play.people]
    runners = [each for each in runners if each.ranked] or runners
    reached: defaultdict[date, dict[int, int]] = defaultdict(dict)
    for runner in runners:
        for day, points in _running_points(runner, play):
            reached[day][runner.player.pk] = points
    days = sorted(reached)
    tables = list(accumulate((reached[day] for day in days), lambda before, changed: before | changed))
    nights = {each.day for each in play.nights}
    leaders = [leader for day, table in zip(days, tables, strict=True) if day in nights and (leader := _leader(table))]
    led, changes = Counter(leaders), sum(one != other for one, other in pairwise(leaders))
    chased = sorted(
        (each for each in runners[FINISHERS_DRAWN:] if led[each.player.pk]), key=lambda x: -led[x.player.pk]
    )
    drawn = {each.player.pk for each in [*runners[:FINISHERS_DRAWN], *chased][:MOST_LINES]}
    lines = [
        RaceLine(each.player, [table.get(pk, 0) for table in on_a_chart(tables)], each.place, led[pk])
        for each in runners
        if (pk := each.player.pk) in drawn
    ]
    return Race(on_a_chart(days), lines, changes, _summary(play, led, changes)), led


def _running_points(runner: Standing, play: Play) -> Iterator[tuple[date, int]]:
    """A runner's score after each of their days: the total, or in a league the best results so far."""
    if runner.league and play.period.league:
        so_far: list[int] = []
        for result in runner.league.results:
            so_far = sorted([*so_far, result.points], reverse=True)[: play.period.league.best_of]
            yield result.day, sum(so_far)
    else:
        days = play.people[runner.player.pk].days
        yield from zip((each.day for each in days), accumulate(each.total for each in days), strict=True)


def _leader(table: dict[int, int]) -> int | None:
    most = max(table.values())
    first, *level = (person for person, points in table.items() if points == most)
    return None if level else first


def _summary(play: Play, led: Counter[int], changes: int) -> str:
    if not led:
        return ""
    [(person, count)] = led.most_common(1)
    facts = {"name": play.players[person], "count": count, "changes": changes}
    if not changes:
        return _("Nobody took the lead from %(name)s.") % facts
    changed = ngettext("The lead changed hands once.", "The lead changed hands %(changes)s times.", changes)
    if list(led.values()).count(count) > 1:
        return changed % facts
    longest = _("%(changed)s %(name)s held it longest, for %(count)s nights.")
    return longest % {**facts, "changed": changed % facts}
