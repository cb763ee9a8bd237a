"""The old name of `ledger.play.abandoned`, kept because a release offered it."""

from ledger.play.abandoned import close_abandoned

__all__ = ["close_abandoned"]
