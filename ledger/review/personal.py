"""One player's own review."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from ledger.nights.kept_results import EndedNight
from ledger.review.game_review import GameReview
from ledger.review.play import Person
from ledger.review.praise import Field, praise_for
from ledger.review.values import Award, BestNight, Companion, CurvePoint, Number, PlayerReview
from ledger.stats import words
from ledger.stats.honours import honours_in
from ledger.stats.player_figures import on_a_chart
from ledger.stats.records import Pairing, Record
from ledger.stats.standings import Standing

MOST_HIGHLIGHTS = 4


def player_review(
    person: Person,
    standing: Standing | None,
    field: Field,
    events: Sequence[EndedNight],
    awards: Sequence[Award],
    own: GameReview,
) -> PlayerReview:
    """A person's review. They have no `standing` in a league in which they have no result."""
    player, place, best = person.player, standing.place if standing else None, person.best_night
    titles = honours_in([each for each in events if each.night.official], player.pk)
    held = [
        replace(award, winners=[each for each in award.winners if player in each.people])
        for award in awards
        if player.pk in award.players
    ]
    praise, *highlights = praise_for(person, place, titles, held, field, own)
    totals = accumulate(each.total for each in person.days)
    opponents = sorted(person.opponents, key=lambda each: each.record.points)
    lost_to = opponents[0] if opponents and opponents[0].record.points < 0 else None
    won_from = opponents[-1] if opponents and opponents[-1].record.points > 0 else None
    return PlayerReview(
        player=player,
        place=place,
        players=len(field.ranked),
        total=person.total,
        league_points=standing.league.points if standing and standing.league else None,
        rounds=person.rounds,
        nights=len(person.nights),
        first_day=person.nights[0].day,
        record=Record.named("all", person.counts),
        praise=praise,
        highlights=highlights[:MOST_HIGHLIGHTS],
        numbers=_numbers(person, own),
        curve=on_a_chart([CurvePoint(each.day, total) for each, total in zip(person.days, totals, strict=True)]),
        best_night=BestNight(best.total, best.rounds, best.moment) if best.total > 0 else None,
        partner=_companion(own.partner(person, field.play), _("%(rounds)s on the same side, for %(points)s")),
        nemesis=_companion(lost_to, _("%(points)s in %(rounds)s. There is always next time.")),
        favourite=_companion(won_from, _("%(points)s in %(rounds)s")),
        rarest_hand=person.rarest_hand,
        titles=titles,
        awards=held,
        luck=own.luck(person),
    )


def _numbers(person: Person, own: GameReview) -> list[Number]:
    numbers = [
        Number("nights", pgettext("review", "Nights"), len(person.nights)),
        Number("rounds", pgettext("review", "Rounds"), person.rounds),
        Number("rounds_won", pgettext("review", "Rounds won"), person.counts["all:won"]),
        Number("longest_streak", pgettext("review", "Wins in a row"), person.streak[0]),
        Number("opponents", pgettext("review", "Opponents"), len(person.opponents)),
        *own.numbers(person.counts),
    ]
    return [each for each in numbers if each.value]


def _companion(pairing: Pairing | None, text: str) -> Companion | None:
    if pairing is None:
        return None
    rounds, points = pairing.record.rounds, pairing.record.points
    said = text % {"rounds": words.rounds(rounds), "points": words.signed(points)}
    return Companion(pairing.player, rounds, points, said)
