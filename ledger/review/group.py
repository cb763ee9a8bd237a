"""The group's numbers, months and events."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from django.utils.dateformat import format as format_date
from django.utils.translation import pgettext

from ledger.clubs.models import Player
from ledger.nights.kept_results import PODIUM, EndedNight
from ledger.review.game_review import GameReview
from ledger.review.play import Play, summed
from ledger.review.values import Event, Month, Number, PodiumPlace
from ledger.stats.models import ClubDay


def numbers_of(play: Play, events: Sequence[Event], own: GameReview) -> list[Number]:
    """The period in numbers, without those of zero."""
    people = play.people.values()
    numbers = [
        Number("nights", pgettext("review", "Nights"), len(play.nights)),
        Number("rounds", pgettext("review", "Rounds"), sum(each.rounds for each in play.nights)),
        Number("sessions", pgettext("review", "Tables"), sum(each.sessions for each in play.nights)),
        Number("players", pgettext("review", "Players"), len(people)),
        Number("newcomers", pgettext("review", "New faces"), sum(play.has_past and each.is_new for each in people)),
        Number("events", pgettext("review", "Events"), len(events)),
        *own.numbers(summed(each.counts for each in people)),
    ]
    return [each for each in numbers if each.value]


def months_of(play: Play, today: date) -> list[Month]:
    """Each month of the period up to today, from the first year with play to the last."""
    if not play.nights:
        return []
    first, last = play.nights[0].day, play.nights[-1].day
    first = max(play.period.first_day or first, date(first.year, 1, 1))
    last = max(last, min(play.period.span[1], today, date(last.year, 12, 31)))
    nights: defaultdict[date, list[ClubDay]] = defaultdict(list)
    visits: defaultdict[date, list[int]] = defaultdict(list)
    for each in play.nights:
        nights[each.day.replace(day=1)].append(each)
    for pk, person in play.people.items():
        for night in person.nights:
            visits[night.day.replace(day=1)].append(pk)
    form = pgettext("month format", "M") if first.year == last.year else pgettext("month format", "M Y")
    return [
        Month(
            month,
            format_date(month, form),
            len(nights[month]),
            sum(each.rounds for each in nights[month]),
            len(set(visits[month])),
            len(visits[month]),
        )
        for month in _first_days(first, last)
    ]


def _first_days(first: date, last: date) -> Iterator[date]:
    for months in range(first.year * 12 + first.month - 1, last.year * 12 + last.month):
        yield date(months // 12, months % 12 + 1, 1)


def event_of(ended: EndedNight, players: Mapping[int, Player]) -> Event:
    podium = [PodiumPlace(players[x.player_id], x.place, x.total) for x in ended.placings if x.place <= PODIUM]
    team = [players[each.player_id] for each in ended.placings if each.team_place == 1]
    return Event(ended.night, len(ended.placings), podium, team)
