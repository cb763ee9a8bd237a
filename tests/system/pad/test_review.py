"""The year in review and the ranking's picture, as a member who only plays would use them."""

import signal

import pytest
from playwright.sync_api import expect

from tests.servers import Installation, scratch_database_url, wait_until
from tests.system.pad.phones import ON_A_LAN, Club, Table

pytestmark = pytest.mark.slow

ANN, LONG = "<i>Ann</i>", "欧阳娜娜（金城江第三小区代表队队长兼领队）"
SWEEP = {"spade_2": 0, "spade_3": 2, "finish": [0, 2]}
WECHAT = "Mozilla/5.0 (Linux; Android 14) AppleWebKit/537.36 Chrome/120.0 Mobile Safari/537.36 MicroMessenger/8.0"
# Notes each line that is painted, and whether it lies wholly within its picture.
WATCH_PAINTING = """{
    const paint = CanvasRenderingContext2D.prototype.fillText;
    window.painted = [];
    CanvasRenderingContext2D.prototype.fillText = function (words, x, y) {
        const { width } = this.measureText(words);
        const left = x - width * { left: 0, center: 0.5, right: 1 }[this.textAlign];
        painted.push([words, left >= 0 && left + width <= this.canvas.width && y < this.canvas.height]);
        paint.call(this, words, x, y);
    };
}"""
TOO_WIDE = """() => [...document.querySelectorAll("html, .cover, .contest, .rows, .leaf")]
    .filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.id || each.className)"""


def evening(club, day, rounds, game="niugui"):
    players = [{"name": name} for name in (ANN, "Bo", "Cy", LONG)]
    table = Table(
        club, club.ask("POST", "sessions/", {"game": game, "players": players, "opened_at": f"{day}T20:00"})["id"]
    )
    table.post("rounds/batch/", {"rounds": [{**each, "played_at": f"{day}T21:00"} for each in rounds]})
    table.post("close/")


@pytest.fixture(scope="module")
def pad_server(chromium, tmp_path_factory):
    """A group with no seasons. In 2021 Ann has +19 at Niugui and Cy +7; Bo never won a round."""
    with scratch_database_url() as url:
        server = Installation(tmp_path_factory.mktemp("review"), url, NIUTALLY_THROTTLE="off", **ON_A_LAN)
        server.token = server.create_club()
        try:
            with server.start().client(server.token) as client:
                club = Club(client)
                evening(club, "2021-03-05", [SWEEP] * 2)
                evening(club, "2021-03-12", [SWEEP] * 3)
                evening(club, "2021-10-01", [{"scores": [9, -3, -3, -3]}])
                hands = ["3S 7H TC 4D 5S", "9S 9H 9C 9D KS", "2S 2H 4C 8D KH", "AS 6H 3C QD JS"]
                evening(club, "2021-10-08", [{"banker": 0, "seats": [{"cards": each} for each in hands]}], "niuniu")
                wait_until(lambda: not club.ask("GET", "review/?game=niuniu")["catching_up"], "the statistics")
                wait_until(lambda: not club.ask("GET", "review/?game=niugui")["catching_up"], "the statistics")
            yield server
        finally:
            server.stop(signal.SIGKILL)


def member(club, phones, name):
    phone = phones()
    phone.context.add_init_script(WATCH_PAINTING)
    phone.go("/join/#" + club.ask("POST", "join-link/", {"role": "viewer"})["secret"])
    phone.tap(name, f"I am {name}. Join")
    expect(phone.page.locator(".record")).to_be_visible()
    return phone


def follow(phone, name):
    phone.page.get_by_role("link", name=name).first.tap()


def picture_from(phone, button):
    """The lines of the picture that the button opens. Back then closes it."""
    phone.page.evaluate("painted = []")
    phone.tap(button)
    expect(phone.page.locator("dialog img")).to_have_js_property("naturalWidth", 900)
    painted = phone.page.evaluate("painted")
    assert [words for words, inside in painted if not inside] == []
    phone.page.go_back()
    expect(phone.page.locator("dialog")).to_have_count(0)
    return [words for words, _inside in painted]


def test_from_the_ranking_to_the_groups_review_and_its_booklet(club, phones):
    phone = member(club, phones, "Cy")
    page = phone.page
    follow(phone, "Ranking")
    page.get_by_label("Period").select_option("year-2021")
    expect(page.locator(".choices + .review-link")).to_contain_text("2021 in review")
    lines = picture_from(phone, "Share")
    assert [each for each in lines if each in (ANN, "Cy", "Bo", "+19", "+7")] == ["+19", ANN, "+7", "Cy", "Bo"]

    follow(phone, "2021 in review")
    expect(page.locator(".podium .place-1")).to_have_text(f"{ANN}1+19")
    expect(page.locator(".podium .place-3")).to_contain_text(f"Bo, {LONG}")
    expect(page.locator("#months .tallest")).to_have_text("8M")
    expect(page.locator("#most_rounds .winner")).to_have_count(4)
    assert {"2021", ANN, "+19", "+9", "6 in a row", LONG} <= set(picture_from(phone, "Picture for the chat"))

    page.locator("#best_night a").tap()
    expect(page.locator(".winner .total")).to_have_text("+9")
    page.go_back()
    expect(page.locator("#files button")).to_have_count(2)
    phone.tap("Excel workbook")
    expect(page.get_by_role("link", name="Download")).to_be_visible()
    phone.tap("Close", "Booklet to print")
    follow(phone, "Open to print")
    phone.sees("6 in a row")
    asked = {(each["kind"], each["game"], each["from"], each["to"]) for each in club.ask("GET", "reports/")["results"]}
    assert ("review", "niugui", "2021-01-01", "2021-12-31") in asked


def test_a_player_who_never_won_turns_their_pages_and_comes_back_to_the_same_one(club, phones):
    phone = member(club, phones, "Bo")
    page, current = phone.page, phone.page.locator(".leaf.current")
    follow(phone, "2021 in review")
    phone.tap("Next page")
    expect(current).to_contain_text("It began on Mar 5")
    page.keyboard.press("ArrowRight")
    expect(current.locator(".large")).to_have_text("6")
    expect(current).to_contain_text("Total −13")
    page.locator(".track").evaluate("(track) => track.scrollTo(track.scrollWidth, 0)")
    expect(phone.button("Next page")).to_be_disabled()
    praise = current.locator(".stamp").text_content()
    assert {"Bo", praise} <= set(picture_from(phone, "Picture to keep"))
    page.go_back()
    expect(page.locator(".record h2")).to_have_text("Bo")

    follow(phone, "2021 in review")
    phone.tap("Niuniu")
    expect(page.locator("#hand .card")).to_have_count(5)
    follow(phone, "See that round")
    expect(page.locator("dialog h2")).to_have_text("Round 1")
    phone.tap("Close")
    page.go_back()
    expect(page.locator("#hand.current h2")).to_be_in_viewport()

    narrow = phones(
        locale="zh-CN",
        viewport={"width": 320, "height": 568},
        user_agent=WECHAT,
        storage_state=phone.context.storage_state(),
    )
    narrow.context.add_init_script("localStorage.setItem('niutally.largeText', 'true')")
    for path, words in ((page.url.removeprefix(phone.origin), "手气到底怎么样"), ("/pad/hechi/review/", "榜首之争")):
        narrow.go(path).sees(words)
        assert narrow.page.evaluate(TOO_WIDE) == []
    narrow.tap("生成长图")
    narrow.sees("长按图片")
    expect(narrow.page.locator("dialog a[download]")).to_have_count(0)


def test_a_picture_too_long_for_a_phones_canvas_is_painted_smaller(phones):
    page = phones().go("/check/").page
    paint = """async () => {
        const painter = new (await import("/static/pad/parts/painter.js")).Painter();
        painter.box("#f00", 0, 39900, 900, 100);
        const canvas = painter.finish(40000);
        return [canvas.width, canvas.height, ...canvas.getContext("2d").getImageData(0, canvas.height - 1, 1, 1).data];
    }"""

    assert page.evaluate(paint) == [360, 16000, 255, 0, 0, 255]


def test_a_word_longer_than_a_pictures_line_loses_no_letter(phones):
    phone, name = phones(), f"Featherstonehaugh-Cholmondeley{'W' * 30}"
    phone.context.add_init_script(WATCH_PAINTING)
    paint = """async (name) => {
        const scroll = new (await import("/static/pad/review/scroll.js")).Scroll();
        scroll.paragraph(name, 56, 58, { font: "700 42px", room: 600 });
        scroll.finish(1000);
        return painted.map(([words]) => words);
    }"""

    lines = phone.go("/check/").page.evaluate(paint, name)

    assert lines[0].startswith("Featherstonehaugh-") and "".join(lines) == f"{name}Niutally"
