"""The database itself refuses to let history change, whatever SQL is sent. These tests really commit."""

import sqlite3

import pytest
from django.db import IntegrityError, connection, transaction

from ledger.journal import guards
from ledger.journal.models import Account, Entry, Transaction
from tests.cast import BLACK_SWEEP

pytestmark = pytest.mark.django_db(transaction=True)

NEW_TRANSACTION = """
    INSERT INTO journal_transaction
        (id, club_id, game, kind, day, entry_count, reverses_id, reference, actor, created_at)
    SELECT {id}, club_id, game, kind, day, {count}, {reverses}, reference, actor, created_at
    FROM journal_transaction WHERE id = {old}"""
NEW_ENTRY = "INSERT INTO journal_entry (transaction_id, position, account_id, amount) VALUES ({}, {}, {}, {})"


@pytest.fixture
def old(api):
    api.create(api.open() + "rounds/", BLACK_SWEEP)
    return Transaction.objects.get()


def commit(*statements):
    with transaction.atomic(), connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


def posting(old, amounts, *, count=None, id=9_000_000, reverses="NULL", account=None):
    account = account or old.entries.first().account_id
    header = NEW_TRANSACTION.format(id=id, count=count or len(amounts), reverses=reverses, old=old.pk)
    return [header, *(NEW_ENTRY.format(id, position, account, amount) for position, amount in enumerate(amounts))]


def assert_refused(*statements):
    before = list(Entry.objects.values_list()), list(Transaction.objects.values_list())
    with pytest.raises(IntegrityError):
        commit(*statements)
    assert (list(Entry.objects.values_list()), list(Transaction.objects.values_list())) == before


def test_history_cant_be_updated_deleted_or_replaced(old):
    statements = [
        "UPDATE journal_entry SET amount = -amount",
        "UPDATE journal_transaction SET day = '2020-01-01'",
        "UPDATE journal_account SET game = 'niuniu'",
        "DELETE FROM journal_entry",
        "DELETE FROM journal_transaction",
        "DELETE FROM journal_account",
    ]
    if connection.vendor == "sqlite":
        statements += [
            f"INSERT OR REPLACE INTO journal_{table} SELECT * FROM journal_{table}"
            for table in ("entry", "transaction", "account")
        ]
    else:
        statements.append("TRUNCATE journal_entry")
    for statement in statements:
        assert_refused(statement)


def test_only_a_whole_balanced_transaction_commits(old):
    assert_refused(*posting(old, [5, -4]))
    assert_refused(*posting(old, [5], count=2))
    assert_refused(*posting(old, [5, -5], count=3))
    assert_refused(*posting(old, [], count=2))
    assert_refused(*posting(old, [5, -5, 0], count=2))

    commit(*posting(old, [5, -5]))
    assert Transaction.objects.count() == 2


def test_not_even_a_balanced_pair_can_be_added_to_an_old_transaction(old):
    account = old.entries.first().account_id

    for first in (4, 0, -2):
        assert_refused(NEW_ENTRY.format(old.pk, first, account, 7), NEW_ENTRY.format(old.pk, first + 1, account, -7))


def test_an_entry_cant_go_to_another_game_or_club(old, cast):
    for club, game in ((old.club, "niuniu"), (cast.outsider.caller.club, "niugui")):
        assert_refused(*posting(old, [5, -5], account=Account.objects.create(club=club, game=game).pk))


def test_an_entry_needs_an_account_and_a_transaction_that_exist(old):
    assert_refused(*posting(old, [5, -5], account=8_000_000))
    assert_refused(NEW_ENTRY.format(8_000_000, 0, old.entries.first().account_id, 0))


def test_a_transaction_is_reversed_once(old):
    commit(*posting(old, [0, 0], reverses=old.pk))

    assert_refused(*posting(old, [0, 0], id=9_000_001, reverses=old.pk))


def test_the_triggers_are_there_after_migrating_and_their_loss_is_noticed():
    assert guards.missing() == []
    guards.remove()
    assert "journal_entry_fits" in guards.missing()
    guards.install()
    assert guards.missing() == []


if connection.vendor == "sqlite":

    def test_a_sqlite_client_that_ignores_foreign_keys_cant_leave_half_a_transaction(old):
        client = sqlite3.connect(connection.settings_dict["NAME"])
        with pytest.raises(sqlite3.IntegrityError, match="foreign_keys"):
            client.execute(posting(old, [], count=2)[0])
        client.close()
