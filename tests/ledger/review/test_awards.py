"""Every award equals a literal count, and a review follows what happens to the ledger."""

import time
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.niuniu.hand_types import SPECIALS
from ledger.review import reviews
from ledger.stats.catching_up import catch_up
from tests.cast import BLACK_SWEEP, FOUR, SOLO_WIN, Api
from tests.ledger.review.literal_count import WAYS, literal_awards
from tests.threads import all_at_once
from tests.whole_club import a_round

WHY = {"reason": "a slip"}
EVERY_GAMES = "most_points most_rounds most_nights best_night longest_streak biggest_comeback most_improved"
OWN = {"niugui": "best_partnership most_solos most_solos_caught", "niuniu": "best_banker rarest_hand"}


def evening(api, day, rounds, game="niugui", names=FOUR, hour=20):
    session = api.open(game, names, opened_at=f"{day}T{hour}:00")
    timed = [{**each, "played_at": f"{day}T{hour}:{minute:02}"} for minute, each in enumerate(rounds)]
    api.create(session + "rounds/batch/", {"rounds": timed})
    return session


def review(cast, game="niugui", path=""):
    catch_up(cast.club.pk)
    return cast.viewer.get(f"{path}review/?game={game}&period=year-2025")


def awards(cast, game="niugui"):
    return {each["key"]: (each["value"], each["players"]) for each in review(cast, game)["awards"]}


def dealt(game, chance):
    entered = a_round(game, chance)
    if game == "niuniu" and chance.random() < 0.1:
        entered["seats"][0] = {"type": chance.choice([each for each in SPECIALS if WAYS.get(each)])}
    return entered


@pytest.mark.parametrize(("game", "seed"), [("niugui", 1), ("niugui", 2), ("niuniu", 3), ("niuniu", 4)])
def test_each_award_is_the_literal_count_through_corrections_and_a_merge(cast, api, game, seed):
    chance, sessions = Random(seed), []
    for day in ("2024-12-31", *(f"2025-{month:02}-01" for month in range(1, 11)), "2025-12-31", "2026-01-01"):
        for hour in (19, 22)[: chance.randint(1, 2)]:
            names = chance.sample([chance.choice(["王", "老王"]), "张三", "阿强", "Mei", "李"], 4)
            rounds = [dealt(game, chance) for _ in range(chance.randint(6, 14))]
            sessions.append(evening(api, day, rounds, game, names, hour))
        fined = {"player": {"name": names[0]}, "amount": chance.choice([-9, 30]), "day": day}
        api.create("adjustments/", {"game": game, **fined, **WHY})

    def correct():
        for session in chance.sample(sessions, 8):
            api.put(f"{session}rounds/2/", {**dealt(game, chance), **WHY})
            api.post(f"{session}rounds/4/void/", WHY)

    merge = lambda: api.post(f"players/{api.ids()['老王']}/merge/", {"into": api.ids()["王"]})  # noqa: E731
    seen = [awards(cast, game)]
    assert seen[0] == literal_awards(api, game, "2025")
    for change in (correct, merge):
        change()
        seen.append(awards(cast, game))
        assert seen[-1] == literal_awards(api, game, "2025") != seen[-2]
    assert set(seen[-1]) == {*EVERY_GAMES.split(), *OWN[game].split()}


def test_equals_share_an_award_and_one_with_too_little_play_is_left_out(cast, api):
    evening(api, "2025-03-01", [BLACK_SWEEP] * 2)
    wang, zhang, qiang, mei = map(api.ids().get, FOUR)

    assert awards(cast) == literal_awards(api, "niugui", "2025")
    assert awards(cast) == {
        "most_points": (4, [wang, qiang]),
        "most_rounds": (2, [wang, zhang, qiang, mei]),
        "most_nights": (1, [wang, zhang, qiang, mei]),
        "best_night": (4, [wang, qiang]),
        "longest_streak": (2, [wang, qiang]),
    }


def test_someone_who_only_lost_gets_a_kind_word_and_an_erased_name_goes_at_once(cast, api):
    evening(api, "2025-03-01", [SOLO_WIN] * 3)
    ids = api.ids()
    own = review(cast, path=f"players/{ids['Mei']}/")["review"]
    assert (own["praise"]["title"], own["best_night"], own["nemesis"]["points"]) == ("Good company", None, -9)
    assert "王" in str(review(cast))

    api.post(f"players/{ids['王']}/erase/")
    paths = ["", *(f"players/{each}/" for each in ids.values())]
    assert "王" not in str([cast.viewer.get(f"{path}review/?period=year-2025") for path in paths])


def test_a_room_shares_one_count_which_reads_no_round(cast, api):
    evening(api, "2025-03-01", [SOLO_WIN] * 3)
    catch_up(cast.club.pk)
    paths, made = ["", *(f"players/{each}/" for each in api.ids().values())], reviews._made_from.cache_info().misses

    with CaptureQueriesContext(connection) as queries:
        for path in paths:
            cast.viewer.get(f"{path}review/?game=niugui&period=year-2025")
    assert reviews._made_from.cache_info().misses == made + 1
    assert [each["sql"] for each in queries if 'FROM "play_round"' in each["sql"]] == []


@pytest.mark.django_db(transaction=True)
def test_those_who_ask_while_it_is_being_made_wait_for_that_one(cast, api, monkeypatch):
    evening(api, "2025-03-01", [SOLO_WIN] * 3)
    catch_up(cast.club.pk)
    read_play, readings = reviews.read_play, []

    def read_slowly(*what):
        readings.append(what)
        time.sleep(0.5)
        return read_play(*what)

    def phone(token):
        return Api(token).get("review/?game=niugui&period=year-2025")["awards"]

    monkeypatch.setattr(reviews, "read_play", read_slowly)
    assert all_at_once(phone, [cast.viewer.token] * 4) == [review(cast)["awards"]] * 4
    assert len(readings) == 1


def test_every_year_with_play_is_a_period(cast, api):
    for day in ("2021-12-31", "2025-01-01"):
        evening(api, day, [SOLO_WIN])

    for _worker in ("behind", "caught up"):
        ranking = api.get("ranking/?game=niugui&period=year-2021")
        assert [each["key"] for each in ranking["periods"] if "year-" in each["key"]] == ["year-2025", "year-2021"]
        catch_up(cast.club.pk)
    assert api.get("review/?period=year-20x5", 422)["code"] == "unknown_choice"


def test_two_friends_see_the_same_points_between_them(cast, api):
    chance = Random(1)
    evening(api, "2025-03-01", [*(a_round("niugui", chance) for _ in range(30)), {"scores": [7, 1, -3, -5]}])
    catch_up(cast.club.pk)
    seen = {
        (person, each["player"]): each["record"]["points"]
        for person in api.ids().values()
        for each in api.get(f"players/{person}/stats/?game=niugui")["head_to_head"]
    }

    assert (len(seen), any(seen.values())) == (12, True)
    assert seen == {(other, person): -points for (person, other), points in seen.items()}


def test_the_results_message_names_a_record_that_fell_that_evening(cast, api):
    sessions = [evening(api, f"2025-03-0{day}", [SOLO_WIN] * rounds) for day, rounds in ((1, 2), (2, 4), (3, 4))]
    catch_up(cast.club.pk)
    first, record, equalled = (api.get(session + "results/")["text"] for session in sessions)

    assert "New club record for one night: 王 +36 (it was +18)" in record
    assert "record" not in first and "for one night" not in equalled
