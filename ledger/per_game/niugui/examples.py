"""The hands on Niugui's rules page, and its made-up rounds for the demo."""

from collections.abc import Sequence
from random import Random
from typing import Any

from django.utils.translation import gettext_lazy as _

from ledger.pad.rules_pages import RulesPage
from ledger.upkeep.demo import SKILL, DemoPlay


class NiuguiRulesPage(RulesPage):
    title = _("Rules of Niugui")
    hands = {
        "plays": ["3S", "KH KC", "9S 9H 9D", "6S 6H 6C 6D"],
        "fives": ["5S 6H 7C 8D 9S", "4H 7H 9H JH KH", "8S 8H 8D QC QD", "JS JH JC JD 5C", "6C 7C 8C 9C TC"],
    }


class NiuguiDemo(DemoPlay):
    players = (4,)

    def round(self, chance: Random, names: Sequence[str]) -> dict[str, Any]:
        finish = sorted(range(4), key=lambda seat: chance.expovariate(SKILL.get(names[seat], 1)))
        return {"spade_2": chance.randrange(4), "spade_3": chance.randrange(4), "finish": finish}
