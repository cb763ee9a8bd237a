"""Niuniu in the service. The pad's scripts for it are the files called niuniu.js."""

from ledger.per_game.niuniu.admin import NiuniuAdmin
from ledger.per_game.niuniu.api import NiuniuApi
from ledger.per_game.niuniu.examples import NiuniuDemo, NiuniuRulesPage
from ledger.per_game.niuniu.review import NiuniuReview
from ledger.per_game.niuniu.statistics import NiuniuStatistics

PARTS = (NiuniuStatistics(), NiuniuReview(), NiuniuAdmin(), NiuniuApi(), NiuniuRulesPage(), NiuniuDemo())
