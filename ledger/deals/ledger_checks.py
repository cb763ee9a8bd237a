"""For `verify_ledger`: each refereed round was recorded as it was played."""

from collections.abc import Iterator

from games import GAMES
from games.errors import GameError
from games.referee import SETTLED
from ledger.clubs.models import Club
from ledger.deals.finding import as_first_recorded
from ledger.deals.hidden import Progress
from ledger.deals.models import Deal
from ledger.upkeep.findings import Finding, club_check, in_batches


@club_check
def deals_match_their_rounds(club: Club) -> Iterator[Finding]:
    """Replays each deal, and reports any that its round doesn't match.

    A finding never says what a hand holds, since the deal may still be running.
    """
    for batch in in_batches(Deal.objects.filter(session__club=club).select_related("session", "round")):
        for deal in batch:
            try:
                fault = _fault_in(deal)
            except GameError:
                yield Finding(f"deal {deal.pk}", "today's rules code refuses one of its actions", warning=True)
            else:
                yield from [Finding(f"deal {deal.pk}", fault)] if fault else []


def _fault_in(deal: Deal) -> str | None:
    progress = Progress(deal)
    if not (deal.round is not None) == (deal.phase == SETTLED) == (progress.view(None).phase == SETTLED):
        return "its actions, its phase and its round disagree on whether it is settled"
    if deal.round is None:
        return None
    first = as_first_recorded(deal.round)
    played = GAMES[deal.session.game].canonical(progress.entered())
    if first and (first.entered, first.seats) != (played, deal.seats):
        return f"round {deal.round.number} of session {deal.session_id} was not recorded as it was played"
    return None
