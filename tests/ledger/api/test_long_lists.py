"""A list that is too long is refused before any of it is read, and by the limit that applies."""

import pytest

from ledger.api.v1.clubs.players import NamedPlayer
from tests.cast import SOLO_WIN
from tests.ledger.nights.room import Evening

CROWD = [{"name": str(number)} for number in range(90_000)]


def test_a_session_of_90000_players(api, monkeypatch):
    session = api.open()
    monkeypatch.setattr(NamedPlayer, "to_internal_value", lambda *_: pytest.fail("a player was read"))

    for problem, pointer in [
        (api.post("sessions/", {"game": "niuniu", "players": CROWD}, 422), "/players"),
        (api.patch(session, {"players": CROWD}, 422), "/players"),
        (api.post(session + "rounds/batch/", {"rounds": [{**SOLO_WIN, "players": CROWD}]}, 422), "/rounds/0/players"),
    ]:
        assert (problem["code"], problem["errors"][0]["pointer"]) == ("seat_count", pointer)
        assert "up to 100 players, not 90000" in problem["detail"]


def test_any_other_list(api, monkeypatch):
    session, night = api.open(), Evening(api, 4)
    monkeypatch.setattr(NamedPlayer, "to_internal_value", lambda *_: pytest.fail("a player was read"))

    for problem, pointer in [
        (api.patch(session, {"sitting_out": ["x"] * 90_000}, 422), "/sitting_out"),
        (api.put(night.path + "seatings/1/", {"tables": [CROWD]}, 422), "/tables/0"),
    ]:
        assert (problem["code"], problem["errors"][0]["pointer"]) == ("too_long", pointer)
