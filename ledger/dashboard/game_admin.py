"""What a game can add to the admin."""

from typing import Any

from ledger.dashboard.forms.rounds import RoundForm
from ledger.stats.player_figures import PlayerFigures


class GameAdmin:
    """The base class for a game's round form and player page in the admin. See `ledger.per_game`."""

    round_form: type[RoundForm] | None = None
    """Offered before the forms by scores and as JSON."""
    player_template = "dashboard/stats/player.html"
    """A player's page. A game's own extends this one, and fills the blocks `own_tile` and `own_figures`."""

    def player_context(self, figures: PlayerFigures) -> dict[str, Any]:
        """What that template needs besides `figures`."""
        return {}
