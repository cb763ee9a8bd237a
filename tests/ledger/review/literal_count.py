"""The awards as docs/clubs/statistics.md defines them, counted from the rounds that the API lists."""

from collections import defaultdict
from fractions import Fraction
from itertools import accumulate, chain, combinations, groupby

from games import GAMES
from games.niuniu import odds
from games.niuniu.hand_types import SPECIALS
from games.niuniu.rules import Rules

WAYS = odds.counts(Rules.of(GAMES["niuniu"].read_rules(None)))


def literal_awards(api, game, year):
    """By key, the winning value and who has it."""
    sessions = [each for each in api.all("sessions/") if each["game"] == game]
    listed = [each for session in sessions for each in api.all(f"sessions/{session['id']}/rounds/")]
    rounds = sorted((x for x in listed if not x["voided"] and x["day"][:4] == year), key=lambda x: x["played_at"])
    fines = [each for each in api.all("adjustments/") if each["game"] == game and each["day"][:4] == year]
    figures = defaultdict(dict)
    for person in {person for each in rounds for person in each["players"]}:
        own = [(each, each["players"].index(person)) for each in rounds if person in each["players"]]
        found = {
            **_in_every_game(own, [each for each in fines if each["player"] == person]),
            **(_at_niugui(own) if game == "niugui" else _at_niuniu(own)),
        }
        for key, value in found.items():
            figures[key][person,] = value
    if game == "niugui":
        figures["best_partnership"] = _partnerships(rounds)
    return {
        key: (best, sorted({person for people, value in values.items() if value == best for person in people}))
        for key, values in figures.items()
        if (best := max(values.values(), default=0)) > 0
    }


def _in_every_game(own, fines):
    by_night = groupby(own, lambda pair: pair[0]["day"])
    nights = {day: [each["scores"][seat] for each, seat in pairs] for day, pairs in by_night}
    scores = [score for night in nights.values() for score in night]
    streak = max((len(list(run)) for won, run in groupby(scores, lambda score: score > 0) if won), default=0)
    climbs = [sum(x) - min(accumulate(x)) for x in nights.values() if min(accumulate(x)) < 0 < sum(x)]
    in_order = list(nights.values())
    halves = [[*chain(*part)] for part in (in_order[: len(nights) // 2], in_order[len(nights) // 2 :])]
    enough = len(nights) >= 6 and min(map(len, halves)) >= 20
    before, after = (round(Fraction(sum(half), len(half)), 2) if enough else 0 for half in halves)
    return {
        "most_points": sum(scores) + sum(each["amount"] for each in fines),
        "most_rounds": len(scores),
        "most_nights": len(nights),
        "best_night": max(sum(x) + sum(y["amount"] for y in fines if y["day"] == day) for day, x in nights.items()),
        "longest_streak": streak if streak >= 2 else 0,
        "biggest_comeback": max(climbs, default=0),
        "most_improved": float(after - before),
    }


def _black(played):
    return {played["entered"]["spade_2"], played["entered"]["spade_3"]}


def _at_niugui(own):
    made = sum(each["outcome"] == "solo_win" and seat in _black(each) for each, seat in own)
    caught = sum(each["outcome"] == "solo_caught" and seat not in _black(each) for each, seat in own)
    return {"most_solos": made if made >= 2 else 0, "most_solos_caught": caught if caught >= 2 else 0}


def _partnerships(rounds):
    together = defaultdict(list)
    for each in (each for each in rounds if len(_black(each)) == 2):
        for one, other in combinations(range(4), 2):
            if (one in _black(each)) == (other in _black(each)):
                together[frozenset((each["players"][one], each["players"][other]))].append(each["scores"][one])
    return {pair: sum(scores) for pair, scores in together.items() if len(scores) >= 10}


def _at_niuniu(own):
    banked = [each["scores"][seat] for each, seat in own if each["entered"]["banker"] == seat]
    held = [each["entered"]["seats"][seat]["type"] for each, seat in own]
    rarest = max((round(sum(WAYS.values()) / WAYS[kind], 1) for kind in held if kind in SPECIALS), default=0)
    return {"best_banker": sum(banked) if len(banked) >= 10 else 0, "rarest_hand": rarest}
