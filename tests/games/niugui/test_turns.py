import random
from itertools import combinations

import pytest

from games import GAMES
from games.cards import DECK
from games.contract import Table
from games.errors import GameError, Illegal
from games.niugui.rules import Rules
from games.niugui.turns import Position, deal
from tests.games.casebook import load, no_draw
from tests.games.niugui.simulation import play_out

NIUGUI = GAMES["niugui"]
SCRIPTS = load("niugui_moves")
HANDS = [hand.split() for hand in SCRIPTS["hands"]]


def moves_of(script):
    """`0:4D,5D` is a play and `1:` a pass. A name in capitals stands for one of the openings."""
    words = " ".join(SCRIPTS["openings"].get(word, word) for word in script.split()).split()
    return [{"seat": int(word[0]), "cards": word[2:].replace(",", " ").split()} for word in words]


def position_after(script, rules=None):
    position = Position.start(HANDS, Rules.of(NIUGUI.read_rules(rules)))
    for move in moves_of(script):
        position = position.move(**move)
    return position


def settle(moves, rules=None, hands=HANDS):
    return NIUGUI.settle({"hands": hands, "moves": moves}, NIUGUI.read_rules(rules), Table(), no_draw)


@pytest.mark.parametrize("case", SCRIPTS["positions"], ids=lambda case: case["why"])
def test_whose_turn_it_is(case):
    position = position_after(case["moves"], case.get("rules"))
    assert (position.turn, position.may_pass) == (case["turn"], case["may_pass"])
    assert position.lead_inherited == case.get("lead_inherited", False)


@pytest.mark.parametrize("case", SCRIPTS["illegal"], ids=lambda case: case["why"])
def test_an_illegal_move_is_refused_with_its_index_seat_and_reason(case):
    moves = moves_of(case["moves"])
    index, seat = len(moves) - 1, moves[-1]["seat"]
    with pytest.raises(Illegal, match=f"^Move {index}, by seat {seat}: ") as refusal:
        settle(moves, case.get("rules"))
    message = refusal.value.message
    assert (message.code, message.params["index"], message.params["seat"]) == (case["code"], index, seat)
    assert refusal.value.path == ("moves", index, *case.get("path", ()))


def test_a_round_by_moves_settles():
    settlement = settle(moves_of("ZERO_OUT ONE_OUT"))
    assert (settlement.outcome, settlement.scores) == ("red_sweep", (2, 2, -2, -2))
    assert settlement.facts == {"black": [2, 3], "finish": [0, 1]}


def test_moves_that_stop_early_are_refused():
    with pytest.raises(Illegal, match="stop before the round ends: seat 1 is next"):
        settle(moves_of("ZERO_OUT"))


@pytest.mark.parametrize(
    ("hands", "code", "path"),
    [
        (HANDS[:3], "wrong_player_count", ("hands",)),
        ([HANDS[0][1:], *HANDS[1:]], "wrong_card_count", ("hands", 0)),
        ([*HANDS[:3], HANDS[3][1:]], "cards_not_dealt", ("hands",)),
        ([*HANDS[:3], ["4D", *HANDS[3][1:]]], "card_twice", ("hands", 3)),
        ([*HANDS[:3], ["4X", *HANDS[3][1:]]], "unknown_card", ("hands", 3, 0)),
        ([*HANDS[:3], None], "seat_empty", ("hands", 3)),
    ],
)
def test_a_bad_deal_is_refused(hands, code, path):
    with pytest.raises(GameError) as refusal:
        settle([], hands=hands)
    assert (refusal.value.message.code, refusal.value.path) == (code, path)


def test_the_deal_starts_at_the_seat_given():
    hands = deal(DECK, first=3)
    assert ([len(hand) for hand in hands], hands[3][0]) == ([14, 13, 13, 14], DECK[0])


def test_a_card_named_twice_is_no_pair():
    assert position_after("").objection(0, ["4D", "4D"]).code == "not_a_play"


def test_the_legal_plays_are_exactly_those_that_meet_no_objection():
    _, positions = play_out(random.Random(3), NIUGUI.read_rules(None))
    for position in positions[:-1]:
        hand = position.hands[position.turn]
        every = (cards for size in range(1, 6) for cards in combinations(hand, size))
        allowed = [sorted(cards) for cards in every if position.objection(position.turn, cards) is None]
        assert sorted(sorted(play.cards) for play in position.legal_plays()) == sorted(allowed)


def literal_turns(entered, pass_locks):
    """Whose turn each move is, and whether it leads, found by going round the table seat by seat."""
    left = {seat: len(hand) for seat, hand in enumerate(entered["hands"]) if hand}
    seats, moves = list(left), iter(entered["moves"])
    black = {seat for seat in seats if {"2S", "3S"} & set(entered["hands"][seat])}
    seat = next(seat for seat in seats if "4D" in entered["hands"][seat])
    owner, passed = None, set()
    while any(left[seat] for seat in black) and any(left[seat] for seat in set(seats) - black):
        if owner is not None and all(other in passed or not left[other] for other in set(seats) - {owner}):
            seat, owner, passed = owner, None, set()
        if left[seat] and seat not in passed and seat != owner:
            yield seat, owner is None
            if cards := next(moves)["cards"]:
                left[seat] -= len(cards)
                owner, passed = seat, passed if pass_locks else set()
            else:
                passed.add(seat)
        seat = seats[(seats.index(seat) + 1) % 4]


@pytest.mark.parametrize("pass_locks", [False, True])
@pytest.mark.parametrize("sitting_out", [(), (0,), (2, 5)])
def test_random_rounds_follow_the_rules_and_settle_as_their_results_do(pass_locks, sitting_out):
    chance = random.Random(4)
    rules = NIUGUI.read_rules({"pass_locks": pass_locks})
    for _ in range(25):
        entered, (*positions, end) = play_out(chance, rules, sitting_out)
        turns = [(position.turn, position.to_beat is None) for position in positions]
        assert turns == list(literal_turns(entered, pass_locks))
        result = {"spade_2": end.black[0], "spade_3": end.black[-1], "finish": end.finish, "sitting_out": sitting_out}
        forms = (entered, NIUGUI.canonical(entered), result)
        first, *others = (NIUGUI.settle(form, rules, Table(), no_draw) for form in forms)
        assert [(other.scores, other.facts) for other in others] == [(first.scores, first.facts)] * 2
        assert [seat for seat, score in enumerate(first.scores) if score is None] == list(sitting_out)
