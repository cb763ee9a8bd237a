import json
import random
from collections import Counter

import jsonschema
import pytest

from games import GAMES
from games.cards import DECK
from games.contract import Table
from games.errors import Illegal, Malformed
from games.referee import Start, Untimely
from games.referees import REFEREES
from tests.refereed import any_action, cards_in


def begin(game, chance, seats=4, rules=None, options=None, number=1, **table):
    start = Start(GAMES[game].read_rules(rules), Table(seats, **table), options or {}, number)
    secret = json.loads(json.dumps(REFEREES[game].shuffle(start, chance.shuffle)))
    return start, REFEREES[game].begin(start, secret)


def any_start(game, chance):
    if game == "niugui":
        seats = chance.randint(4, 6)
        rules = {"pass_locks": chance.random() < 0.5, "flush_order": chance.choice(["suit", "rank"]), "base": 3}
        return begin(game, chance, seats, rules, {"sitting_out": chance.sample(range(seats), seats - 4)})
    seats = chance.randint(3, 10)
    stacks = [chance.choice([3, 20, 90, 500]) for _ in range(seats)] if chance.random() < 0.5 else None
    if stacks:
        stacks[chance.randrange(seats)] = chance.choice([0, -4, 7])
    banker = chance.choice(["bid", "bid", "fixed", "rotate", "niu_niu", "none"])
    rules = {"banker": banker, "jokers": chance.random() < 0.8, "stack": 100 if stacks else None}
    return begin(game, chance, seats, rules, stacks=stacks, due=chance.randrange(seats))


def states_of(state, chance):
    yield state
    while state.waiting:
        seat = chance.choice(state.waiting)
        action = any_action(chance, state.phase, seat, state.public("en"), state.own(seat, "en").legal_plays)
        state = state.after(seat, state.read(state.default(seat) if chance.random() < 0.1 else action))
        yield state


def no_draw(seats):
    raise AssertionError("the round left its banker to chance")


@pytest.mark.parametrize("game", REFEREES)
def test_random_rounds_settle_alike_in_a_session_and_alone(game):
    chance, results = random.Random(6), set()
    for _ in range(100 if game == "niugui" else 400):
        start, state = any_start(game, chance)
        *_, end = states_of(state, chance)

        recorded = GAMES[game].settle(end.entered(), start.rules, start.table, no_draw)
        alone = GAMES[game].settle(json.loads(json.dumps(end.standalone())), start.rules, Table(), no_draw)

        assert end.phase == "settled"
        assert (alone.scores, alone.outcome) == (recorded.scores, end.public("en").get("outcome"))
        assert recorded.facts.get("banker") == end.public("en").get("banker")
        results.add(recorded.outcome or recorded.facts["banker"])
    assert len(results) >= 8


@pytest.mark.parametrize("game", REFEREES)
def test_no_view_names_a_card_in_another_hand(game):
    chance = random.Random(7)
    for _ in range(6 if game == "niugui" else 40):
        for state in states_of(any_start(game, chance)[1], chance):
            held = {card for hand in state.hands() for card in hand or ()}
            for seat in state.playing if state.waiting else ():
                own = state.own(seat, "en")
                seen = cards_in(json.dumps([state.public("en"), own.hand, own.legal_plays, own.facts]))
                assert seen & held == set(state.hands()[seat])


@pytest.mark.parametrize("game", REFEREES)
def test_views_fit_their_schemas(game):
    chance = random.Random(8)
    check = {name: jsonschema.Draft202012Validator(schema) for name, schema in REFEREES[game].schemas().items()}
    for _ in range(2 if game == "niugui" else 8):
        for state in states_of(any_start(game, chance)[1], chance):
            check["Table"].validate(state.public("zh-hant"))
            check["Own"].validate(state.own(state.playing[0], "en").facts)


def test_the_first_card_moves_on_each_round():
    sizes = [begin("niugui", random.Random(1), number=number)[1].public("en")["cards_left"] for number in (1, 2, 4, 5)]

    assert sizes == [[14, 14, 13, 13], [13, 14, 14, 13], [14, 13, 13, 14], [14, 14, 13, 13]]


def test_a_side_shows_only_with_its_spade():
    chance, inherited = random.Random(9), 0
    for _ in range(12):
        states = list(states_of(begin("niugui", chance)[1], chance))
        holders = {card: seat for seat, hand in enumerate(states[0].hands()) for card in hand if card in ("2S", "3S")}
        for state in states[:-1]:
            down = [seat for card, seat in holders.items() if card not in state.hands()[seat]]
            others = "red" if len(down) == 2 else None
            assert state.public("en")["sides"] == ["black" if seat in down else others for seat in range(4)]
            inherited += state.public("en")["lead_inherited"]
        assert None not in states[-1].public("en")["sides"]
    assert inherited


def test_what_the_table_sees_while_bidding_is_the_same_whatever_was_bid():
    _, state = begin("niuniu", random.Random(1), 3, {"stack": 60}, stacks=[60] * 3)
    after = [state.after(0, {"bid": bid}).after(2, {"bid": 4 - bid}) for bid in range(5)]

    assert len({json.dumps([each.public("en"), each.waiting, each.own(1, "en").facts]) for each in after}) == 1
    assert all(each.conceals({"bid": 1}) and each.hands() == [[], [], []] for each in after)


def test_the_draw_is_fair_among_the_highest_bids():
    chance, bankers = random.Random(2), Counter()
    for _ in range(600):
        state = begin("niuniu", chance)[1]
        for seat, bid in enumerate([3, 1, 3, 3]):
            state = state.after(seat, {"bid": bid})
        bankers[state.public("en")["banker"]] += 1

    assert state.public("en")["drawn_among"] == sorted(bankers) == [0, 2, 3]
    assert min(bankers.values()) > 160


def at_showdown(rules, seats=3):
    state = begin("niuniu", random.Random(1), seats, rules, {"real_cards": True})[1]
    while state.phase != "showdown":
        state = state.after(state.waiting[0], state.default(state.waiting[0]))
    return state


def after_all(state, *steps):
    for seat, action in steps:
        state = state.after(seat, state.read(action))
    return state


def test_a_tie_of_called_types_is_put_to_the_table():
    calls = [(seat, {"type": "niu_8"}) for seat in range(3)]
    state = after_all(at_showdown({"banker": "fixed"}), *calls)
    assert (state.phase, state.public("en")["question"], state.waiting) == ("showdown", "beats_banker", (1,))
    with pytest.raises(Untimely):
        state.after(2, {"beats_banker": True})

    state = after_all(state, (1, {"beats_banker": True}), (2, {"beats_banker": False}))

    assert state.phase == "settled"
    assert [seat.get("beats_banker") for seat in state.entered()["seats"]] == [None, True, False]


def test_the_table_names_the_best_hand_and_can_mend_a_slip():
    calls = [(0, {"type": "niu_9"}), (1, {"type": "niu_9"}), (2, {"type": "niu_1"})]
    state = after_all(at_showdown({"banker": "none"}), *calls)
    assert (state.public("en")["question"], state.waiting) == ("best", (0, 1))
    with pytest.raises(Illegal, match="doesn't have the best hand"):
        state.after(0, {"best": 2})

    assert state.after(0, {"best": 1}).entered()["best"] == 1
    assert after_all(state, (1, {"type": "niu_2"})).phase == "settled"


@pytest.mark.parametrize(
    ("action", "kind", "code"),
    [
        ({}, Malformed, "missing_field"),
        ({"cards": "AS 2S"}, Illegal, "wrong_card_count"),
        ({"cards": DECK[:5]}, Illegal, "card_twice"),
        ({"type": "niu_11"}, Illegal, "unknown_choice"),
        ({"type": ["niu_1"]}, Malformed, "wrong_type"),
        ({"type": "niu_1", "cards": DECK[5:10]}, Malformed, "one_at_a_time"),
        ({"best": 0}, Untimely, "not_asked"),
        ({"bet": 2}, Untimely, "wrong_phase"),
    ],
)
def test_a_bad_entry_at_the_showdown(action, kind, code):
    state = after_all(at_showdown(None), (0, {"cards": DECK[:5]}))

    with pytest.raises(kind) as refusal:
        after_all(state, (1, action))

    assert refusal.value.message.code == code
