from datetime import timedelta
from random import Random
from statistics import correlation

import pytest
from django.utils import timezone

from ledger.stats import replay, stalls
from ledger.stats.catching_up import catch_up
from ledger.stats.models import PlayerDay, Progress
from ledger.stats.ratings import MODEL, rate_round, rating_of
from ledger.stats.tasks import catch_up_statistics
from ledger.upkeep.verifying import club_findings
from tests.cast import BLACK_SWEEP, SOLO_WIN
from tests.ledger.stats.made_up_play import made_up_rounds, rated


def test_what_one_side_gains_the_other_loses_however_well_each_player_is_known():
    chance = Random(1)
    for _round in range(300):
        before = [MODEL.rating(chance.uniform(10, 40), chance.uniform(1, 8.3)) for _seat in range(4)]
        black, lead = chance.choice((1, 2)), chance.choice((-1, 0, 1))
        total = sum(each.mu for each in before)
        after = rate_round(before[:black], before[black:], lead, chance.uniform(0.05, 0.95))
        assert sum(each.mu for each in after) == pytest.approx(total)
        gained = [new.mu > old.mu for old, new in zip(before, after, strict=True)]
        assert not lead or gained == [(seat < black) == (lead > 0) for seat in range(4)]


@pytest.mark.parametrize("odds", [0.2, 0.7])
def test_a_lone_player_who_wins_as_often_as_lone_players_do_gains_nothing(odds):
    equals = [MODEL.rating(25, 2) for _seat in range(4)]
    won, lost = (rate_round(equals[:1], equals[1:], lead, odds)[0].mu - 25 for lead in (1, -1))
    assert won > 0
    assert odds * won + (1 - odds) * lost == pytest.approx(0, abs=1e-9)


def test_four_equals_stay_level_and_above_a_newcomer_when_the_lone_side_mostly_wins():
    skills = rated(made_up_rounds([0] * 4, 3000, seed=1, lone_share=1, draws=0)).values()
    assert sum(each.mu for each in skills) == pytest.approx(100)
    newcomer = rate_round([MODEL.rating()], list(skills)[:3], 1, 0.7)[0]
    assert all(22 < each.mu < 28 for each in skills)
    assert min(rating_of(each.mu, each.sigma) for each in skills) > rating_of(newcomer.mu, newcomer.sigma) + 10


def test_planted_skills_are_recovered():
    planted = [0.12 * step for step in range(12)]
    found = rated(made_up_rounds(planted, 3000, seed=2))
    assert correlation(planted, [each.mu for each in found.values()]) > 0.85


def test_the_lone_sides_record_makes_a_lone_win_worth_less_and_carries_over_days(cast, api):
    session = api.open()
    for number in range(12):
        alone = {"spade_2": number % 4, "spade_3": number % 4, "finish": [number % 4]}
        api.create(session + "rounds/", {**alone, "played_at": f"2026-03-{1 + number // 3:02}T21:00"})
        catch_up(cast.club.pk)
    assert club_findings(cast.club) == []
    before = {each["name"]: each for each in api.all("ratings/")}
    api.create(session + "rounds/", SOLO_WIN)
    catch_up(cast.club.pk)
    skills = [MODEL.rating(before[name]["mu"], before[name]["sigma"]) for name in ("王", "张三", "阿强", "Mei")]
    wang = next(each for each in api.all("ratings/") if each["name"] == "王")
    assert wang["mu"] == pytest.approx(rate_round(skills[:1], skills[1:], 9, (12 + 5) / (12 + 10))[0].mu)


def test_ratings_stored_by_the_first_formula_are_rebuilt_unasked(cast, api):
    api.create(api.open() + "rounds/", SOLO_WIN)
    catch_up(cast.club.pk)
    right = api.get("ratings/")
    PlayerDay.objects.update(mu=-47)
    Progress.objects.update(formula=1, busy_until=timezone.now())
    assert api.get("ratings/")["catching_up"]
    catch_up_statistics()
    assert api.get("ratings/") == right


def said_to_be_stuck(cast):
    api, player = cast.owner, cast.owner.ids()["王"]
    routes = ["ratings/", "overview/", "ranking/", "activity/?game=niugui"]
    routes += [f"players/{player}/{part}/?game=niugui" for part in ("stats", "days")]
    pages = ["/admin/", "/admin/standings/"]
    [said] = {api.get(each)["stuck"] for each in routes} | {
        b"are stuck" in api.browser.get(each).content for each in pages
    }
    return said


def test_statistics_that_fail_say_so_until_they_work_again(cast, api, monkeypatch):
    api.create(api.open() + "rounds/", BLACK_SWEEP)
    assert not said_to_be_stuck(cast)
    with monkeypatch.context() as patch:
        patch.setattr(replay, "rate_round", lambda *sides: 1 / 0)
        catch_up_statistics()
    assert said_to_be_stuck(cast)
    [fault] = club_findings(cast.club)
    assert (fault.warning, "stuck on “ZeroDivisionError" in fault.what) == (False, True)
    assert api.standings()["王"] == 2

    catch_up(cast.club.pk)
    assert (said_to_be_stuck(cast), club_findings(cast.club)) == (False, [])


def test_statistics_that_no_worker_takes_up_say_so(cast, api, monkeypatch):
    session = api.open()
    api.create(session + "rounds/", BLACK_SWEEP)
    catch_up(cast.club.pk)
    Progress.objects.update(busy_until=timezone.now() - timedelta(days=7))
    api.create(session + "rounds/", BLACK_SWEEP)
    assert not said_to_be_stuck(cast)

    monkeypatch.setattr(stalls, "PATIENCE", timedelta(0))
    assert said_to_be_stuck(cast)
    assert [(each.warning, "no worker" in each.what) for each in club_findings(cast.club)] == [(True, True)]
