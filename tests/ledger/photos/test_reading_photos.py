import struct
import zlib
from dataclasses import replace
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from ledger.access import limits
from ledger.photos import service

pytest.importorskip("onnxruntime")

from PIL import ExifTags, Image, ImageOps

from tests.ledger.photos.drawn_hands import hand_picture, saved

pytestmark = pytest.mark.django_db
ROUTE = "/api/v1/cards/read/"
HAND = "3S 7H KC 4D 5S"


@cache
def small(cards=HAND):
    return hand_picture(cards).reduce(2)


def post(client, data, **fields):
    return client.post(ROUTE, {"file": SimpleUploadedFile("photo", data), **fields})


def read(client, data, **fields):
    response = post(client, data, **fields)
    assert response.status_code == 200, response.content
    return response.json()["cards"]


def codes(cards):
    return " ".join(each["card"] for each in cards)


def refusal(response):
    return response.status_code, response.json()["code"]


def png_header(width, height):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    return (
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)) + chunk(b"IDAT")
    )


@pytest.mark.parametrize("cards", ["AS 2H 3C 4D 5S 6H 7C", "8D 9S TH JC QD KS"])
def test_every_rank_and_suit_is_read_from_left_to_right_and_each_card_once(client, cards):
    found = read(client, saved(hand_picture(cards).reduce(2)))
    # Two corners of the top card show, and its box may be round either.
    assert codes(found) == cards
    assert sum(each["sure"] for each in found) >= len(found) - 1


def test_a_joker_is_read_by_its_colour_and_is_never_sure(client):
    found = read(client, saved(small("RJ 9C BJ 6D")), count=4)
    assert [(each["card"], each["sure"]) for each in found] == [
        ("RJ", False),
        ("9C", True),
        ("BJ", False),
        ("6D", True),
    ]


@pytest.mark.parametrize(
    "spoil",
    [ImageOps.grayscale, lambda picture: ImageOps.colorize(picture.convert("L"), "#201000", "#fed"), ImageOps.mirror],
    ids=["grey", "sepia", "mirrored"],
)
def test_nothing_is_sure_in_a_photo_with_no_colour_or_in_a_mirror(client, spoil):
    hand = small("AS 8H 4D KC 3S")
    assert sum(each["sure"] for each in read(client, saved(hand))) >= 4

    found = read(client, saved(spoil(hand)), count=5)

    assert found and not any(each["sure"] for each in found)


def test_a_count_invents_no_card(client):
    assert codes(read(client, saved(small("9C 6D")), count=5)) == "9C 6D"
    assert read(client, saved(small("")), count=5) == []


def test_with_more_cards_than_the_count_none_is_sure_to_be_of_the_hand(client):
    found = read(client, saved(small()), count=3)
    assert len(found) == 3 and all(each["card"] in HAND and not each["sure"] for each in found)


def test_a_joker_beyond_the_count_makes_the_others_unsure_too(client):
    found = read(client, saved(small("9C RJ 6D")), count=2)
    assert len(found) == 2 and not any(each["sure"] for each in found)


@pytest.mark.parametrize(("kind", "mode"), [("PNG", "RGBA"), ("PNG", "P"), ("WEBP", "RGB"), ("JPEG", "CMYK")])
def test_each_format(client, kind, mode):
    assert codes(read(client, saved(small().convert(mode, dither=Image.Dither.NONE), kind), count="")) == HAND


def test_heic(client):
    """The file is `small()`, stored on its side with a rotation to undo that."""
    assert codes(read(client, (Path(__file__).parent / "made_up_hand.heic").read_bytes())) == HAND


@pytest.mark.parametrize(("orientation", "turn"), [(6, "ROTATE_90"), (2, "FLIP_LEFT_RIGHT")])
def test_boxes_are_in_pixels_of_the_upright_photo_however_large(client, orientation, turn):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    found = read(client, saved(hand_picture("QH 8C").resize((4400, 3300)).transpose(Image.Transpose[turn]), exif=exif))
    left, top, right, bottom = found[0]["box"]
    assert codes(found) == "QH 8C"
    # The middle of the queen's index, worked out from how the hand is drawn.
    assert left < 1595 < right < left + 400 and top < 965 < bottom < top + 500


@pytest.mark.parametrize("clockwise", [0, 70, -120])
def test_the_angle_says_how_a_corner_leans(client, clockwise):
    found = {each["card"]: each for each in read(client, saved(small("QH 8C").rotate(-clockwise, expand=True)))}
    # The queen is drawn turned 9 degrees to the left.
    assert found["QH"]["angle"] == pytest.approx(clockwise - 9, abs=5)


def test_a_photo_whose_exif_is_nonsense_is_read_as_it_lies(client):
    assert codes(read(client, saved(small(), exif=b"Exif\0\0nonsense"))) == HAND


@pytest.mark.parametrize("size", [(1, 1), (3000, 1), (2, 700)])
def test_a_sliver_has_no_cards(client, size):
    assert read(client, saved(Image.new("RGB", size), "PNG")) == []


def test_other_files_are_refused_with_the_cause(client):
    for data in (b"", b"%PDF-1.7", b"<svg/>", saved(small(), "GIF"), saved(small(), "TIFF")):
        assert refusal(post(client, data)) == (422, "not_a_photo")
    heic = (Path(__file__).parent / "made_up_hand.heic").read_bytes()
    for whole in (saved(small()), saved(small(), "PNG"), saved(small(), "WEBP")):
        assert refusal(post(client, whole[: len(whole) // 2])) == (422, "damaged_photo")
    assert refusal(post(client, heic[: len(heic) // 2])) in {(422, "damaged_photo"), (422, "not_a_photo")}


def test_too_many_bytes_or_pixels_are_refused_undecoded(client):
    for data in (png_header(9000, 8000), png_header(12000, 9000), png_header(60000, 60000), png_header(1, 10**7)):
        assert refusal(post(client, data)) == (413, "photo_too_large")
    for over in (1, 1024**2):
        assert refusal(post(client, bytes(service.MOST_BYTES + over))) == (413, "photo_too_large")
    assert codes(read(client, saved(small()).ljust(service.MOST_BYTES, b"\0"))) == HAND


def test_a_bad_form_is_refused(client):
    photo = saved(small(""))
    assert refusal(client.post(ROUTE, {"count": 5})) == (400, "missing_field")
    assert refusal(client.post(ROUTE, {"file": "text"})) == (400, "wrong_type")
    assert refusal(client.post(ROUTE, {"file": [SimpleUploadedFile("a", photo) for _ in "ab"]})) == (400, "field_twice")
    assert client.post(ROUTE, photo, content_type="image/jpeg").status_code == 415
    assert refusal(post(client, photo, count="five")) == (400, "wrong_type")
    assert [refusal(post(client, photo, count=count)) for count in (0, 55)] == [(422, "out_of_range")] * 2


def test_photos_have_an_allowance_of_their_own_in_which_a_large_one_counts_more(client, settings, monkeypatch):
    settings.THROTTLE = True
    monkeypatch.setattr(limits, "PHOTOS", replace(limits.PHOTOS, most=3))
    monkeypatch.setattr("ledger.access.rate_limits.time", SimpleNamespace(time=lambda: 600.0))
    speck, client.defaults["REMOTE_ADDR"] = saved(Image.new("RGB", (8, 8))), "192.0.2.17"
    assert refusal(post(client, png_header(6000, 4000))) == (429, "rate_limited")
    assert [post(client, speck).status_code for _ in range(4)] == [200, 200, 200, 429]
    assert client.get("/api/v1/games/").status_code == 200


def test_without_the_extra_the_route_says_so_and_the_pad_has_no_camera(client, monkeypatch, request):
    assert b"camera-styles" in client.get("/check/").content
    monkeypatch.setattr(service, "LIBRARIES", ("no_such_library",))
    service.can_read_photos.cache_clear()
    request.addfinalizer(service.can_read_photos.cache_clear)
    assert refusal(post(client, saved(small()))) == (501, "photos_not_installed")
    assert refusal(client.post("/api/v1/cards/warm-up/", content_type="application/json"))[0] == 501
    assert b"camera-styles" not in client.get("/check/").content


def test_the_weights_stay_under_5_mb():
    assert 0 < sum(file.stat().st_size for file in Path(service.__file__).parent.glob("weights/*")) < 5_000_000
