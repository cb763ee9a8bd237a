"""Old import paths for Niuniu's figures, kept because a release offered them. See `ledger.per_game`."""

from ledger.per_game.niuniu.statistics import HandType, NiuniuFigures, ShownHand, niuniu_figures

__all__ = ["HandType", "NiuniuFigures", "ShownHand", "niuniu_figures"]
