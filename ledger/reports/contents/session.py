"""A session as on paper. Every row sums to zero, and the importer reads this layout back."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games import GAMES
from ledger.clubs.merges import Merges
from ledger.clubs.models import Player
from ledger.play.models import Session
from ledger.play.totals import session_totals
from ledger.refusals import reader_language
from ledger.reports.documents import Cell, Closing, Column, Document, Holds, Row, Table

Points = Mapping[int | None, int]
"""By person, with None for the club."""


def session_sheet(session: Session) -> Document:
    sheet = _Sheet(session)
    count = sheet.rounds.count()
    facts = [session.get_game_display(), str(session.day), _("Rounds: %(count)s") % {"count": count}]
    table = Table(pgettext("report", "Session sheet"), sheet.columns(), sheet.rows(), count + 1, " · ".join(facts))
    return Document(session.club, f"{session.club.name} · {session.title or table.name}", [table])


class _Sheet:
    def __init__(self, session: Session) -> None:
        self.merges = Merges.of(session.club_id)
        self.rounds = session.rounds.standing().order_by("position")
        self.adjustments = list(session.adjustments.filter(reversed_at=None).order_by("id"))
        # Someone who left with a penalty and an equal bonus has no total, but does have rows.
        people = [line.player.pk for line in session_totals(session, self.merges)]
        people += self.merges.people(each.player_id for each in self.adjustments)
        self.players = Player.objects.in_bulk(people)
        self.owners: list[int | None] = list(dict.fromkeys(people))
        shares = self.rounds.filter(table__has_key="club_share").exclude(table__club_share=0)
        # An import takes the last column under this heading for the club's, even if a player has the name.
        namesake = any(str(player) == pgettext("column", "Club account") for player in self.players.values())
        if self.adjustments or shares.exists() or namesake:
            self.owners.append(None)
        self.game = str(session.get_game_display())
        outcomes = GAMES[session.game].describe(reader_language()).get("outcomes", [])
        self.outcomes = {each["outcome"]: each["name"] for each in outcomes}

    def columns(self) -> list[Column]:
        club = pgettext("column", "Club account")
        return [
            Column(pgettext("column", "Round"), Holds.NUMBERS, 18 if self.adjustments else 8),
            Column(pgettext("column", "Date"), width=14),
            *(Column(club if owner is None else str(self.players[owner]), Holds.SCORES) for owner in self.owners),
            Column(pgettext("column", "Notes"), width=28),
        ]

    def rows(self) -> Iterator[Row]:
        totals: Counter[int | None] = Counter()
        for label, day, points, note in self._lines():
            totals.update(points)
            yield [label, day, *map(points.get, self.owners), note]
        # CSV has no title, and nothing else in such a sheet may tell an import which game it is.
        game = None if self.outcomes else self.game
        yield Closing([pgettext("row", "Total"), None, *(totals[owner] for owner in self.owners), game])

    def _lines(self) -> Iterator[tuple[Cell, date, Points, str]]:
        rounds = self.rounds.values_list("day", "seats", "scores", "table", "outcome", "facts")
        for ordinal, (day, seats, scores, table, outcome, facts) in enumerate(rounds.iterator(), start=1):
            people = self.merges.people(seats)
            points: dict[int | None, int] = {
                person: score for person, score in zip(people, scores, strict=True) if score is not None
            }
            if share := table.get("club_share"):
                points[None] = share
            yield ordinal, day, points, self.outcomes.get(outcome) or self._banker(people, facts.get("banker"))
        for each in self.adjustments:
            points = {self.merges.person(each.player_id): each.amount, None: -each.amount}
            yield pgettext("row", "Penalty or bonus"), each.day, points, each.reason

    def _banker(self, people: list[int], seat: int | None) -> str:
        if seat is None or people[seat] not in self.players:
            return ""
        return _("Banker: %(name)s") % {"name": self.players[people[seat]]}
