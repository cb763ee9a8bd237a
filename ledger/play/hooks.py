"""Where an app above this one has a say in a write. A hook runs under the club's lock, and may raise a refusal."""

from collections.abc import Callable, Sequence
from typing import Any

from django.db.models import QuerySet

from ledger.clubs.callers import Caller
from ledger.play.models import Round, Session

before_rounds: list[Callable[[Session, Sequence[Round]], None]] = []
"""New rounds, not yet stored. A refereed one is asked about as it is dealt, and a forgotten one not at all."""
after_reseating: list[Callable[[Caller, Session], None]] = []
after_merging: list[Callable[[Caller, int], None]] = []
"""With the id of the player who remains."""
round_in_hand: list[Callable[[Session], bool]] = []
"""Whether a round is known to be under way, so that nobody should be taken from the table."""
typed_about: list[Callable[[Sequence[int]], list[tuple[QuerySet[Any], str]]]] = []
"""Rows, and their field, in which people may have typed the name of a player with these ids who is being erased."""
