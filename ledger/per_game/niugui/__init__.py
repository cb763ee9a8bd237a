"""Niugui in the service. The pad's scripts for it are the files called niugui.js."""

from ledger.per_game.niugui.admin import NiuguiAdmin
from ledger.per_game.niugui.api import NiuguiApi
from ledger.per_game.niugui.examples import NiuguiDemo, NiuguiRulesPage
from ledger.per_game.niugui.review import NiuguiReview
from ledger.per_game.niugui.statistics import NiuguiStatistics

PARTS = (NiuguiStatistics(), NiuguiReview(), NiuguiAdmin(), NiuguiApi(), NiuguiRulesPage(), NiuguiDemo())
