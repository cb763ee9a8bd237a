"""What a game can add to the admin."""

from ledger.dashboard.forms.rounds import RoundForm


class GameAdmin:
    """The base class for a game's round form in the admin. See `ledger.per_game`."""

    round_form: type[RoundForm] | None = None
    """Offered before the forms by scores and as JSON."""
