"""The released name of `ledger.play.abandoned`."""

from ledger.play.abandoned import close_abandoned

__all__ = ["close_abandoned"]
