"""For `verify_ledger`: checks of rounds, adjustments and sessions against the journal and the rules."""

from collections.abc import Iterator
from datetime import date

from django.db.models import Count, F, Max, Min, Q

from games import GAMES
from ledger.clubs.models import Club
from ledger.journal.models import Transaction
from ledger.journal.posting import CLUB, Line
from ledger.play.models import EarlierVersion, Round, RoundValues, SessionTotal
from ledger.play.settling import lines_of, settle_again
from ledger.refusals import Refusal
from ledger.upkeep.findings import Finding, club_check, differences, in_batches
from ledger.upkeep.journal_checks import posted_lines
from ledger.upkeep.replay import replay_session_totals


class _Posted:
    """What the journal holds under some transactions."""

    def __init__(self, transaction_ids: list[int | None]) -> None:
        self.lines = posted_lines(transaction_ids)
        headers = Transaction.objects.filter(pk__in=transaction_ids).values_list("pk", "game", "day", "reversal")
        self.headers = {pk: (game, day, reversal is not None) for pk, game, day, reversal in headers}

    def faults(self, pk: int | None, game: str, day: date, lines: list[Line], *, stands: bool) -> Iterator[str]:
        if pk is None or pk not in self.headers:
            yield "the journal has no transaction for it"
            return
        posted_game, posted_day, is_reversed = self.headers[pk]
        if self.lines[pk] != lines:
            yield f"its players and points are {lines}, and transaction {pk} holds {self.lines[pk]}"
        if (posted_game, posted_day) != (game, day):
            yield f"it is {game} on {day}, and transaction {pk} is {posted_game} on {posted_day}"
        if is_reversed == stands:
            yield f"transaction {pk} is reversed" if stands else f"it no longer stands, yet transaction {pk} does"


def _version_findings(where: str, game: str, values: RoundValues, posted: _Posted) -> Iterator[Finding]:
    if (
        not isinstance(values.scores, list)
        or not isinstance(values.seats, list)
        or len(values.scores) != len(values.seats)
    ):
        yield Finding(where, "its seats and scores don't pair up")
    elif not values.voided:
        stands = isinstance(values, Round)
        faults = posted.faults(values.transaction_id, game, values.day, lines_of(values), stands=stands)
        yield from (Finding(where, fault) for fault in faults)
    elif values.transaction_id:
        yield Finding(where, f"it is void, yet has transaction {values.transaction_id}")


def _settles_again(where: str, game: str, played: Round) -> Iterator[Finding]:
    older = played.rules_version < GAMES[game].version
    try:
        again = settle_again(game, played)
    except (Refusal, TypeError, AttributeError) as error:
        yield Finding(where, f"it no longer settles: {error}", warning=older)
        return
    if (list(again.scores), again.outcome or "") != (played.scores, played.outcome):
        stored, now = f"{played.scores} {played.outcome}".strip(), f"{list(again.scores)} {again.outcome or ''}".strip()
        yield Finding(where, f"it is stored as {stored}, and settles again to {now}", warning=older)


@club_check
def rounds_match_the_journal_and_the_rules(club: Club) -> Iterator[Finding]:
    for batch in in_batches(Round.objects.filter(session__club=club).prefetch_related("session")):
        posted = _Posted([each.transaction_id for each in batch])
        for played in batch:
            where = f"session {played.session_id}, round {played.number}"
            yield from _version_findings(where, played.session.game, played, posted)
            yield from _settles_again(where, played.session.game, played)


@club_check
def earlier_versions_are_all_there_and_reversed(club: Club) -> Iterator[Finding]:
    for batch in in_batches(EarlierVersion.objects.filter(club=club).select_related("round__session")):
        posted = _Posted([each.transaction_id for each in batch])
        for earlier in batch:
            where = f"session {earlier.round.session_id}, round {earlier.round.number}, version {earlier.version}"
            yield from _version_findings(where, earlier.round.session.game, earlier, posted)
    gapped = Round.objects.filter(session__club=club).annotate(kept=Count("earlier_versions"))
    for session_id, number in gapped.exclude(version=F("kept") + 1).values_list("session", "number"):
        yield Finding(f"session {session_id}, round {number}", "its history has a gap")


@club_check
def adjustments_match_the_journal(club: Club) -> Iterator[Finding]:
    for batch in in_batches(club.adjustments.all()):
        posted = _Posted([each.transaction_id for each in batch])
        for each in batch:
            lines: list[Line] = [(each.player_id, each.amount), (CLUB, -each.amount)]
            faults = posted.faults(each.transaction_id, each.game, each.day, lines, stands=each.reversed_at is None)
            yield from (Finding(f"penalty or bonus {each.pk}", fault) for fault in faults)


@club_check
def sessions_number_their_rounds_without_a_gap(club: Club) -> Iterator[Finding]:
    counted = club.sessions.annotate(
        count=Count("rounds"),
        positions=Count("rounds__position", distinct=True),
        first=Min("rounds__position", default=1),
        last=Max("rounds__position", default=0),
        highest=Max("rounds__number", default=0),
    )
    whole = Q(next_round=F("count") + 1, positions=F("count"), first=1, last=F("count"), highest=F("count"))
    for pk, count, next_round in counted.exclude(whole).values_list("pk", "count", "next_round"):
        yield Finding(f"session {pk}", f"its {count} rounds aren't numbered and ordered 1 to {next_round - 1}")


@club_check
def session_totals_equal_a_replay(club: Club) -> Iterator[Finding]:
    for sessions in in_batches(club.sessions.all()):
        rows = SessionTotal.objects.filter(session__in=sessions)
        stored = {row[:2]: row[2:] for row in rows.values_list("session", "player", "total", "rounds", "topped_up")}
        for (session_id, player_id), kept, right in differences(stored, replay_session_totals(sessions).changes):
            where = f"session {session_id}, player {player_id}"
            yield Finding(where, f"the total, rounds and top-ups are {kept}, and a replay gives {right}")


@club_check
def merges_lead_to_someone(club: Club) -> Iterator[Finding]:
    pointers = dict(club.players.values_list("pk", "merged_into"))
    for start in pointers:
        seen, player = {start}, pointers[start]
        while player in pointers and player not in seen:
            seen.add(player)
            player = pointers[player]
        if player is not None:
            yield Finding(f"player {start}", "their merge goes round in a circle, or out of the club")
