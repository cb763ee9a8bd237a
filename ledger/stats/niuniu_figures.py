"""Names that an earlier release offered from here."""

from ledger.per_game.niuniu.statistics import HandType, NiuniuFigures, ShownHand, niuniu_figures

__all__ = ["HandType", "NiuniuFigures", "ShownHand", "niuniu_figures"]
