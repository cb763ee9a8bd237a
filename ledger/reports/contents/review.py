"""A review, or everyone's own: as a booklet to print, or as tables."""

from collections.abc import Iterable, Iterator

from django.conf import settings
from django.utils.translation import pgettext

from ledger.clubs.game_choice import game_choices
from ledger.clubs.models import Player
from ledger.reports.contents.standings import period_covered, standings_table
from ledger.reports.documents import Column, Document, Holds, Row, Table
from ledger.reports.models import Format, Report, ReportKind
from ledger.reports.naming import title_of
from ledger.review.reviews import review_of
from ledger.review.values import PlayerReview, Review


def review_document(report: Report) -> Document:
    """The report's game, or else each game that was played."""
    period, names = period_covered(report), dict(game_choices())
    every = {names[game]: review_of(report.club, game, period) for game in names if report.game in ("", game)}
    reviews = {name: each for name, each in every.items() if each.players} or dict([*every.items()][:1])
    if report.format == Format.HTML:
        context = {"reviews": reviews, "site": settings.PUBLIC_URL}
        return Document(report.club, title_of(report), [], template=f"reports/{report.kind}.html", context=context)
    tables_of = _group_tables if report.kind == ReportKind.REVIEW else _player_tables
    tables = [table for name, review in reviews.items() for table in tables_of(str(name), review)]
    return Document(report.club, title_of(report), [each for each in tables if each.row_count] or tables[:1])


def _table(game: str, name: str, rows: Iterable[Row], *columns: Column, charted: bool = False) -> Table:
    listed = list(rows)
    return Table(f"{game} {name}", columns, listed, len(listed), charted=charted)


def _names(players: Iterable[Player]) -> str:
    return pgettext("between names", ", ").join(map(str, players))


def _group_tables(game: str, review: Review) -> Iterator[Table]:
    day, people = Column(pgettext("review", "Day"), width=13), Column(pgettext("review", "People"), Holds.NUMBERS)
    yield _table(
        game,
        pgettext("review", "Awards"),
        (
            [award.title, award.about, _names(each.people), award.figure, each.moment.day, each.detail]
            for award in review.awards
            for each in award.winners
        ),
        Column(pgettext("review", "Award"), width=20),
        Column(pgettext("review", "For"), width=30),
        Column(pgettext("column", "Player"), width=26),
        Column(pgettext("review", "Figure"), width=20),
        day,
        Column(pgettext("review", "Details"), width=40),
    )
    yield _table(
        game,
        pgettext("review", "In numbers"),
        ([each.title, each.value] for each in review.numbers),
        Column(pgettext("review", "What"), width=26),
        Column(pgettext("review", "How many"), Holds.NUMBERS),
    )
    yield standings_table(f"{game} {pgettext('report', 'Standings')}", review.period, review.standings)
    yield _table(
        game,
        pgettext("review", "The race"),
        zip(review.race.days, *(each.points for each in review.race.lines), strict=True),
        day,
        *(Column(str(each.player), Holds.SCORES) for each in review.race.lines),
        charted=True,
    )
    yield _table(
        game,
        pgettext("review", "By month"),
        ([f"{each.month:%Y-%m}", each.nights, each.rounds, each.players, each.visits] for each in review.months),
        Column(pgettext("review", "Month")),
        Column(pgettext("review", "Nights"), Holds.NUMBERS),
        Column(pgettext("column", "Rounds"), Holds.NUMBERS),
        people,
        Column(pgettext("review", "Visits"), Holds.NUMBERS),
    )
    yield _table(
        game,
        pgettext("review", "Events"),
        (
            [each.night.day, str(each.night), each.players, _names(each.winners), _names(each.team_winners)]
            for each in review.events
        ),
        day,
        Column(pgettext("review", "Event"), width=30),
        people,
        Column(pgettext("review", "Champion"), width=26),
        Column(pgettext("review", "Winning team"), width=40),
    )


def _player_tables(game: str, review: Review) -> Iterator[Table]:
    yield _table(
        game,
        pgettext("report", "Everyone's reviews"),
        map(_player_row, review.players.values()),
        Column(pgettext("column", "Place"), Holds.NUMBERS, 8),
        Column(pgettext("column", "Player"), width=26),
        Column(pgettext("column", "Total"), Holds.SCORES),
        Column(pgettext("column", "Rounds"), Holds.NUMBERS),
        Column(pgettext("review", "Nights"), Holds.NUMBERS),
        Column(pgettext("review", "Best night"), Holds.SCORES),
        Column(pgettext("review", "Best partner"), width=20),
        Column(pgettext("review", "Nemesis"), width=20),
        Column(pgettext("review", "Rarest hand"), width=16),
        Column(pgettext("review", "Awards"), width=30),
        Column(pgettext("review", "In a word"), width=70),
    )


def _player_row(own: PlayerReview) -> Row:
    return [
        *(own.place, str(own.player), own.total, own.rounds, own.nights),
        own.best_night.total if own.best_night else None,
        *(str(each.player) if each else None for each in (own.partner, own.nemesis)),
        own.rarest_hand.name if own.rarest_hand else None,
        " · ".join(each.title for each in own.awards),
        f"{own.praise.title} · {own.praise.text}",
    ]
