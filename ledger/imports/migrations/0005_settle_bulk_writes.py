"""Settles the imports and undos that format 2 made in many transactions, where one was left half made.

Its rows lay hidden until it was published: transactions from `first_id` up, and sessions and players in a holding club.
"""

from typing import Any

from django.db import migrations

OWN = "(SELECT id FROM journal_transaction WHERE club_id = %(club)s AND id >= %(first)s)"
DISCARD = [
    f"""DELETE FROM play_earlierversion
        WHERE transaction_id IN (SELECT reverses_id FROM journal_transaction WHERE id IN {OWN})""",
    *(
        f"DELETE FROM {table} WHERE transaction_id IN {OWN}"
        for table in ("play_round", "play_adjustment", "journal_remark", "journal_entry")
    ),
    f"DELETE FROM journal_transaction WHERE id IN {OWN}",
    "DELETE FROM play_sessiontotal WHERE session_id IN (SELECT id FROM play_session WHERE club_id = %(holding)s)",
    "DELETE FROM play_session WHERE club_id = %(holding)s",
    "DELETE FROM journal_account WHERE player_id IN (SELECT id FROM clubs_player WHERE club_id = %(holding)s)",
    "DELETE FROM clubs_player WHERE club_id = %(holding)s",
]
# An undo that was published had only its rounds' own rows left to rewrite.
FINISH = [
    f"""UPDATE play_round SET version = version + 1, action = 'voided', transaction_id = NULL,
        actor = r.actor, reason = m.reason, written_at = r.created_at
    FROM journal_transaction r JOIN journal_remark m ON m.transaction_id = r.id
    WHERE r.id IN {OWN} AND play_round.transaction_id = r.reverses_id"""
]
END = ["DELETE FROM journal_bulkwrite WHERE club_id = %(club)s", "DELETE FROM clubs_club WHERE id = %(holding)s"]


def settle(apps: Any, schema_editor: Any) -> None:
    with schema_editor.connection.cursor() as cursor:
        cursor.execute("SELECT state, club_id, holding_club_id, first_id FROM journal_bulkwrite")
        for state, club, holding, first in cursor.fetchall():
            for statement in (FINISH if state == "published" else DISCARD) + END:
                cursor.execute(statement, {"club": club, "holding": holding, "first": first})


class Migration(migrations.Migration):
    dependencies = [("imports", "0004_bulk_write"), ("play", "0004_closed_sessions_by_day")]
    run_before = [("play", "0005_finish_long_changes")]
    operations = [migrations.RunPython(settle, migrations.RunPython.noop)]
