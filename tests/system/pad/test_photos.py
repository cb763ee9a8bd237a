"""From a photo of a hand to a recorded round, over plain HTTP."""

import pytest
from playwright.sync_api import expect

pytest.importorskip("onnxruntime")

from PIL import ExifTags, Image

from tests.ledger.photos.drawn_hands import hand_picture, saved


def photograph(phone, data, button="Read from a photo"):
    with phone.page.expect_file_chooser() as camera:
        phone.tap(button)
    assert camera.value.element.get_attribute("capture") == "environment"
    camera.value.set_files({"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": data})


def shows(phone, *names):
    for slot, name in enumerate(names):
        expect(phone.front.locator(".read-card").nth(slot)).to_have_attribute("aria-label", name)


def test_two_photos_become_a_recorded_round(club, phones):
    table = club.table("niuniu", ("Ann", "Bo"), banker="fixed")
    phone = phones().join(table)
    # The browser doesn't show a test the body of an upload.
    phone.page.evaluate("""() => {
        const send = fetch;
        window.fetch = (url, options) => {
            if (options?.body instanceof FormData) window.sent = options.body.get("file");
            return send(url, options);
        };
    }""")
    phone.tap("Cards")

    # As a phone saves it: large, and on its side.
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    photograph(phone, saved(hand_picture("3S 7H KC 2D 7S").resize((3200, 2400)).rotate(90, expand=True), exif=exif))
    shows(phone, "3 of spades", "7 of hearts", "K of clubs", "2 of diamonds", "7 of spades")
    assert phone.page.evaluate("createImageBitmap(sent).then(({ width, height }) => [width, height])") == [1600, 1200]
    phone.tap("These are right")

    photograph(phone, saved(hand_picture("2H 9H RJ 6C 8D")))
    shows(phone, "2 of hearts", "9 of hearts", "Red joker, to be checked", "6 of clubs", "8 of diamonds")
    phone.pick("BJ")
    phone.front.locator(".read-card").nth(4).tap()
    phone.pick("TD")
    assert table.scores() == []
    phone.tap("These are right")
    phone.sees("Niu 9")
    assert table.scores() == []
    phone.tap("Confirm")

    phone.shows_status("Live")
    phone.shows_totals("+2", "−2")
    expect(phone.page.locator(".sheet .unsent")).to_have_count(0)
    hands = [seat["cards"] for seat in table.get("sheet/")["rows"][0]["round"]["entered"]["seats"]]
    assert hands == [["3S", "7H", "KC", "2D", "7S"], ["2H", "9H", "BJ", "6C", "TD"]]


@pytest.mark.slow
def test_the_checker_says_what_is_wrong_with_a_photo_and_keeps_the_hand(phones):
    phone = phones().go("/check/?game=niuniu")
    phone.pick("AS 2S 3S 4S 6H")
    photograph(phone, b"no picture")
    phone.sees("The file is not a whole JPEG, PNG, WebP or HEIC photo.")
    photograph(phone, saved(hand_picture("AS 9D 9H KC")), "Take another")
    phone.sees("Only 4 of 5 cards found. Already in another hand: A of spades.")
    expect(phone.button("These are right")).to_be_disabled()
    phone.network(False)
    photograph(phone, saved(hand_picture("")), "Take another")
    phone.sees("Reading a photo needs the server")
    phone.network(True)
    phone.tap("Close")
    expect(phone.page.locator(".checked").nth(1).locator(".card.empty")).to_have_count(5)

    phone.tap("Niugui")
    photograph(phone, saved(hand_picture("9D 9H")))
    shows(phone, "9 of diamonds", "9 of hearts", "No card yet")
    phone.tap("These are right")
    phone.sees("Pair")
