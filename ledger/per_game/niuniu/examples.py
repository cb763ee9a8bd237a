"""The hands on Niuniu's rules page, and its made-up rounds for the demo."""

from collections.abc import Sequence
from random import Random
from typing import Any

from django.utils.translation import gettext_lazy as _

from games.cards import DECK
from ledger.pad.rules_pages import RulesPage
from ledger.upkeep.demo import DemoPlay


class NiuniuRulesPage(RulesPage):
    title = _("Rules of Niuniu")
    hands = {
        "ordinary": ["2S 3H 4C 6D 8S", "KS QH TC 2D AS", "2S 8H KC 3D 4H", "3S 7H TC 4D 5S", "4S 6H JC 3D 7C"],
        "special": [
            "TS JH QC KD KS",
            "5S 6H 7C 8D 9S",
            "2H 5H 8H JH KH",
            "9S 9H 9C 4D 4S",
            "JS JH QC KD KS",
            "8S 8H 8C 8D 3S",
            "5C 6C 7C 8C 9C",
            "AS AH 2C 3D 3S",
            "7S 7H 7C 7D RJ",
        ],
        "wild": ["7H JC AH 2H RJ", "RJ 2H 5H 7H KH", "BJ RJ 8S 8D QH"],
        "triples_and_runs": ["4S 4H 4C 2D 7S", "2S 3H 4C 6D 8S"],
        "ace_high": ["QS KH AC 3D 5S"],
    }
    house_rules = {
        "triples_and_runs": {"triples_count": True, "runs_count": True},
        "ace_high": {"runs_count": True, "runs_ace_high": True},
    }


class NiuniuDemo(DemoPlay):
    players = (4, 5, 6)

    def round(self, chance: Random, names: Sequence[str]) -> dict[str, Any]:
        deck = chance.sample(DECK, len(DECK))
        seats: list[dict[str, Any]] = [
            {"bid": chance.choice((0, 0, 1, 1, 2)), "cards": deck[seat::10][:5]} for seat in range(len(names))
        ]
        banker = max(chance.sample(range(len(seats)), len(seats)), key=lambda seat: seats[seat]["bid"])
        for seat, entry in enumerate(seats):
            if seat != banker:
                entry["bet"] = chance.choice((1, 1, 1, 2, 3))
        return {"banker": banker, "seats": seats}
