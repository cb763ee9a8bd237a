"""What importing a sheet would do. A preview shows the plan, and an import carries it out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil

from django.utils.translation import gettext as _

from games.contract import MAX_SEATS, Game
from ledger.access import limits
from ledger.clubs.game_choice import game_named
from ledger.clubs.models import Club
from ledger.imports.matching import Chosen, Match, match_names
from ledger.imports.repeats import warn_of_repeats
from ledger.imports.seating import Sitting, seat_evening
from ledger.imports.sheets.choices import Choices
from ledger.imports.sheets.evenings import Reading
from ledger.imports.sheets.places import BadSheet, Notice, Notices
from ledger.imports.sheets.reading import read_sheet
from ledger.play.moments import club_moment
from ledger.refusals import reader_language, refusing_at


@dataclass(frozen=True, slots=True)
class Plan:
    game: str
    matches: dict[str, Match]
    people: list[Match]
    """Everyone once, in order of appearance."""
    sittings: list[Sitting]
    notices: list[Notice]

    @property
    def round_count(self) -> int:
        return sum(len(sitting.scores) for sitting in self.sittings)

    @property
    def repeats(self) -> bool:
        return any(notice.code == "already_imported" for notice in self.notices)

    def rounds(self) -> Iterator[Sequence[int | None]]:
        """Every round, with a place for each of `people`."""
        for sitting in self.sittings:
            seat_of = {match.person: seat for seat, match in enumerate(sitting.seats)}
            seats = [seat_of.get(match.person) for match in self.people]
            if seats == list(range(len(sitting.seats))):
                yield from sitting.scores
            else:
                yield from ([None if seat is None else scores[seat] for seat in seats] for scores in sitting.scores)


def read_for_club(club: Club, data: bytes, file_name: str, choices: Choices) -> Reading:
    """Reads a file in the club's days and zone, or refuses it. It is slow, so call it without the club's lock."""
    if choices.day:
        club_moment(club, choices.day, "date")
    for day in choices.dates.values():
        club_moment(club, day, "dates")
    limits.SHEET_MEBIBYTES.check(club, ceil(len(data) / 1024**2), "file")
    limits.SHEETS.spend_if_limited(club)
    return read_sheet(data, choices, club.today(), file_name=file_name, day_turns_at=club.day_turns_at, zone=club.zone)


def plan_import(club: Club, game: str, reading: Reading, chosen: Chosen) -> Plan:
    """Matches names and seats each evening, writing nothing. Refuses an evening that the game can't seat."""
    with refusing_at("game"):
        rules = game_named(game)
    limits.IMPORTED_ROUNDS.check(club, sum(len(evening.rounds) for evening in reading.evenings), "file")
    matches, notices = match_names(club, reading.names, chosen), Notices()
    sittings = [seat_evening(evening, matches, rules.min_players) for evening in reading.evenings]
    warn_of_repeats(club, game, sittings, notices)
    _warn_of_names(sittings, notices)
    for sitting in sittings:
        _check_counts(rules, sitting, notices)
    people = {match.person: match for sitting in sittings for match in sitting.seats}
    return Plan(game, matches, list(people.values()), sittings, notices.all() + reading.notices)


def _warn_of_names(sittings: Sequence[Sitting], notices: Notices) -> None:
    first = {match.written: (match, each.evening.place) for each in reversed(sittings) for match in each.seats}
    for name, (match, place) in first.items():
        if match.alike:
            text = _(
                "This new name differs from another only as simplified and traditional characters do. Is it one person?"
            )
            notices.add("name_alike", replace(place, heading=name), text)
        elif match.overrules:
            text = _("Another player has this name too. It was matched as in an earlier import.")
            notices.add("name_remembered", replace(place, heading=name), text)


def _check_counts(game: Game, sitting: Sitting, notices: Notices) -> None:
    evening, name = sitting.evening, game.name.say(reader_language())
    if not game.min_players <= len(sitting.seats) <= MAX_SEATS:
        text = _("A session of %(game)s seats %(least)s to %(most)s players, and this has %(count)s.")
        text %= {"game": name, "least": game.min_players, "most": MAX_SEATS, "count": len(sitting.seats)}
        raise BadSheet("seat_count", evening.place, text)
    unusual = _("%(count)s players have scores, which is unusual in %(game)s. The round was imported as written.")
    for played, scores in zip(evening.rounds, sitting.scores, strict=True):
        if not game.min_players <= (count := len(scores) - scores.count(None)) <= game.max_players:
            notices.add("player_count", evening.place_of(played), unusual % {"count": count, "game": name})
