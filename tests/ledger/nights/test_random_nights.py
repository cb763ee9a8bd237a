"""Seeded nights in which anything happens in any order."""

from contextlib import suppress
from random import Random

import pytest
from django.db import transaction

from ledger.nights import attendance, desk, moves, organising, running, substitutes
from ledger.nights.ledger_checks import nights_agree_with_their_sessions
from ledger.nights.models import Night
from ledger.nights.overview import overview_of
from ledger.nights.planner import plans, swiss
from ledger.nights.result_sheet import sheet_of
from ledger.nights.state import NightState, everyone_at
from ledger.play.drafts import Draft
from ledger.play.models import Session
from ledger.play.recording import record_round
from ledger.refusals import Refusal
from tests.ledger.nights.room import named

pytestmark = pytest.mark.slow


def happenings(caller, state, chance):
    night, one, other = state.night.pk, *chance.sample(sorted(state.attendances), 2)
    number = state.current.number if state.current else 1
    sessions = list(Session.objects.filter(at_night__seating__night=night, closed_at=None).order_by("pk"))

    def play():
        for session in chance.sample(sessions, len(sessions) // 2 + bool(sessions)):
            scores = [chance.randint(-2, 2) for _seat in session.seats[1:]]
            record_round(caller, session.pk, Draft({"scores": [*scores, -sum(scores)]}))

    def check_in(**who):
        attendance.check_in(caller, night, attendance.match_arrivals(caller, [who]))

    def start():
        running.start_seating(caller, running.draw_seating(caller, night, number + bool(state.running), force=True))

    return [
        *(play, play, play, start, start),
        lambda: running.end_seating(caller, night, number, force=True),
        lambda: check_in(name=f"P{chance.randrange(16):02}"),
        lambda: check_in(id=one, team=chance.choice("AB")),
        lambda: attendance.check_out(caller, night, [{"id": one}]),
        lambda: attendance.check_out(caller, night, [{"id": each} for each in (state.present[::2])]),
        lambda: attendance.change_entrant(caller, night, one, table=chance.choice([None, 1, 2, 5])),
        lambda: moves.move_player(caller, night, number + chance.randrange(2), one, swap_with=other),
        lambda: moves.seat_those_waiting(caller, night, number),
        lambda: organising.change_night(caller, night, rounds=chance.randint(1, 3), seatings=chance.randint(3, 6)),
        lambda: substitutes.substitute(caller, night, one, {"name": f"S{chance.randrange(3)}"}),
        lambda: desk.adjust_in_night(caller, night, one, -1, "late"),
        lambda: (running.end_night(caller, night, force=True), running.resume_night(caller, night)),
    ]


@pytest.mark.parametrize("seed", range(8))
def test_a_night_stays_whole(cast, monkeypatch, seed):
    monkeypatch.setattr(plans, "LOOKS", 5000)
    monkeypatch.setattr(swiss, "STEPS", 500)
    caller, chance = cast.owner.caller, Random(seed)
    game, size = [("niugui", 4), ("niuniu", 3)][seed % 2]
    settings = {"pairing": chance.choice(Night.Pairing.values), "ranking": chance.choice(Night.Ranking.values)}
    settings |= {"final": chance.choice([None, size]), "by_standing_from": chance.choice([None, None, 3])}
    night = organising.open_night(
        caller, game, attendance.match_arrivals(caller, named(11)), seed=seed, table_size=size, rounds=1, **settings
    )
    state = NightState(Night.objects.get(pk=night.pk))
    for _step in range(40):
        with suppress(Refusal), transaction.atomic():
            chance.choice(happenings(caller, state, chance))()
        state = NightState(Night.objects.get(pk=night.pk))
        assert list(nights_agree_with_their_sessions(cast.club)) == []
        for seating in (each for each in state.seatings if not each.ended_at):
            assert set(everyone_at(seating.tables)) <= set(state.present)
        for seating in (each for each in state.upcoming if not each.by_hand and not state.is_undrawn(each)):
            playing = min(len(state.present), night.final) if state.is_final(seating) else len(state.present)
            assert sorted(map(len, filter(None, seating.tables)), reverse=True) == night.room.sizes(playing)
            for number, table in enumerate(seating.tables, start=1):
                pins = [state.pins[each] for each in table if each in state.pins]
                assert not pins or number in pins
    assert len(sheet_of(state).rows) == len(overview_of(state).standings)
