from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections

from ledger.api.models import StoredAnswer
from ledger.clubs.locking import club_write
from ledger.clubs.players import add_player
from ledger.upkeep.verifying import club_findings
from tests.cast import BLACK_SWEEP, FOUR, SOLO_WIN, Api
from tests.threads import all_at_once

KEY = {"Idempotency-Key": "a-key"}
PHONES = 12

committing = pytest.mark.django_db(transaction=True)


def test_a_retry_gets_the_first_answer_even_after_things_have_moved_on(cast):
    session = cast.scorer.open()
    first = cast.scorer.request("POST", session + "rounds/", BLACK_SWEEP, headers=KEY)
    cast.scorer.post(session + "rounds/1/void/", {"reason": "misdeal"})
    cast.scorer.post(session + "close/")
    reordered = dict(reversed(BLACK_SWEEP.items()))

    again = cast.admin.request("POST", session + "rounds", reordered, headers={"Idempotency-Key": '"a-key"'})
    assert (again.status_code, again.content, again["ETag"]) == (201, first.content, first["ETag"])
    assert cast.scorer.get(session)["next_round"] == 2


def test_a_key_is_for_one_request_in_one_club(cast):
    session, second = cast.owner.open(), cast.owner.open()
    cast.owner.create(session + "rounds/", BLACK_SWEEP, headers=KEY)

    assert cast.owner.post(session + "rounds/", SOLO_WIN, 422, headers=KEY)["code"] == "key_reused"
    assert cast.owner.post(second + "rounds/", BLACK_SWEEP, 422, headers=KEY)["code"] == "key_reused"
    assert cast.outsider.create(cast.outsider.open() + "rounds/", SOLO_WIN, headers=KEY)["number"] == 1


def test_neither_a_refusal_nor_a_dry_run_uses_up_a_key(api):
    session = api.open()
    api.post(session + "rounds/", {**BLACK_SWEEP, "finish": []}, 422, headers=KEY)
    api.post(session + "rounds/", {**BLACK_SWEEP, "dry_run": True}, headers=KEY)

    assert api.create(session + "rounds/", BLACK_SWEEP, headers=KEY)["number"] == 1


@pytest.mark.parametrize("key", ["", '""', "k" * 256])
def test_a_key_must_be_usable(api, key):
    assert api.post("players/", {"name": "王"}, 400, headers={"Idempotency-Key": key})["code"] == "bad_key"


def test_stored_answers_hold_no_name_or_secret_and_still_replay(cast):
    api = cast.owner
    writes = [
        ("sessions/", {"game": "niugui", "players": [{"name": name} for name in FOUR], "title": "Mei's birthday"}),
        ("players/", {"name": "Mei Ling", "label": "Mei's sister", "external_id": "Mei-2"}),
        ("tokens/", {"name": "Mei's app", "role": "viewer"}),
    ]
    answers = [api.create(path, body, headers={"Idempotency-Key": path}) for path, body in writes]

    stored = " ".join(StoredAnswer.objects.values_list("body", flat=True))
    assert "Mei" not in stored and answers[2]["token"] not in stored
    assert [api.create(path, body, headers={"Idempotency-Key": path}) for path, body in writes] == answers
    assert cast.admin.post(*writes[2], 422, headers={"Idempotency-Key": "tokens/"})["code"] == "key_reused"


def test_a_round_entered_before_the_seats_changed_is_not_credited_to_whoever_sits_there_now(api):
    session = api.open()
    setup = api.get(session)["setup"]
    api.patch(session, {"players": [{"name": name} for name in reversed(FOUR)]})

    assert api.post(session + "rounds/", {**BLACK_SWEEP, "setup": setup}, 409)["code"] == "stale_setup"
    assert api.create(session + "rounds/", {**BLACK_SWEEP, "setup": setup + 1})["number"] == 1


def test_a_number_ahead_of_the_sheet_is_refused(api):
    problem = api.post(api.open() + "rounds/", {**BLACK_SWEEP, "number": 3}, 409)

    assert (problem["code"], problem["round"], problem["next_round"]) == ("round_out_of_order", None, 1)


def at_once(api, path, body_of, headers=None):
    def phone(index):
        return Api(api.token).request("POST", path, body_of(index), headers=headers)

    return sorted(all_at_once(phone, range(PHONES)), key=lambda response: response.status_code)


def statuses(responses):
    return [response.status_code for response in responses]


@committing
def test_twelve_phones_send_round_seven(cast):
    session = cast.owner.open()
    for _ in range(6):
        cast.owner.create(session + "rounds/", BLACK_SWEEP)

    won, *lost = at_once(cast.owner, session + "rounds/", lambda i: {"scores": [i, -i, 0, 0], "number": 7})
    assert statuses([won, *lost]) == [201] + [409] * 11
    assert [response.json()["round"] for response in lost] == [won.json()] * 11
    assert club_findings(cast.club) == []


@committing
def test_twelve_unnumbered_rounds_are_all_recorded(cast):
    session = cast.owner.open()
    responses = at_once(cast.owner, session + "rounds/", lambda i: {"scores": [i, -i, 0, 0]})

    assert sorted(response.json()["number"] for response in responses) == list(range(1, 13))
    assert cast.owner.totals(session)["王"] == 66
    assert club_findings(cast.club) == []


@committing
def test_twelve_tries_of_one_request_record_one_round(cast):
    responses = at_once(cast.owner, cast.owner.open() + "rounds/", lambda i: BLACK_SWEEP, KEY)

    assert {(response.status_code, response.content) for response in responses} == {(201, responses[0].content)}
    assert len(cast.owner.all("journal/")) == 1


@committing
def test_twelve_undos_make_one_reversal(cast):
    session = cast.owner.open()
    cast.owner.create(session + "rounds/", BLACK_SWEEP)

    assert statuses(at_once(cast.owner, session + "rounds/1/void/", lambda i: {"reason": "no"})) == [200] + [409] * 11
    assert [each["kind"] for each in cast.owner.all("journal/")] == ["round", "reversal"]


@committing
def test_twelve_tables_that_name_the_same_newcomers_make_each_once(cast):
    def table(index):
        return {"game": "niugui", "players": [{"name": name} for name in FOUR[index % 4 :] + FOUR[: index % 4]]}

    assert statuses(at_once(cast.owner, "sessions/", table)) == [201] * PHONES
    assert len(cast.owner.all("players/")) == 4


@committing
def test_a_read_doesnt_wait_for_a_long_write_even_to_note_its_tokens_first_use(cast):
    viewer = cast.viewer

    def read():
        try:
            return viewer.all("players/")
        finally:
            connections.close_all()

    with ThreadPoolExecutor(1) as phone, club_write(cast.club.pk):
        add_player(cast.club, "not yet committed")
        assert phone.submit(read).result(timeout=20) == []
