"""What importing a sheet would do. A preview shows the plan, and an import carries it out."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import ceil
from typing import Any

from django.utils.translation import gettext as _

from games.contract import MAX_SEATS, Game
from games.text import clip
from ledger.access import limits
from ledger.aside import run_aside
from ledger.clubs.game_choice import game_named
from ledger.clubs.models import Club
from ledger.clubs.names import name_key
from ledger.imports.matching import Chosen, Match, match_reading, require_decided
from ledger.imports.other_games import warn_of_other_games
from ledger.imports.repeats import REPEATS, warn_of_repeats
from ledger.imports.seating import Sitting, seat_evening
from ledger.imports.sheets.choices import Choices
from ledger.imports.sheets.evenings import Reading
from ledger.imports.sheets.places import NOWHERE, BadSheet, Notice, Notices, Question
from ledger.imports.sheets.reading import read_sheet
from ledger.imports.sheets.rows import chosen_role
from ledger.play.moments import club_moment
from ledger.refusals import Conflict, Invalid, reader_language, refusing_at

READ_IN_PLACE_BYTES = 16 * 1024


@dataclass(frozen=True, slots=True)
class Plan:
    game: str
    matches: dict[str, Match]
    people: list[Match]
    """Everyone once, in order of appearance."""
    sittings: list[Sitting]
    notices: list[Notice]
    left_out: list[Notice]
    """The sheet's numbers that are neither imported nor checked as a total."""

    @property
    def round_count(self) -> int:
        return sum(len(sitting.scores) for sitting in self.sittings)

    @property
    def repeats(self) -> bool:
        return any(notice.code in REPEATS for notice in self.notices)

    def left_out_as_json(self) -> list[dict[str, Any]]:
        return [
            {"tab": each.place.tab, "column": each.place.letter, "why": each.text, "code": each.code}
            | ({"row": each.place.row} if each.place.row else {})
            for each in self.left_out
        ]

    def rounds(self) -> Iterator[Sequence[int | None]]:
        """Every round, with a place for each of `people`."""
        for sitting in self.sittings:
            seat_of = {match.person: seat for seat, match in enumerate(sitting.seats)}
            seats = [seat_of.get(match.person) for match in self.people]
            if seats == list(range(len(sitting.seats))):
                yield from sitting.scores
            else:
                yield from ([None if seat is None else scores[seat] for seat in seats] for scores in sitting.scores)


def read_for_club(club: Club, data: bytes, file_name: str, choices: Choices, *, lenient: bool = False) -> Reading:
    """Reads a file in the club's days and zone, or refuses it. It is slow, so call it without the club's lock.

    If `lenient`, a choice for a column, a row or an evening that the sheet doesn't have is passed over.
    """
    if choices.day:
        club_moment(club, choices.day, "date")
    for day in choices.dates.values():
        club_moment(club, day, "dates")
    limits.SHEET_MEBIBYTES.check(club, ceil(len(data) / 1024**2), "file")
    limits.SHEETS.spend_if_limited(club)
    read = partial(read_sheet, data, choices, club.today(), file_name=file_name, day_turns_at=club.day_turns_at)
    reading = run_aside(read, zone=club.zone) if len(data) > READ_IN_PLACE_BYTES else read(zone=club.zone)
    if not lenient:
        _require_in_sheet(reading, choices)
    for number, evening in enumerate(reading.evenings, 1):
        if given := choices.dates.get(number) or choices.dates.get(evening.key):
            evening.move_to(given)
    return reading


def _require_in_sheet(reading: Reading, choices: Choices) -> None:
    known = {name for columns in reading.tables for each in columns.every for name in (each.key, each.heading)}
    for table in (each.table for each in reading.tables):
        known |= {chosen_role(table.tab, line, choices)[0] for line in table.lines}
    known = set(map(name_key, [*known, *reading.roles]))
    for option, keys in (("columns", choices.columns), ("rows", choices.rows)):
        for key in (each for each in keys if name_key(each) not in known):
            detail = _("The sheet has no heading or row “%(key)s”.") % {"key": clip(key)}
            raise Invalid("not_in_sheet", detail, at=[option, key])
    for number in (each for each in choices.dates if each not in range(1, len(reading.evenings) + 1)):
        raise Invalid("not_in_sheet", _("The sheet has no evening %(n)s.") % {"n": number}, at=["dates"])


def plan_import(club: Club, game: str, reading: Reading, chosen: Chosen) -> Plan:
    """Matches names and seats each evening, writing nothing. Refuses an evening that the game can't seat."""
    with refusing_at("game"):
        rules = game_named(game)
    limits.IMPORTED_ROUNDS.check(club, sum(len(evening.rounds) for evening in reading.evenings), "file")
    matches, notices = match_reading(club, reading, chosen), Notices()
    _require_sure_encoding(reading, matches.values())
    _require_no_player_left_out(club, reading)
    sittings = [seat_evening(evening, matches, rules.min_players) for evening in reading.evenings]
    warn_of_repeats(club, game, sittings, notices)
    _warn_of_names(sittings, notices)
    warn_of_other_games(game, reading, notices)
    for sitting in sittings:
        _check_counts(rules, sitting, notices)
        if sitting.evening.doubt:
            notices.add("undated", sitting.evening.place, sitting.evening.doubt)
    people = {match.person: match for sitting in sittings for match in sitting.seats}
    return Plan(game, matches, list(people.values()), sittings, notices.all() + reading.notices, reading.left_out)


def require_ready(plan: Plan, *, repeat: bool) -> None:
    """Refuses what a preview only shows: a name in doubt, a repeat, or a day in doubt."""
    require_decided(plan.people)
    for match in (each for each in plan.people if each.alike and not each.picked):
        detail = _("“%(name)s” may be “%(other)s” in the other script. Match it to them, or to itself as someone new.")
        detail %= {"name": match.written, "other": match.alike}
        raise Conflict("ambiguous_name", detail, at=["players", match.written], candidates=[])
    for notice in (each for each in plan.notices if each.code in REPEATS and not repeat):
        detail = _("%(text)s To import them anyway, give the option “repeat” the value “import”.")
        raise Conflict("already_imported", detail % {"text": notice.say()}, at=["file"])
    for number, evening in enumerate((sitting.evening for sitting in plan.sittings), 1):
        if evening.doubt:
            option, example = ("dates", f"{number}=YYYY-MM-DD") if evening.dated else ("date", "YYYY-MM-DD")
            raise Question("undated", evening.place, evening.doubt, option, [example])


def _require_sure_encoding(reading: Reading, matches: Collection[Match]) -> None:
    """Asks for the encoding before making players whose names rest on a guess that nothing in the sheet bears out."""
    if reading.chinese or all(notice.code != "encoding_guessed" for notice in reading.notices):
        return
    # A name in ASCII reads the same in every encoding, so it proves none.
    known = any(match.how != "new" and not (match.picked or match.written.isascii()) for match in matches)
    if not known and (new := [match.name for match in matches if match.how == "new" and not match.name.isascii()]):
        text = _("The file's encoding had to be guessed, and gives the new names %(names)s. Choose its encoding.")
        raise Question("ambiguous_encoding", NOWHERE, text % {"names": clip(" ".join(new))}, "encoding")


def _require_no_player_left_out(club: Club, reading: Reading) -> None:
    """Asks before leaving out a column of numbers that is headed by the name of one of the club's players."""
    left_out = {
        name_key(each.heading): columns.table.column(each.index)
        for columns in reading.tables
        for each in columns.of("ignore")
        if each.gains + each.losses and not (each.chosen or each.known)
    }
    for key in club.players.filter(name_key__in=left_out, erased=False).values_list("name_key", flat=True)[:1]:
        text = _("This may be a player's column, but the rounds make zero only without it.")
        raise Question("unclear_columns", left_out[key], text, "columns")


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
