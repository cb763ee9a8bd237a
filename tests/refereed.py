"""A table of plain API clients, one for each seat of a refereed round, and a player who makes any legal move."""

import random
import re

import pytest

from games.cards import DECK
from tests.cast import FOUR, Api

THREE = FOUR[:3]
CARD = re.compile(rf'"({"|".join(DECK)})"|([♠♥♣♦])(10|[2-9AJQK])|(red|black) joker')


def cards_in(text):
    """Every card that a document names, as a code or in a sentence."""
    suits = dict(zip("♠♥♣♦", "SHCD", strict=True))
    return {
        code or (rank.replace("10", "T") + suits[suit] if suit else joker[0].upper() + "J")
        for code, suit, rank, joker in CARD.findall(text)
    }


def any_action(chance, phase, seat, table, legal_plays):
    if phase == "bidding":
        return {"bid": chance.randint(0, table["max_bid"])}
    if phase == "betting":
        return {"bet": chance.randint(1, table["max_bets"][seat])}
    return {"cards": list(chance.choice(legal_plays))}


@pytest.fixture
def seeded_shuffle(monkeypatch):
    """The same cards in every run."""
    chance = random.Random(2026)
    monkeypatch.setattr("ledger.deals.hidden.secrets.SystemRandom", lambda: chance)


class Dealt:
    def __init__(self, scorer, session, body=None):
        self.scorer, self.session = scorer, session
        self.started = scorer.create(f"{session}deals/", body or {})
        self.path = f"deals/{self.started['id']}/"
        self.seats = [token and Api(token) for token in self.started["tokens"]]

    @classmethod
    def niugui(cls, scorer, **session):
        return cls(scorer, scorer.open(**session))

    @classmethod
    def niuniu(cls, scorer, body=None, **rules):
        return cls(scorer, scorer.open("niuniu", THREE, rules=rules), body)

    def view(self, seat=None):
        return (self.scorer if seat is None else self.seats[seat]).get(self.path)

    def act(self, seat, action, expect=200, **options):
        return self.seats[seat].post(f"{self.path}actions/", action, expect, **options)

    def each(self, **actions):
        """`each(bid=[2, 0, 1])`; None skips a seat."""
        ((name, values),) = actions.items()
        return [self.act(seat, {name: value}) for seat, value in enumerate(values) if value is not None][-1]

    def do(self, route, body=None, expect=200, **options):
        return self.scorer.post(f"{self.path}{route}/", body or {}, expect, **options)

    def choose(self, seat, chance):
        """The largest play there is, for a short round."""
        view = self.view(seat)
        largest = sorted(view["legal_plays"], key=len, reverse=True)[:1]
        return any_action(chance, view["phase"], seat, view["table"], largest)

    def play_out(self, chance=None):
        chance, view = chance or random.Random(1), self.view()
        while view["turn"] is not None:
            view = self.act(view["turn"], self.choose(view["turn"], chance))
        return view
