from typing import Any

from django.utils.translation import gettext as _

from games import GAMES
from ledger.clubs.merges import Merges
from ledger.play.models import RoundValues, Session
from ledger.play.settling import seat_names, settle_again
from ledger.refusals import Refusal, reader_language


def explain_round(session: Session, values: RoundValues, merges: Merges) -> dict[str, Any]:
    """The game's report on a stored round, in the reader's language and with the players' names."""
    try:
        settlement = settle_again(session.game, values)
    except Refusal:
        settlement = None
    if settlement is None or list(settlement.scores) != values.scores:
        note = {"code": "older_rules_code", "text": _("This round was settled by an earlier version of the rules.")}
        return {"scores": values.scores, "outcome": values.outcome or None, "explanation": [note]}
    return GAMES[session.game].report(settlement, reader_language(), seat_names=seat_names(values, merges))
