"""Phones play whole refereed rounds on the real server, over plain HTTP."""

import json
import re
import signal
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.servers import Installation, scratch_database_url
from tests.system.pad.phones import ON_A_LAN, Phone

pytestmark = pytest.mark.slow

NAMES = ["王", "张三", "<b>阿强</b>", "Mei"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with scratch_database_url() as url:
        made = Installation(tmp_path_factory.mktemp("refereed"), url, **ON_A_LAN)
        made.api = made.client(made.create_club())
        yield made.start()
        made.stop(signal.SIGKILL)


@pytest.fixture
def new_phone(chromium, server):
    made = []
    yield lambda: made.append(Phone(chromium, server, reduced_motion="reduce")) or made[-1]
    for phone in made:
        phone.context.close()
    assert [fault for phone in made for fault in phone.faults] == []


def open_table(server, scorer, game, names, **rules):
    """Leaves the scorer's phone ready to deal."""
    body = {"game": game, "players": [{"name": name} for name in names], "rules": rules}
    session = f"sessions/{server.api.post('sessions/', json=body).json()['id']}/"
    link = urlsplit(server.api.post(f"{session}links/", json={"role": "scorer"}).json()["url"])
    scorer.go(f"{link.path}#{link.fragment}").menu("Refereed rounds")
    scorer.page.wait_for_url("**/deals/")
    return session


def hand_out_seats(phones, names):
    """The first phone is the scorer's, and plays too. Gives the link that the second used."""
    scorer, links = phones[0], []
    for phone, name in zip(phones[1:], names[1:], strict=True):
        scorer.tap(f"Link for {name}")
        links.append(scorer.page.locator("dialog input").input_value())
        phone.page.goto(links[-1])
        expect(phone.page.locator(".welcome h2")).to_have_text(name)
        phone.tap("This is me: take the seat")
        expect(scorer.page.locator("dialog")).to_have_count(0)
    scorer.tap(f"Link for {names[0]}", "This is me: play on this phone")
    expect(scorer.page.locator("dialog")).to_have_count(0)
    return links[0]


def view_of(server, phone):
    deal = phone.page.url.split("/")[-2]
    token = json.loads(phone.page.evaluate(f"localStorage['niutally.seat.hechi.{deal}']"))["token"]
    return server.api.get(f"deals/{deal}/", headers={"Authorization": f"Bearer {token}"}).json()


def reaches(phone, step):
    expect(phone.page.locator("main")).to_have_attribute("data-step", str(step))


def pick(phone, cards):
    for card in cards:
        phone.page.locator(f".hand [data-card='{card}']").tap()


def cards_shown(phone):
    return phone.page.locator(".hand button").evaluate_all("all => all.map(button => button.dataset.card)")


def test_four_phones_play_niugui_into_the_ledger_through_a_crash(server, new_phone):
    phones = [new_phone() for _ in NAMES]
    session = open_table(server, phones[0], "niugui", NAMES)
    phones[0].tap("Start the round")
    hand_out_seats(phones, NAMES)
    view = view_of(server, phones[0])

    while view["round"] is None:
        phone, step = phones[view["turn"]], view["step"]
        if step == 5:
            server.stop(signal.SIGKILL)
            phone.sees("Reconnecting")
            server.start()
            phone.page.reload()
        reaches(phone, step)
        view = view_of(server, phone)
        if step < 8:
            assert cards_shown(phone) == view["hand"]
        play = max(view["legal_plays"], key=len)
        if len(play) == 1:
            phone.tap("Hint")
        else:
            pick(phone, play)
        phone.tap("Play" if play else "Pass")
        reaches(phone, step + 1)
        view = view_of(server, phone)

    for phone in phones:
        expect(phone.page.locator(".result h2")).to_have_text(view["table"]["outcome_name"])
    assert [line["total"] for line in server.api.get(session).json()["totals"]] == view["round"]["scores"]

    phones[1].tap("Replay", "Next step")
    expect(phones[1].page.locator(".caption")).to_contain_text(f"1 / {view['step']}")
    with phones[1].page.expect_download() as saved:
        phones[1].tap("Download")
    download = json.loads(saved.value.path().read_text())
    settled = server.api.post(f"{server.url}/api/v1/games/niugui/settle/", json=download).json()
    assert settled["scores"] == view["round"]["scores"]


def test_three_phones_play_niuniu_and_keep_their_seats_for_the_next(server, new_phone):
    scorer, second, third = phones = [new_phone() for _ in range(3)]
    session = open_table(server, scorer, "niuniu", NAMES[:3])
    scorer.tap("Start the round")
    used_link = hand_out_seats(phones, NAMES[:3])

    scorer.tap("No bid")
    second.tap("×3")
    third.tap("×1")
    second.sees("You are the banker")
    for phone, bet in ((scorer, "×2"), (third, "×5")):
        phone.sees("Place your bet")
        phone.tap(bet)
    for phone in phones:
        phone.sees("Pick three cards")
        three = view_of(server, phone)["legal_plays"][0]
        pick(phone, three)
        phone.tap("Use these" if three else "Find my best")

    for phone in phones:
        phone.sees("Recorded as round 1")
    (played,) = server.api.get(f"{session}rounds/").json()["results"]
    assert [played["facts"][name] for name in ("banker", "bid", "bets")] == [1, 3, [2, None, 5]]
    signed = [f"{score:+}".replace("-", "−") if score else "0" for score in played["scores"]]
    expect(third.page.locator(".long-table .score")).to_have_text(signed)

    latecomer = new_phone()
    latecomer.page.goto(used_link)
    latecomer.sees("Another device has taken this seat")

    scorer.tap("Deal again")
    for phone in phones:
        phone.sees("Bid for the bank")
    scorer.tap("Seats")
    scorer.page.locator("[data-seat='1']").get_by_text("Move for them").tap()
    scorer.tap("Make the move")
    second.sees("You didn't bid")
    scorer.tap(f"Link for {NAMES[2]}", "Make a new link")
    third.sees("This phone no longer holds the seat")
    second.sees(f"Opened on more than one device: {NAMES[2]}")
    scorer.page.reload()
    scorer.tap("Seats", "Abandon this round", "Abandon")
    second.sees("This round was abandoned")
    assert server.api.get(session).json()["next_round"] == 2


def test_the_scorer_runs_a_round_with_real_cards_from_one_phone(server, new_phone):
    scorer = new_phone()
    session = open_table(server, scorer, "niuniu", NAMES[:2])
    scorer.tap("Real cards", "Start the round")

    def enter(seat, *taps, cards=""):
        scorer.page.locator(f"[data-seat='{seat}']").get_by_text("Enter").tap()
        scorer.tap(*taps)
        if cards:
            scorer.pick(cards)
            scorer.tap("OK")
        expect(scorer.page.locator("dialog")).to_have_count(0)

    enter(0, "×2")
    enter(1, "No bid")
    enter(1, "×3")
    enter(0, "Not sure? Enter the five cards", cards="3S 7H TC 4D 5S")
    enter(1, "Niu 9")
    enter(1, NAMES[1])

    scorer.sees("Recorded as round 1")
    assert [line["total"] for line in server.api.get(session).json()["totals"]] == [-12, 12]


def test_a_named_banker_a_slip_that_ties_and_a_correction(server, new_phone):
    scorer = new_phone()
    session = open_table(server, scorer, "niuniu", NAMES[:2], banker="fixed")
    scorer.page.get_by_role("group", name="Who banks").get_by_text(NAMES[1]).tap()
    scorer.tap("Real cards", "Start the round")

    for seat, taps in (
        (0, ["×2"]),
        (1, ["Niu 9"]),
        (0, ["Niu 9"]),
        (0, ["Entered wrongly? Change this hand", "Niu 8"]),
    ):
        scorer.page.locator(f"[data-seat='{seat}']").get_by_text("Enter").tap()
        scorer.tap(*taps)
        expect(scorer.page.locator("dialog")).to_have_count(0)

    scorer.sees("Recorded as round 1")
    server.api.put(f"{session}rounds/1/", json={"scores": [7, -7], "reason": "agreed"}).raise_for_status()
    scorer.sees("This round has since been corrected")
    expect(scorer.page.locator(".long-table .score")).to_have_text(["−4", "+4"])
    expect(scorer.page.locator(".totals .score")).to_have_text(["+7", "−7"])


def test_a_phone_takes_one_seat_and_finds_it_again_from_home(server, new_phone):
    scorer, player = new_phone(), new_phone()
    open_table(server, scorer, "niugui", NAMES)
    scorer.tap("Start the round")
    for name in NAMES[1:3]:
        scorer.tap(f"Link for {name}")
        player.page.goto(scorer.page.locator("dialog input").input_value())
        expect(player.page.locator(".welcome h2")).to_have_text(name)
        player.tap("This is me: take the seat")
        if name == NAMES[1]:
            expect(scorer.page.locator("dialog")).to_have_count(0)

    player.sees(f"This phone already holds the seat of {NAMES[1]}")
    assert [seat["status"] for seat in view_of(server, player)["seats"]] == ["free", "claimed", "free", "free"]

    player.go("/").page.get_by_text(f"Back to my seat: {NAMES[1]}").tap()
    reaches(player, 0)
    assert cards_shown(player) == view_of(server, player)["hand"]


def test_with_dealing_off_the_pad_offers_none_and_still_replays_earlier_ones(server, new_phone):
    # Last in this file, since it leaves the server so.
    scorer = new_phone()
    open_table(server, scorer, "niuniu", NAMES[:2])
    never_dealt = scorer.page.url.removesuffix("deals/")
    open_table(server, scorer, "niuniu", NAMES[:2])
    dealt = scorer.page.url.removesuffix("deals/")
    scorer.tap("Start the round")
    scorer.sees("Show each player their own code")
    deal = f"deals/{scorer.page.url.split('/')[-2]}/"
    while server.api.post(f"{deal}default-move/", json={}).json()["round"] is None:
        pass
    expect(scorer.button("Deal again")).to_be_visible()

    server.stop(signal.SIGKILL)
    server.environment["NIUTALLY_DEALING"] = "off"
    server.start()
    with scorer.page.expect_response(lambda response: "/deals/?" in response.url):
        scorer.page.goto(never_dealt)
    scorer.tap("Menu")
    expect(scorer.button("Rules of the game")).to_be_visible()
    expect(scorer.front).not_to_contain_text(re.compile("Refereed|Earlier deals"))
    scorer.tap("Privacy")
    scorer.sees("What this server stores")

    with scorer.page.expect_response(lambda response: "/deals/?" in response.url) as asked:
        scorer.page.goto(dealt)
    asked.value.finished()
    scorer.menu("Earlier deals")
    scorer.sees("No refereed round is being played.")
    scorer.page.get_by_role("link", name="Round 1").tap()
    expect(scorer.button("Replay")).to_be_visible()
    expect(scorer.button("Deal again")).to_have_count(0)
    scorer.tap("Replay", "Next step")
