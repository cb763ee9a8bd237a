"""What is left of an event: its kept places, the league that counts them, honours, and its entry on the pad."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from ledger.nights.ledger_checks import kept_results_equal_the_standings
from ledger.nights.models import KeptResult
from ledger.stats.catching_up import catch_up, rebuild
from tests.ledger.nights.room import Evening, named

LEAGUE = {"name": "League", "first_day": "2000-01-01", "official_only": True, "placing_points": [10, 6, 3, 1]}
QUERIES = 9


def event(api, players=4, **settings):
    """Gives the event, and its players in order of their places."""
    evening = Evening(api, players, **{"seatings": 1, "official": True, "title": "Cup"} | settings)
    (table,) = evening.start(1)["plan"][0]
    evening.play(1, {"scores": [9, 1, -4, -6]})
    evening.do("end")
    return evening, table


def test_a_league_costs_the_same_however_many_events_and_follows_every_change_at_once(cast, api):
    address = f"/api/v1/clubs/hechi/standings/?game=niugui&season={api.create('seasons/', LEAGUE)['id']}"
    browser = api.browser

    def league():
        with CaptureQueriesContext(connection) as queries:
            rows = browser.get(address).json()["results"]
        return {row["player"]: [each["place"] for each in row["league"]["results"]] for row in rows}, len(queries)

    first, (a, b, c, d) = event(api)
    catch_up(cast.club.pk)
    assert league() == ({a: [1], b: [2], c: [3], d: [4]}, QUERIES)
    for _ in range(3):
        event(api)
    catch_up(cast.club.pk)
    assert league()[1] == QUERIES
    twin = api.create("players/", {"name": "twin"})["id"]
    for change, who, place in [
        (lambda: api.put(f"{first.sessions(1)[0]}rounds/1/", {"scores": [1, 9, -4, -6], "reason": "x"}), a, 2),
        (lambda: first.do("adjustments", 201, player=a, amount=-6, reason="late"), a, 3),
        (lambda: api.post(f"adjustments/{api.all('adjustments/')[0]['id']}/reverse/", {"reason": "x"}), a, 2),
        (lambda: first.slip({a: -9, b: 3, c: 3, d: 3}), a, 4),
        (lambda: api.post(f"players/{a}/merge/", {"into": twin}), twin, 4),
        (lambda: api.post(f"players/{a}/unmerge/"), a, 4),
    ]:
        change()
        at_once = league()[0]
        catch_up(cast.club.pk)
        assert at_once[who][0] == place and league() == (at_once, QUERIES)
    first.do("resume")
    assert len(league()[0][a]) == 3


def test_wrong_kept_places_are_found_and_rebuilt(cast, api):
    event(api)
    KeptResult.objects.update(placings=[])
    assert len(list(kept_results_equal_the_standings(cast.club))) == 1
    rebuild(cast.club.pk)
    assert KeptResult.objects.get().placings and not list(kept_results_equal_the_standings(cast.club))


def test_a_player_has_their_honours_and_an_event_its_champion(api):
    teams = [{**each, "team": "AB"[at % 2]} for at, each in enumerate(named(4))]
    cup, (champion, *_others, last) = event(api, teams)
    event(api, official=False, title="")

    def honours(player):
        found = api.get(f"players/{player}/stats/?game=niugui&from=2001-01-01&to=2001-01-02")["honours"]
        return [(each["night"], each["title"], each["place"], each["with_team"]) for each in found]

    assert honours(champion) == [(cup.id, "Cup", 1, False), (cup.id, "Cup", 1, True)]
    assert [each[3] for each in honours(last)] == [True]
    Evening(api, None)
    listed = api.all("nights/")
    assert [(each["placed"], len(each["leaders"])) for each in listed] == [(4, 3), (4, 3), (None, 0)]
    assert listed[0]["leaders"][0]["player"] == champion and listed[1]["shown_title"].startswith("Niugui")
    assert [len(api.all(f"sessions/past/?at_night={each}")) for each in ("true", "false")] == [2, 0]
