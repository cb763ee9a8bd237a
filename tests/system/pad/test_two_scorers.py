"""One phone is out of touch while the table plays on. The sheet ends up as what was played."""

import json
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.servers import wait_until

pytestmark = pytest.mark.slow

X, Y, Z, W = ("Ann", "Bo"), ("Ann", "Cy"), ("Ann", "Di"), ("Bo", "Cy")
SCORES = {X: [2, 2, -2, -2], Y: [2, -2, 2, -2], Z: [2, -2, -2, 2], W: [-2, 2, 2, -2]}


def play_apart(table, a, b, *, a_enters, b_enters):
    a.join(table).network(False)
    for each in a_enters:
        a.sweep(*each)
    b.join(table)
    for each in b_enters:
        b.sweep(*each)
    b.shows_status("Live")
    a.network(True)
    expect(a.page.locator(".weave .face")).to_have_count(len(a_enters) + len(b_enters))


def test_rounds_that_both_phones_entered_are_paired_and_the_order_of_play_is_kept(club, phones):
    a, b = phones(), phones()
    stories = [
        ([Y], ["The same round: keep theirs"], [X, Y, Z]),
        ([Y, Z], ["The same rounds: keep one of each"], [X, Y, Z]),
        ([W], ["Another round: mine first", "Another round: keep both"], [X, W, Y, Z]),
        ([X], ["They only look the same: ask about each", *["Another round: mine first"] * 3], [X, Y, Z, X]),
    ]
    for b_enters, answers, played in stories:
        table = club.table()
        play_apart(table, a, b, a_enters=[X, Y, Z], b_enters=b_enters)
        a.tap(*answers)
        a.shows_status("Live")
        assert table.scores() == [SCORES[each] for each in played]


def test_held_up_rounds_are_in_no_total_or_count_and_a_voided_twin_costs_nothing(club, phones):
    table, a, b = club.table(), phones(), phones()
    play_apart(table, a, b, a_enters=[X, Y], b_enters=[Y])
    a.tap("Close")
    a.shows_status("2 not recorded")
    a.shows_totals("+2", "−2", "+2", "−2")
    a.menu("Results message")
    message = a.page.get_by_label("Results as text").input_value()
    assert "Rounds: 1" in message and "not counted here: 2" in message

    b.tap("Undo")

    a.shows_status("Live")
    assert table.scores() == [SCORES[X], SCORES[Y]]


def test_a_round_half_entered_keeps_its_players_while_the_totals_move_on(club, phones):
    table = club.table()
    phone = phones().join(table)
    phone.tap_seats("Ann")
    table.post("rounds/", {"scores": [9, -3, -3, -3]})
    expect(phone.seat("Ann").locator(".score")).to_have_text("+9")
    phone.tap("Start again")

    phone.tap_seats("Ann", "Bo")
    phone.menu("Rename")
    phone.page.get_by_label("Name of this session").fill("Friday")
    phone.tap("Save")
    table.reseat("Ann", "Ed", "Cy", "Di")
    phone.sees("This round goes in as it was begun.")
    phone.tap_seats("Ann", "Bo")
    phone.tap("Confirm")

    phone.shows_status("Live")
    assert totals(table) == {"Ann": 11, "Bo": -1, "Cy": -5, "Di": -5, "Ed": 0}


def totals(table):
    return {line["name"]: line["total"] for line in table.get()["totals"]}


def test_any_page_sends_a_round_for_those_who_played_it_or_says_why_not(club, phones):
    table, phone = club.table(), phones()
    phone.join(table).network(False)
    phone.sweep("Ann", "Bo")
    phone.sees("Keep this page open.")
    table.reseat("Ann", "Ed", "Cy", "Di")
    phone.sweep("Ann", "Bo")
    phone.page.route("**/api/**", lambda route: route.abort())
    phone.network(True)
    phone.page.get_by_role("link", name="Home").tap()
    phone.tap("Leave anyway")
    phone.sees("Niugui: 2 to send, kept on this phone")

    phone.go("/night/table/")
    phone.page.unroute("**/api/**")
    phone.page.get_by_role("link", name="1 not recorded yet").tap()
    assert table.scores() == [SCORES[X]]
    phone.tap("Record for those in the seats now")

    phone.shows_status("Live")
    assert totals(table) == {"Ann": 4, "Bo": 2, "Ed": 2, "Cy": -4, "Di": -4}


def test_rounds_that_the_first_release_left_on_a_phone_go_out_once(club, phones):
    table = club.table()
    session, phone = table.get(), phones().join(table)
    left = {}
    for number, other in enumerate((1, 2, 3), start=1):
        entered = {"spade_2": 0, "spade_3": other, "finish": [0, other], "sitting_out": []}
        left[f"niutally.pending.hechi.{session['id']}.old-{session['id']}-{number}"] = {
            "playedAt": datetime.now(UTC).isoformat(),
            "entered": entered,
            "scores": None,
            "title": "Black sweep",
            "number": number,
            "setup": 0,
            "players": session["players"],
            "rules": session["rules"],
            "names": ["Ann", "Bo", "Cy", "Di"],
            "key": f"old-{session['id']}-{number}",
            "order": number,
            "sent": number == 1,
            "withdrawn": False,
        }
    first = next(iter(left.values()))
    body = {**first["entered"], "number": 1, "setup": 0, "played_at": first["playedAt"]}
    club.client.post(f"{table.path}rounds/", json=body, headers={"Idempotency-Key": first["key"]}).raise_for_status()
    phone.go("/check/")
    phone.page.evaluate("left => Object.assign(localStorage, left)", {k: json.dumps(v) for k, v in left.items()})

    phone.go("/")

    phone.sees("have been sent")
    assert table.scores() == [SCORES[X], SCORES[Y], SCORES[Z]]


def test_a_revoked_phone_does_not_say_that_it_is_live(club, phones):
    table = club.table()
    phone = phones().join(table)
    phone.network(False)
    phone.sweep(*X)

    table.post(f"links/{table.get('links/')['results'][0]['id']}/revoke/")
    phone.network(True)

    phone.shows_status("No access")
    phone.sees("Unsent rounds are kept on this phone.")


def test_an_admin_adds_rounds_that_came_after_the_end_and_says_who_played_under_which_rules(club, phones):
    table, phone = club.table(), phones().sign_in()
    phone.go(table.link().partition("#")[0]).shows_status("Live")
    phone.network(False)
    table.reseat("Ed", "Cy", "Bo", "Di")
    club.ask("PATCH", table.path, {"rules": {"base": 10}})
    phone.sweep(*X)
    phone.sweep(*Y)
    table.post("close/")
    phone.network(True)

    phone.tap("Choose the players")
    phone.page.get_by_label("Entered for Ann").select_option(label="Ed")
    phone.tap("Save", "The new rules", "Add them to the ended session")

    phone.shows_status("Ended")
    assert totals(table) == {"Ed": 40, "Bo": 0, "Cy": 0, "Di": -40}


def test_after_the_results_a_new_round_reads_only_the_last_rows(club, phones):
    table = club.table()
    table.post("rounds/batch/", {"rounds": [{"scores": SCORES[X]}] * 210})
    phone, asked = phones().join(table), []
    phone.menu("Results message")
    assert "Most wins in a row: Ann, Bo (210)" in phone.page.get_by_label("Results as text").input_value()
    phone.tap("Close")
    phone.page.on("request", lambda request: "/sheet/" in request.url and asked.append(request.url.split("=")[-1]))

    phone.sweep(*Y)

    phone.shows_status("Live")
    phone.shows_totals("+422", "+418", "−418", "−422")
    assert wait_until(lambda: set(asked), "the sheet") == {"10"}
    expect(phone.page.locator(".sheet [data-key^=row-]")).to_have_count(201)
