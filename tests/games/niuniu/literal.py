"""Niuniu as its rules page words it: slow, and sharing no code with the package."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, combinations_with_replacement

RANKS = "A23456789TJQK"
SUITS = "DCHS"
PLAIN = [rank + suit for rank in RANKS for suit in SUITS]
JOKERS = ["BJ", "RJ"]
RUNS = ["A2345", "23456", "34567", "45678", "56789", "6789T", "789TJ", "89TJQ", "9TJQK", "TJQKA"]
RUN_SETS = [set(run) for run in RUNS]
ORDINARY = ["niu_niu", *(f"niu_{n}" for n in range(9, 0, -1)), "no_niu"]
SPECIALS = [
    "hydrogen_bomb",
    "five_small",
    "straight_flush",
    "bomb",
    "five_faces",
    "full_house",
    "flush",
    "straight",
    "four_faces",
]


def points(card):
    return min(RANKS.index(card[0]) + 1, 10)


def serves(three, rules):
    ranks = "".join(sorted((card[0] for card in three), key=RANKS.index))
    return (
        sum(map(points, three)) % 10 == 0
        or (rules["triples_count"] and len(set(ranks)) == 1)
        or (rules["runs_count"] and ranks in RANKS)
        or (rules["runs_count"] and rules["runs_ace_high"] and ranks == "AQK")
    )


def niu(cards, rules):
    total = sum(map(points, cards))
    rests = [(total - sum(map(points, three))) % 10 for three in combinations(cards, 3) if serves(three, rules)]
    if not rests:
        return "no_niu"
    return "niu_niu" if 0 in rests else f"niu_{max(rests)}"


def plain_cards(rules):
    return [card for card in PLAIN if rules["faces"] or card[0] not in "JQK"]


def made_by(cards, rules):
    """Each type that five plain cards make, with the run, triple or four that it is built on."""
    ranks = [card[0] for card in cards]
    (most, times), *others = Counter(ranks).most_common()
    faces = sum(rank in "JQK" for rank in ranks)
    flush = len({card[1] for card in cards}) == 1
    run = RUN_SETS.index(set(ranks)) if set(ranks) in RUN_SETS else None
    tests = [
        ("five_small", all(points(card) < 5 for card in cards) and sum(map(points, cards)) <= 10, 0),
        ("straight_flush", flush and run is not None, run),
        ("bomb", times >= 4, RANKS.index(most)),
        ("five_faces", faces == 5, 0),
        ("full_house", times == 3 and len(others) == 1, RANKS.index(most)),
        ("flush", flush, 0),
        ("straight", run is not None, run),
        ("four_faces", faces == 4 and "T" in ranks, 0),
        (niu(cards, rules), True, 0),
    ]
    return [(kind, height) for kind, holds, height in tests if holds]


def judge(cards, rules):
    """The type, a key by which the greater hand wins, and the cards to report for the jokers, highest first."""
    plain = [card for card in cards if card not in JOKERS]
    order = [*rules["specials"], *ORDINARY]
    ways = []
    # Cards that the hand holds are tried too, and come last only among equals.
    for chosen in combinations_with_replacement(reversed(plain_cards(rules)), 5 - len(plain)):
        fresh = len({*plain, *chosen}) == 5
        for kind, height in made_by([*plain, *chosen], rules):
            if kind in order:
                ways.append((-order.index(kind), height, fresh, [PLAIN.index(card) for card in chosen]))
    place, height, _, chosen = max(ways)
    kind = order[-place]
    if is_hydrogen(plain, rules) and order.index("hydrogen_bomb") < order.index(kind):
        kind, chosen = "hydrogen_bomb", None
    key = (-order.index(kind), *tie_key(cards, kind, height, rules))
    return kind, key, None if chosen is None else [PLAIN[place] for place in chosen]


def is_hydrogen(plain, rules):
    enough = len(plain) == 4 or not rules["hydrogen_needs_four"]
    return "hydrogen_bomb" in rules["specials"] and len({card[0] for card in plain}) == 1 and enough


def tie_key(cards, kind, height, rules):
    as_straight = kind == "straight" or (kind == "straight_flush" and rules["straight_flush_ties"] == "straight")
    ranks = "23456789TJQKA" if as_straight and RUNS[height] == "TJQKA" else RANKS
    places = [(ranks.index(card[0]), SUITS.index(card[1])) for card in cards if card not in JOKERS]
    if rules["joker_ties"] == "highest":
        places += [(13, JOKERS.index(card)) for card in cards if card in JOKERS]
    return height if as_straight or kind in ("full_house", "bomb") else 0, sorted(places, reverse=True)


def scores(seats, banker, stacks, rules):
    judged = [judge(seat["cards"], rules) for seat in seats]
    keys = [key for _, key, _ in judged]
    bid = max(seats[banker]["bid"], 1) if rules["banker"] == "bid" else 1
    centre = keys.index(max(keys)) if rules["banker"] == "none" else banker
    result, owed = [0] * len(seats), {}
    for seat in set(range(len(seats))) - {centre}:
        winner = seat if keys[seat] > keys[centre] else centre
        if rules["type_ties"] == "banker" and rules["banker"] != "none" and judged[seat][0] == judged[centre][0]:
            winner = centre
        amount = rules["base"] * bid * seats[seat]["bet"] * rules["multipliers"][judged[winner][0]]
        if winner == seat:
            owed[seat] = amount
        else:
            result[seat] = -min(amount, stacks[seat])
    funds = min(stacks[centre] - sum(result), sum(owed.values()))
    exact = {seat: Fraction(amount * funds, sum(owed.values())) for seat, amount in owed.items()}
    paid = dict.fromkeys(sorted(owed), 0)
    for _ in range(funds):
        paid[max(paid, key=lambda seat: exact[seat] - paid[seat])] += 1
    result = [paid.get(seat, score) for seat, score in enumerate(result)]
    result[centre] = -sum(result)
    return result


def random_rules(chance):
    return {
        "specials": chance.sample(SPECIALS, chance.choice([0, 3, 6, 8, 9, 9])),
        "joker_ties": chance.choice(["ignored", "highest"]),
        "hydrogen_needs_four": chance.random() < 0.5,
        "straight_flush_ties": chance.choice(["cards", "straight"]),
        "multipliers": chance.choice([{}, "high", "linear", {"no_niu": 7}]),
        "base": chance.randint(1, 3),
    }


def rich_hand(chance):
    """Drawn from a corner of the deck, since special hands are too rare in the whole of it."""
    suit, run = chance.choice(SUITS), chance.choice([*RUNS, "TJQKA", "A2345"])
    pool = chance.choice(
        [
            PLAIN,
            [card for card in PLAIN if card[1] == suit],
            [card for card in PLAIN if card[0] in run],
            [rank + suit for rank in run],
            [card for card in PLAIN if card[0] in "TJQK"],
            [card for card in PLAIN if card[0] in "A23"],
            [rank + suit for rank in chance.sample(RANKS, 2) for suit in SUITS],
        ]
    )
    jokers = chance.sample(JOKERS, chance.choices([0, 1, 2], [12, 7, 1])[0])
    if jokers and chance.random() < 0.12:
        pool = [run[0] + suit for suit in SUITS]
    hand = chance.sample(pool, 5 - len(jokers)) + jokers
    chance.shuffle(hand)
    return hand
