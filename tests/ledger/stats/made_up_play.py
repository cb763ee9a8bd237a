"""Rounds of Niugui among players whose skills are planted, rated by the real replay with no database."""

from datetime import date
from math import exp, log
from random import Random
from statistics import fmean

from ledger.clubs.merges import Merges
from ledger.stats.counting import Played
from ledger.stats.replay import Replay

ROUNDS_AT_A_TABLE = 12


def made_up_rounds(skills, count, seed, lone_wins=0.7, lone_share=0.25, draws=0.2):
    """Skills are in log-odds. `lone_wins` is how often the lone side wins a decided round among equals."""
    chance = Random(seed)
    for number in range(count):
        if number % ROUNDS_AT_A_TABLE == 0:
            table = chance.sample(range(len(skills)), 4)
        people = chance.sample(table, 4)
        black = 1 if chance.random() < lone_share else 2
        odds = 2 * (fmean(skills[each] for each in people[:black]) - fmean(skills[each] for each in people[black:]))
        odds += log(lone_wins / (1 - lone_wins)) if black == 1 else 0
        red = 0 if chance.random() < draws else -1 if chance.random() < 1 / (1 + exp(-odds)) else 1
        scores = {seat: -red * (4 - black) // black if seat < black else red for seat in range(4)}
        yield Played(number, date.min, 0, people, scores, "", {"black": list(range(black))}, {})


def rated(rounds):
    """Each player's skill, by number."""
    replay = Replay(0, "niugui", Merges({}))
    for played in rounds:
        replay.rate(played)
    return {person: running.skill for person, running in sorted(replay.people.items())}
