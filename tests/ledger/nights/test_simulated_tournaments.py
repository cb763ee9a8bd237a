"""Seeded tournaments with all the untidiness of a real day, held against a notebook of what was played.

NIUTALLY_TEST_TOURNAMENTS=1000 uv run pytest -m slow -n 2 tests/ledger/nights/test_simulated_tournaments.py
"""

import os
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations
from random import Random

import pytest

from ledger.clubs.merges import Merges
from ledger.clubs.players import add_player
from ledger.nights import attendance, desk, moves, organising, running, signups
from ledger.nights.cautions import paper_tables
from ledger.nights.door import Door
from ledger.nights.expected import signups_of
from ledger.nights.kept_results import ended_nights, renew_results
from ledger.nights.models import Night
from ledger.nights.results import result_of
from ledger.nights.state import NightState
from ledger.nights.substitutes import substitute
from ledger.play.corrections import Correction, correct_round
from ledger.play.drafts import Draft
from ledger.play.recording import record_round
from ledger.stats.standings import standings
from ledger.upkeep.verifying import club_findings
from tests.ledger.nights.room import at

pytestmark = pytest.mark.slow

TOURNAMENTS = int(os.environ.get("NIUTALLY_TEST_TOURNAMENTS", "24"))
NAMES = [surname + given for given in ("建国", "小梅", "志强", "阿珍") for surname in "韦覃黄蓝莫罗曾区"]
REMARKS = ["", "", "，晚点到", " 19:30到", "（带水果）", "+1", " 晚点到"]
OUTCOMES = [[2, 2, -2, -2], [1, 1, -1, -1], [9, -3, -3, -3], [0, 0, 0, 0]]
HAPPENINGS = ["a late arrival", "a leaver", "a leaver", "a mistaken check-out", "a substitute", "a correction"]
ROUNDS, BYE, SEARCHED_WHOLE = 3, 3, 16


@dataclass
class Page:
    """One seating in the notebook."""

    entrants: set
    is_final: bool
    after_a_cut: bool
    rounds: list = field(default_factory=list)
    """Each a dict of scores by player, in order of play."""
    stayed: set = field(default_factory=set)


class Notebook:
    """The results as the rules in the docs give them, counted one round at a time."""

    def __init__(self, has_cuts):
        self.has_cuts, self.pages, self.present, self.teams, self.holder = has_cuts, [], set(), {}, {}

    def place_of(self, player):
        return self.place_of(self.holder[player]) if player in self.holder else player

    def places(self, players):
        return {self.place_of(each) for each in players}

    def mates(self, page, who):
        own = [self.places(scores) for scores in page.rounds if who in self.places(scores)]
        return own[-1] - {who} if own else None

    def total(self, pages, who):
        return sum(
            n for page in pages for scores in page.rounds for each, n in scores.items() if self.place_of(each) == who
        )

    def had_bye(self, page, who):
        waited = who in self.places(page.entrants) & self.places(page.stayed)
        return waited and not page.is_final and self.mates(page, who) is None

    def figures(self, pages):
        """Gives a function for someone's match points, opponents' points and total over these pages."""

        @cache
        def points(who):
            earned = BYE * sum(self.had_bye(page, who) for page in pages)
            for page in pages:
                for mate in self.mates(page, who) or ():
                    own, theirs = self.total([page], who), self.total([page], mate)
                    earned += 2 if own > theirs else 1 if own == theirs else 0
            return earned

        def opponents(who):
            return sum(points(mate) for page in pages for mate in self.mates(page, who) or ())

        return lambda who: (points(who), opponents(who), self.total(pages, who))

    def standings(self, draws):
        """Rows of player, match points, opponents' points and total, best first."""
        cuts = [n for n, page in enumerate(self.pages) if page.after_a_cut or (page.is_final and self.has_cuts)]
        by_length = {count: self.figures(self.pages[:count]) for count in [*cuts, len(self.pages)]}
        played = self.places(each for page in self.pages for scores in page.rounds for each in scores)
        with_a_bye = {x for page in self.pages for x in self.places(page.entrants) if self.had_bye(page, x)}

        def made(page, who):
            return self.mates(page, who) is not None or (not page.is_final and who in self.places(page.entrants))

        def row(who):
            lasted = next((n for n in cuts if not made(self.pages[n], who)), len(self.pages))
            finalist = self.pages[-1].is_final and made(self.pages[-1], who)
            figures = by_length[len(self.pages) if finalist else lasted](who)
            return (finalist, lasted if not finalist else 0, who in played | with_a_bye, *figures, -draws[who]), (
                who,
                *figures,
            )

        return [each for _key, each in sorted(map(row, self.present | played | with_a_bye), reverse=True)]

    def team_figures(self, listed):
        open_to_all = next((n for n, page in enumerate(self.pages) if page.after_a_cut or page.is_final), None)
        figures, members = self.figures(self.pages[:open_to_all]), defaultdict(list)
        for who in filter(self.teams.get, listed):
            members[self.teams[who]].append(figures(who))
        return {team: tuple(map(sum, zip(*own, strict=True))) for team, own in members.items()}

    def clash_of(self, table):
        """Team-mates together, and then rematches, as one number."""
        pairs = [{*pair} for pair in combinations(table, 2)]
        together = sum(len({self.teams.get(each) or each for each in pair}) == 1 for pair in pairs)
        met = sum(any(pair <= self.places(scores) for scores in page.rounds) for pair in pairs for page in self.pages)
        return 1000 * together + met

    def fewest_clashes(self, players):
        clash_of = cache(self.clash_of)

        @cache
        def least(left):
            tables = ((left[0], *mates) for mates in combinations(left[1:], 3))
            return min(clash_of(t) + least(tuple(x for x in left if x not in t)) for t in tables) if left else 0

        return least(tuple(players))


class Day:
    def __init__(self, caller, seed):
        self.caller, self.chance = caller, Random(seed)
        self.count, self.seatings = (
            self.chance.choice([8, 9, 10, 12, 13, 16, 17, 17, 18, 22]),
            self.chance.randint(2, 4),
        )
        cuts = [{"after": 1, "keep": 12}, {"after": 2, "keep": self.chance.choice([8, 9])}]
        self.cuts = [each for each in cuts if each["after"] < self.seatings and self.chance.random() < 0.3]
        self.final, self.swiss = self.chance.choice([None, None, 4]), self.chance.random() < 0.85
        self.night = organising.open_night(
            caller,
            "niugui",
            seed=seed,
            seatings=self.seatings,
            rounds=ROUNDS,
            cuts=self.cuts,
            final=self.final,
            ranking="match_points",
            pairing="swiss" if self.swiss else "mixed",
            signup_limit=self.count - 1,
        ).pk
        self.book, self.unused = Notebook(bool(self.cuts)), self.chance.sample(NAMES, len(NAMES))
        self.corrections, self.corrected_lately = [], False

    @property
    def state(self):
        return NightState(Night.objects.get(pk=self.night))

    def check_in(self, *references):
        attendance.check_in(self.caller, self.night, attendance.match_arrivals(self.caller, references))

    def check_out(self, player):
        attendance.check_out(self.caller, self.night, [{"id": player}])

    def id_of(self, name):
        return self.caller.club.players.get(name=name).pk

    def open_the_door(self):
        chance, club = self.chance, self.caller.club
        names, teams = [self.unused.pop() for _ in range(self.count)], chance.choice([0, 0, 5, 8])
        members = {name: add_player(club, name).pk for name in names if chance.random() < 0.5}
        team_of = {name: f"队{n % teams}" if teams else "" for n, name in enumerate(names) if chance.random() < 0.8}
        signed = {name: signups.sign_up(self.caller, self.night, name, name, team).pk for name, team in team_of.items()}
        ticked = [name for name in members if chance.random() < 0.4]
        from_the_list = [name for name in signed if chance.random() < 0.3]
        pasted = [name for name in names if name not in {*ticked, *from_the_list} or chance.random() < 0.2]
        self.check_in(*({"id": members[name]} for name in ticked))
        signups.check_in_signups(self.caller, self.night, [signed[name] for name in from_the_list])
        lines = [f"{n}. {name}{chance.choice(REMARKS)}" for n, name in enumerate(pasted, start=1)]
        read = Door(self.state).read("\n".join(["#接龙", "12.30 周三比赛", *lines]))
        self.check_in(*(each.reference for each in read if each.name))
        ids = dict(club.players.values_list("name", "pk"))
        assert ids.keys() == {*names} and all(each.checked_in for each in signups_of(self.state))
        self.book.present, self.book.teams = {*ids.values()}, {ids[name]: team for name, team in team_of.items()}

    def something_happens(self):
        chance, book, state = self.chance, self.book, self.state
        someone, what = chance.choice(sorted(book.present)), chance.choice([*["nothing"] * 5, *HAPPENINGS])
        spare = len(state.field(state.running) if state.running else book.present) > 5
        in_a_final = bool(state.running and state.running.is_final)
        if what == "a late arrival":
            self.check_in({"name": (name := self.unused.pop())})
            book.present.add(self.id_of(name))
            if state.running and moves.sizes_for_those_waiting(self.state, state.running):
                moves.seat_those_waiting(self.caller, self.night, state.running.number)
        elif what == "a leaver" and spare and not in_a_final:
            self.check_out(someone)
            book.present.remove(someone)
        elif what == "a mistaken check-out" and spare and not in_a_final:
            self.check_out(someone)
            self.check_in({"id": someone})
            if state.running or (state.is_swiss(state.current) and not self.corrected_lately):
                assert self.state.tables(self.state.current) == state.tables(state.current)
        elif what == "a substitute":
            substitute(self.caller, self.night, someone, {"name": (name := self.unused.pop())})
            book.holder[someone] = new = self.id_of(name)
            book.present, book.teams[new] = book.present ^ {someone, new}, book.teams.get(someone)
        elif what == "a correction" and self.corrections:
            self.correct()

    def correct(self):
        scores, enter = self.chance.choice(self.corrections)
        scores.update(zip(scores, self.chance.sample(self.chance.choice(OUTCOMES), 4), strict=True))
        enter()
        self.corrected_lately = True

    def standings(self):
        return self.book.standings({person: each.draw for person, each in self.state.attendances.items()})

    def start(self, number):
        """Starts a seating, and checks who is in it, who has a bye and who meets whom."""
        book, keep = self.book, next((each["keep"] for each in self.cuts if each["after"] + 1 == number), None)
        is_final = bool(self.final) and number == self.seatings
        last_cut = next((page for page in reversed(book.pages) if page.after_a_cut), None)
        still_in = book.present & book.places(last_cut.entrants) if last_cut else book.present
        ranked = [who for who, *_ in self.standings() if who in still_in][:keep] if book.pages else [*still_in]
        running.start_seating(self.caller, running.draw_seating(self.caller, self.night, number))
        state = self.state
        tables = [table for table in state.tables(state.running) if table]
        assert set(at(tables)) <= {*ranked} and len(tables) == (1 if is_final else len(ranked) // 4)
        if is_final:
            assert set(at(tables)) == {*ranked[:4]}
        elif self.swiss and number > 1:
            due = sorted(
                ranked, key=lambda who: (sum(book.had_bye(page, who) for page in book.pages), -ranked.index(who))
            )
            assert self.corrected_lately or set(at(tables)) == {*due[len(ranked) % 4 :]}
            if len(at(tables)) <= SEARCHED_WHOLE and (clashes := sum(map(book.clash_of, tables))):
                assert clashes == book.fewest_clashes(at(tables))
        book.pages.append(Page({*ranked}, is_final, keep is not None))

    def play(self, number):
        on_paper, sheets = {}, defaultdict(list)
        for _round in range(ROUNDS):
            self.something_happens()
            for here in self.state.running.sessions.filter(broke_up=False).select_related("session").order_by("pk"):
                scores = dict(zip(here.session.seats, self.chance.sample(self.chance.choice(OUTCOMES), 4), strict=True))
                self.book.pages[-1].rounds.append(scores)
                if on_paper.setdefault(here.table_id, self.chance.random() < 0.5):
                    sheets[here.table.number, here.session_id].append(scores)
                else:
                    self.record(here.session_id, scores)
        self.book.pages[-1].stayed = {*self.book.present}
        # A table that formed again with some of its players went on with the same sheet.
        separate = {each.session_id for each in paper_tables(self.state.running)}
        for table, session in sorted(sheets):
            if session not in separate:
                later = min(key for key in sheets if key[0] == table and key[1] > session)
                sheets[later] = sheets.pop((table, session)) + sheets[later]
        slips = [self.slip_of(number, table, rounds) for (table, _session), rounds in sheets.items()]
        late = slips.pop() if slips and self.chance.random() < 0.2 else None
        for hand_in in slips:
            hand_in()
        running.end_seating(self.caller, self.night, number, force=True)
        self.corrected_lately = bool(late)
        if late:
            late()

    def record(self, session, scores):
        number = record_round(self.caller, session, Draft({"scores": [*scores.values()]})).number
        self.corrections.append(
            (
                scores,
                lambda: correct_round(self.caller, session, number, Correction({"scores": [*scores.values()]}, "x")),
            )
        )

    def slip_of(self, seating, table, rounds):
        def hand_in():
            lines = [
                desk.SlipLine(each, sum(scores.get(each, 0) for scores in rounds), sum(each in x for x in rounds))
                for each in set(at(rounds))
            ]
            desk.hand_in(self.caller, self.night, seating, table, lines, len(rounds))

        self.corrections.append((self.chance.choice(rounds), hand_in))
        return hand_in

    def check_the_result(self):
        result, expected, book = result_of(self.state), self.standings(), self.book
        lines = [row.line for row in result.rows]
        assert [(x.player_id, x.match_points, x.opponents_points, x.total) for x in lines] == expected
        assert [each.place for each in lines] == list(range(1, len(lines) + 1))
        teams = {each.name: (each.match_points, each.opponents_points, each.total) for each in result.teams}
        assert teams == book.team_figures(who for who, *_ in expected)
        assert list(teams.values()) == sorted(teams.values(), reverse=True)
        rounds = Counter(each for page in book.pages for scores in page.rounds for each in scores)
        assert {each.player.pk: each.rounds for each in standings(self.caller.club, "niugui")} == rounds
        for kept in ended_nights(self.caller.club.nights.all(), Merges({})):
            assert [each[:2] for each in kept.placings] == [(x.player_id, x.place) for x in lines if x.rounds]


@pytest.mark.parametrize("seed", range(TOURNAMENTS))
def test_the_places_are_a_literal_count_of_what_was_played(cast, seed):
    day = Day(cast.owner.caller, seed)
    day.open_the_door()
    for number in range(1, day.seatings + 1):
        day.something_happens()
        day.start(number)
        day.play(number)
    running.end_night(day.caller, day.night)
    day.check_the_result()
    day.correct()
    day.check_the_result()
    renew_results(cast.club.pk)
    assert club_findings(cast.club) == []
