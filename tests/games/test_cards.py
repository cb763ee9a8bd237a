import pytest

from games.cards import DECK, read_cards
from games.errors import Illegal, Malformed
from games.text import LANGUAGES, show_card
from tests.games.casebook import load

SPELLINGS = load("spellings")


@pytest.mark.parametrize(("typed", "codes"), SPELLINGS["read"].items())
def test_cards_as_people_type_them(typed, codes):
    assert read_cards(typed) == tuple(codes.split())
    if " " not in codes:
        assert read_cards([typed]) == (codes,)


@pytest.mark.parametrize("typed", SPELLINGS["refused"])
def test_what_is_no_card_is_refused_by_name(typed):
    for given, path in ((f"AS {typed}", ("hand",)), (["AS", typed], ("hand", 1))):
        with pytest.raises(Illegal, match="is not a card") as refusal:
            read_cards(given, ("hand",))
        assert (refusal.value.message.params["given"], refusal.value.path) == (typed, path)


@pytest.mark.parametrize("language", LANGUAGES[:2])
def test_the_deck_reads_back_as_it_is_shown(language):
    assert read_cards("".join(show_card(card, language) for card in DECK)) == DECK


def test_a_card_twice_is_refused_however_it_is_spelt():
    with pytest.raises(Illegal, match="♥10 is there twice") as refusal:
        read_cards(["TH", "AS", "红桃10"])
    assert refusal.value.path == (2,)


def test_a_place_in_a_list_holds_one_card():
    with pytest.raises(Illegal):
        read_cards(["AS KS"])


@pytest.mark.parametrize("typed", [None, 5, True, {"AS": 1}, [5], [None], [["AS"]], [{}]])
def test_other_json_is_malformed(typed):
    with pytest.raises(Malformed):
        read_cards(typed)


def test_an_echo_is_clipped_and_safe():
    with pytest.raises(Illegal) as refusal:
        read_cards("{0}\x00\ud800" + "x" * 10_000)
    assert str(refusal.value) == "“{0}\ufffd\ufffd" + "x" * 35 + "…” is not a card."
