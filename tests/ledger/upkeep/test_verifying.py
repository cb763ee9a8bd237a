"""verify_ledger catches each kind of damage, done here with the triggers lifted."""

from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import F

from ledger.journal import guards
from ledger.play.models import Round
from ledger.upkeep.models import LedgerCheck
from ledger.upkeep.verifying import check_clubs_that_are_due, club_findings
from tests.cast import BLACK_SWEEP, SOLO_WIN

FIRST = "(SELECT transaction_id FROM play_round WHERE number = 1)"
REVERSALS = "(SELECT id FROM journal_transaction WHERE reverses_id IS NOT NULL)"
DAMAGE = {
    "sum to +1": f"UPDATE journal_entry SET amount = amount + 1 WHERE transaction_id = {FIRST} AND position = 0",
    "sealed with 4 entries, and has 3": f"DELETE FROM journal_entry WHERE transaction_id = {FIRST} AND position = 0",
    "sealed with 4 entries, and has 6": f"""
        INSERT INTO journal_entry (transaction_id, position, account_id, amount)
        SELECT transaction_id, position + 4, account_id, amount FROM journal_entry
        WHERE transaction_id = {FIRST} AND position < 2""",
    "round 1: its players and points": f"UPDATE journal_entry SET amount = -amount WHERE transaction_id = {FIRST}",
    "round 1: it is niugui on": f"UPDATE journal_transaction SET day = '2020-01-01' WHERE id = {FIRST}",
    "another club or game": "UPDATE journal_account SET game = 'niuniu' WHERE player_id IS NULL",
    "doesn't mirror": f"UPDATE journal_entry SET amount = 2 * amount WHERE transaction_id IN {REVERSALS}",
    "no longer stands, yet": "UPDATE journal_transaction SET reverses_id = NULL",
    "accounts for it": "DELETE FROM play_adjustment",
    "the journal gives": "UPDATE journal_dailytotal SET total = total + 1",
    "its total and rounds are []": "DELETE FROM journal_dailytotal",
    "a replay gives": "UPDATE play_sessiontotal SET rounds = rounds + 1",
    "settles again to [6, -6, 6, -6]": """UPDATE play_round SET rules = '{"base": 3}' WHERE number = 1""",
    "no longer settles": """UPDATE play_round SET entered = '{"finish": []}' WHERE number = 1""",
    "don't pair up": "UPDATE play_round SET scores = '[1]' WHERE number = 1",
    "void, yet has": "UPDATE play_round SET action = 'voided' WHERE number = 1",
    "has no transaction": "UPDATE play_round SET action = 'recorded' WHERE number = 3",
    "history has a gap": "DELETE FROM play_earlierversion",
    "aren't numbered": "DELETE FROM play_round WHERE number = 1",
    "penalty or bonus": "UPDATE play_adjustment SET amount = 9",
    "in a circle": "UPDATE clubs_player SET merged_into_id = id",
}


@pytest.fixture(autouse=True)
def _an_evening(api):
    session = api.open()
    for _ in range(3):
        api.create(session + "rounds/", BLACK_SWEEP)
    api.put(session + "rounds/2/", {**SOLO_WIN, "reason": "misheard"})
    api.post(session + "rounds/3/void/", {"reason": "misdeal"})
    api.create(session + "adjustments/", {"player": api.ids()["王"], "amount": -1, "reason": "late"})
    # PostgreSQL won't drop a trigger that still has checks to make.
    connection.check_constraints()


def damage(statement):
    guards.remove()
    with connection.cursor() as cursor:
        cursor.execute(statement)
    connection.check_constraints()
    guards.install()


def verify():
    output = StringIO()
    try:
        call_command("verify_ledger", stdout=output)
    except CommandError as error:
        return error.returncode, output.getvalue()
    return 0, output.getvalue()


def test_a_sound_ledger_passes_and_a_damaged_one_says_what_and_where(cast):
    assert verify() == (0, "The ledger holds. Clubs checked: 1.\n")
    damage(DAMAGE["sum to +1"])

    status, output = verify()
    assert status == 1
    assert f"club hechi, transaction {Round.objects.get(number=1).transaction_id}: its entries sum to +1" in output
    assert "sum to +1" in LedgerCheck.objects.get().faults[0]


@pytest.mark.parametrize("words", DAMAGE)
def test_each_kind_of_damage_is_found(cast, words):
    damage(DAMAGE[words])

    faults = [str(each) for each in club_findings(cast.club) if not each.warning]
    assert any(words in fault for fault in faults), faults


def test_a_missing_trigger_is_a_fault():
    guards.remove()

    status, output = verify()
    assert (status, "journal_entry_fits is missing" in output) == (1, True)


def test_a_difference_under_newer_rules_code_is_only_a_warning(api):
    Round.objects.filter(number=1).update(rules={"base": 3}, rules_version=0)

    status, output = verify()
    assert (status, output.startswith("Warning: ")) == (0, True)
    shown = api.get(f"sessions/{Round.objects.first().session_id}/rounds/1/")
    assert (shown["scores"], shown["explanation"][0]["code"]) == ([2, -2, 2, -2], "older_rules_code")


def test_derived_totals_can_be_rebuilt(cast):
    damage(DAMAGE["the journal gives"])
    damage("DELETE FROM play_sessiontotal")
    assert club_findings(cast.club)

    call_command("rebuild_totals", stdout=StringIO())
    assert club_findings(cast.club) == []


def test_the_nightly_check_runs_once_a_day_and_again_if_it_died():
    check_clubs_that_are_due()
    damage(DAMAGE["a replay gives"])
    check_clubs_that_are_due()
    assert LedgerCheck.objects.get().faults == []

    LedgerCheck.objects.update(started_at=F("started_at") - timedelta(days=1))
    check_clubs_that_are_due()
    assert LedgerCheck.objects.get().faults

    LedgerCheck.objects.update(started_at=F("started_at") - timedelta(hours=2), finished_at=None)
    check_clubs_that_are_due()
    assert LedgerCheck.objects.get().finished_at
