"""Hooks by which the apps above `play` check or follow its writes.

A hook runs under the club's lock, and may refuse.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from ledger.clubs.callers import Caller
from ledger.play.models import Session
from ledger.play.settling import Setting


class RoundWrite(Enum):
    """What a write does to rounds."""

    NEW = auto()
    FORGOTTEN = auto()
    DEALT = auto()
    """A refereed round begins. It is checked, and nothing is stored yet."""
    REFEREED = auto()
    """A refereed round has been played out."""
    CORRECTED = auto()
    VOIDED = auto()
    RESTORED = auto()


@dataclass(frozen=True, slots=True)
class Rule:
    """A condition on rounds, and the kinds of write that it applies to."""

    kinds: Collection[RoundWrite]
    check: Callable[[Session, Sequence[Setting]], None]
    """Gets the rounds' settings before the write counts, and refuses or returns."""
    concerns: Callable[[Session], bool] = lambda session: True
    """Whether the session comes under the rule at all. It is asked before the lock, so its answer must never change."""


rules: list[Rule] = []

takes_late_rounds: list[Callable[[Session], bool]] = []
"""Whether this closed session still takes a round that was played before it closed."""
admins_only: list[Callable[[Session], bool]] = []
"""Whether this closed session is kept from scorers even in a club that gives them a day to amend one."""
after_reseating: list[Callable[[Caller, Session], None]] = []
after_merging: list[Callable[[Caller, int], None]] = []
"""With the id of the player who remains."""
round_in_hand: list[Callable[[Session], bool]] = []
"""Whether a round is known to be under way, so that nobody should be taken from the table."""
after_erasing: list[Callable[[Sequence[int]], None]] = []
"""With all the ids of the person whose names have just been erased, so that any copy of one can be dropped."""
