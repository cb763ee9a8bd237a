"""Checks a club that has arrived as a whole, before anyone can see it."""

import re
from collections.abc import Iterator

from ledger.clubs.models import Club
from ledger.db.snapshots import one_snapshot
from ledger.journal.models import Transaction
from ledger.moving.archive import damaged
from ledger.moving.row_checks import Arrival
from ledger.moving.unpacking import refusing_in
from ledger.nights.models import Night
from ledger.nights.results import result_of
from ledger.nights.state import NightState
from ledger.play.models import Adjustment, EarlierVersion, Round
from ledger.upkeep.findings import Finding
from ledger.upkeep.verifying import club_findings

# By the word with which a finding names a row, its table in the file.
_NAMED = {
    "session": "sessions",
    "transaction": "journal",
    "player": "players",
    "night": "nights",
    "bonus": "adjustments",
    "deal": "deals",
}


def verify(arrival: Arrival) -> None:
    """Refuses the club unless it passes `verify_ledger`, and the checks of what the ledger itself can't get wrong."""
    club = arrival.club
    with one_snapshot():
        findings = [*_wrong_references(club), *_wrong_nights(arrival)]
    for finding in findings or [each for each in club_findings(club) if not each.warning]:
        where = finding.where.removeprefix(f"club {club.slug}, ")
        raise damaged(_with_the_files_ids(where, arrival), _with_the_files_ids(finding.what, arrival))


def _with_the_files_ids(text: str, arrival: Arrival) -> str:
    def theirs(found: re.Match[str]) -> str:
        return f"{found[1]} {arrival.ids[_NAMED[found[1]]].theirs(int(found[2]))}"

    return re.sub(rf"\b({'|'.join(_NAMED)}) (\d+)", theirs, text)


def _wrong_references(club: Club) -> Iterator[Finding]:
    """Reports each transaction whose kind and reference aren't those of what caused it."""
    posted = ("transaction", "transaction__kind", "transaction__reference")
    causes = [
        Round.objects.filter(session__club=club).values_list(*posted, "session", "number"),
        EarlierVersion.objects.filter(club=club).values_list(*posted, "round__session", "round__number"),
        Adjustment.objects.filter(club=club).values_list(*posted, "session"),
    ]
    for rows in causes:
        for pk, kind, reference, *cause in rows.exclude(transaction=None).iterator():
            right = {name: value for name, value in zip(("session", "round"), cause, strict=False) if value}
            if (kind, reference) != ("round" if len(cause) == 2 else "adjustment", right):
                yield Finding(f"transaction {pk}", "its kind or reference isn't that of its cause")
    reversals = Transaction.objects.filter(club=club).exclude(reverses=None)
    for pk, *both in reversals.values_list(
        "pk", "reference", "game", "reverses__reference", "reverses__game"
    ).iterator():
        if both[:2] != both[2:]:
            yield Finding(f"transaction {pk}", "its reference or game isn't that of what it reverses")


def _wrong_nights(arrival: Arrival) -> Iterator[Finding]:
    """Works out each night's result, and reports a night that couldn't be resumed."""
    for night in Night.objects.filter(club=arrival.club).iterator():
        with refusing_in(f"nights.jsonl, id {arrival.ids['nights'].theirs(night.pk)}"):
            result_of(state := NightState(night))
        count, interrupted = len(state.seatings), night.interrupted or {"running": None, "sessions": [], "dropped": []}
        dropped = [each["number"] for each in interrupted["dropped"]]
        own = arrival.club.sessions.filter(at_night__seating__night=night).values_list("pk", flat=True)
        in_order = dropped == list(range(count + 1, count + 1 + len(dropped))) and interrupted["running"] in (
            None,
            count,
        )
        if not in_order or not set(interrupted["sessions"]) <= set(own):
            yield Finding(f"night {night.pk}", "what its end interrupted doesn't fit its seatings")
