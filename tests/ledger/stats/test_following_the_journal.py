"""Whatever happens to the book, and wherever the worker has got to, the figures come to equal a clean replay."""

from collections import Counter
from contextlib import suppress
from datetime import date, datetime, timedelta
from random import Random

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from ledger.clubs.merges import Merges
from ledger.clubs.players import add_player
from ledger.play import adjustments, corrections, people
from ledger.play.drafts import Draft
from ledger.play.forgotten import insert_round
from ledger.play.models import Adjustment, Round
from ledger.play.recording import record_rounds
from ledger.play.sessions import open_session
from ledger.play.voiding import plan_voiding, void_session
from ledger.refusals import Conflict
from ledger.stats import catching_up, progress, steps
from ledger.stats.catching_up import catch_up, claim, clubs_behind, rebuild, start_again
from ledger.stats.ledger_checks import statistics_equal_a_replay
from ledger.stats.models import Career, ClubDay, PlayerDay, Progress, RareHand
from ledger.stats.progress import Freshness
from ledger.stats.standings import standings
from ledger.stats.statement import Statement
from ledger.stats.steps import DERIVED
from ledger.stats.tasks import catch_up_statistics
from ledger.upkeep.demo import PLAY
from ledger.upkeep.verifying import club_findings
from tests.cast import BLACK_SWEEP

DAYS = [date(2026, 3, 1) + timedelta(ago) for ago in range(9)]


class Mischief:
    """Everything that can change a club's past."""

    def __init__(self, caller, seed):
        self.caller, self.chance = caller, Random(seed)
        self.players = [add_player(caller.club, f"p{number}").pk for number in range(14)]
        self.done = Counter()

    def act(self):
        acts = [self.play, self.correct, self.void_or_restore, self.insert, self.adjust, self.merge, self.unmerge]
        act = self.chance.choices([*acts, self.undo], [4, 3, 3, 2, 2, 4, 1, 1])[0] if self.done else self.play
        with suppress(Conflict):
            act()
            self.done[act.__name__] += 1

    def draft(self, game):
        by_hand = self.chance.choice([{"scores": [2, -2, -2, 2]}, {"scores": [5, -1, 0, -4]}])
        entered = by_hand if self.chance.random() < 0.2 else PLAY[game](self.chance, [""] * 4)
        moment = datetime.fromisoformat(f"{self.chance.choice(DAYS)}T2{self.chance.randrange(3)}:00")
        return Draft(entered, played_at=moment)

    def any_round(self):
        return self.chance.choice(list(Round.objects.select_related("session").order_by("pk")))

    def play(self):
        game = self.chance.choice(["niugui", "niuniu"])
        seated = self.chance.sample(sorted(set(Merges.of(self.caller.club.pk).people(self.players))), 4)
        session = open_session(self.caller, game, [{"id": each} for each in seated])
        record_rounds(self.caller, session.pk, [self.draft(game) for _ in range(4)])

    def correct(self):
        played = self.any_round()
        draft = self.draft(played.session.game)
        correction = corrections.Correction(draft.entered, "why", played_at=self.chance.choice([None, draft.played_at]))
        corrections.correct_round(self.caller, played.session_id, played.number, correction)

    def void_or_restore(self):
        played = self.any_round()
        change = corrections.restore_round if played.voided else corrections.void_round
        change(self.caller, played.session_id, played.number, "why")

    def insert(self):
        played = self.any_round()
        insert_round(self.caller, played.session_id, Draft(self.draft(played.session.game).entered), played.number)

    def adjust(self):
        game, player = self.chance.choice(["niugui", "niuniu"]), self.chance.choice(self.players)
        made = adjustments.adjust_in_club(self.caller, game, player, -7, "why", self.chance.choice(DAYS))
        if self.chance.random() < 0.3:
            adjustments.reverse_adjustment(self.caller, made.pk, "why")

    def merge(self):
        persons = sorted(set(Merges.of(self.caller.club.pk).people(self.players)))
        people.merge_players(self.caller, *self.chance.sample(persons, 2))

    def unmerge(self):
        aliases = sorted(Merges.of(self.caller.club.pk).pointers) or self.players
        people.unmerge_player(self.caller, self.chance.choice(aliases))

    def undo(self):
        void_session(plan_voiding(self.caller, self.any_round().session_id, "why"))


def added_up(club, game, first, last):
    """Totals and rounds straight from the rounds and adjustments that stand."""
    merges, totals, rounds = Merges.of(club.pk), Counter(), Counter()
    for played in Round.objects.standing().filter(session__game=game, day__range=(first, last)):
        for player, score in played.scores_by_player.items():
            totals[merges.person(player)] += score
            rounds[merges.person(player)] += 1
    for each in Adjustment.objects.filter(game=game, day__range=(first, last), reversed_at=None):
        totals[merges.person(each.player_id)] += each.amount
    return {person: (totals[person], rounds[person]) for person in totals if totals[person] or rounds[person]}


def derived_rows():
    """A career emptied by a merge is as good as none."""
    tables = {model.__name__: model.objects.all() for model in DERIVED} | {"Career": Career.objects.exclude(counts={})}
    orders = {"ClubDay": ["day"], "SessionDay": ["day", "session"], "Career": ["player"], "RareHand": ["day", "pk"]}
    return {
        name: [row | {"id": None} for row in rows.order_by("game", *orders.get(name, ["day", "player"])).values()]
        for name, rows in tables.items()
    }


@pytest.mark.parametrize("seed", [1, 3])
def test_any_history_comes_to_equal_a_clean_replay(cast, monkeypatch, seed):
    club, mischief = cast.club, Mischief(cast.owner.caller, seed)
    chance = mischief.chance
    start_again(club.pk)
    with monkeypatch.context() as small_steps:
        small_steps.setattr(steps, "TRANSACTIONS_AT_A_TIME", 3)
        small_steps.setattr(steps, "DAYS_AT_A_TIME", 3)
        small_steps.setattr(steps, "ROUNDS_AT_A_TIME", 7)
        small_steps.setattr(progress, "UNREAD_LOOKED_AT", 9)
        for _ in range(40):
            mischief.act()
            for _ in range(chance.choice([0, 1, 3, 12])):
                catching_up._step(club.pk, goal=chance.choice([0, 2**62, 2**62]))
            first, last = sorted(chance.choices(DAYS, k=2))
            for game in ("niugui", "niuniu"):
                shown = {each.player.pk: (each.total, each.rounds) for each in standings(club, game, first, last)}
                assert shown == added_up(club, game, first, last)
            if chance.random() < 0.3:
                assert list(statistics_equal_a_replay(club)) == []
        catch_up(club.pk)
    assert len(mischief.done) >= 7, mischief.done
    assert not Freshness.of(club).catching_up()
    assert club_findings(club) == []
    for person, (total, _rounds) in added_up(club, "niugui", date.min, date.max).items():
        assert list(Statement(club, person, "niugui").lines(at_a_time=7))[-1].balance == total
    followed = derived_rows()
    assert followed["PlayerDay"]
    rebuild(club.pk)
    assert derived_rows() == followed


@pytest.fixture
def session(api):
    session = api.open()
    api.create(session + "rounds/", BLACK_SWEEP)
    return session


def test_the_sweep_takes_up_only_clubs_that_are_behind(cast, api, session):
    cast.outsider  # noqa: B018 - a club with no rounds
    assert clubs_behind() == [cast.club.pk]
    catch_up_statistics()
    assert not Freshness.of(cast.club).catching_up()
    Progress.objects.update(busy_until=timezone.now())
    assert clubs_behind() == []
    api.post(f"players/{api.ids()['王']}/merge/", {"into": api.create("players/", {"name": "老王"})["id"]})
    assert clubs_behind() == [cast.club.pk]


def test_a_club_with_no_rounds_has_nothing_to_catch_up_with(api):
    one, other = (api.create("players/", {"name": name})["id"] for name in ("王", "老王"))
    api.post(f"players/{one}/merge/", {"into": other})
    assert not api.get("overview/")["catching_up"]


def test_a_dead_workers_claim_runs_out(cast, session):
    assert claim(cast.club.pk)
    assert not claim(cast.club.pk)
    assert clubs_behind() == []
    Progress.objects.update(busy_until=timezone.now() - timedelta(seconds=1))
    catch_up_statistics()
    assert PlayerDay.objects.count() == 4


def test_two_workers_on_one_step_save_it_once(cast, session, monkeypatch):
    def overtaken(*args):
        write = steps.read_journal(*args)
        monkeypatch.setattr(catching_up, "read_journal", steps.read_journal)
        catch_up(cast.club.pk)
        return write

    monkeypatch.setattr(catching_up, "read_journal", overtaken)
    catch_up(cast.club.pk)
    assert ClubDay.objects.get().rounds == 1


def test_new_formulas_rebuild_everything(cast, api, session):
    catch_up(cast.club.pk)
    PlayerDay.objects.update(balance=99)
    Progress.objects.update(formula=progress.FORMULA - 1, busy_until=timezone.now())
    assert api.standings()["王"] == 2
    catch_up_statistics()
    assert sorted(PlayerDay.objects.values_list("balance", flat=True)) == [-2, -2, 2, 2]


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda: PlayerDay.objects.update(balance=99), "balance 99"),
        (lambda: PlayerDay.objects.update(mu=40), "mu 40"),
        (lambda: ClubDay.objects.update(players=1), "players 1"),
        (lambda: RareHand.objects.all().delete(), "a row too few"),
        (lambda: Career.objects.update(counts={"nights": 5}), "career"),
    ],
)
def test_damage_is_found_and_the_command_mends_it(cast, api, session, damage, said):
    hands = {"banker": 0, "seats": [{"type": "bomb"}, {"type": "niu_1"}]}
    api.create(api.open("niuniu", ["王", "Mei"]) + "rounds/", hands)
    catch_up(cast.club.pk)
    damage()
    assert said in str(club_findings(cast.club)[0])
    call_command("rebuild_statistics", "hechi")
    assert club_findings(cast.club) == []


def test_the_command_names_an_unknown_club(cast):
    with pytest.raises(CommandError, match="nowhere"):
        call_command("rebuild_statistics", "nowhere")
