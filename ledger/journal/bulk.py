"""How the journal keeps its order during a bulk write, which `ledger.play.bulk_writes` runs.

A bulk write begins by leaving a gap in the transactions' ids. Its own transactions go in above the gap, where the
models' managers hide them, and until it is published the club's other transactions take their ids from the gap. So a
club's ids still rise in the order in which they come into sight, and whoever reads on from an id never skips one.
"""

from collections.abc import Collection

from django.db import connection
from django.utils.translation import gettext as _

from ledger.bulk_rows import take_ids
from ledger.journal.models import BulkWrite, Transaction
from ledger.refusals import Busy

GAP = 500_000
GAP_ID_SQL = """(
    SELECT coalesce((
        SELECT t.id + 1 FROM journal_transaction t WHERE t.id >= b.gap_start AND t.id < b.first_id
        ORDER BY t.id DESC LIMIT 1
    ), b.gap_start)
    FROM journal_bulkwrite b WHERE b.club_id = %s AND b.state <> 'published'
)"""
"""The id that a club's next ordinary transaction must take, or NULL if the database may choose. Ask under its lock."""


def leave_gap() -> int:
    """Makes the database skip at least GAP ids, and gives the first id beyond them. Call it in a transaction."""
    if connection.vendor == "sqlite":
        return take_ids(Transaction, GAP)[-1] + 1
    with connection.cursor() as cursor:
        # Other clubs take ids between the two calls, so it jumps twice as far and uses only the upper half.
        sequence = "pg_get_serial_sequence('journal_transaction', 'id')"
        cursor.execute("SELECT pg_advisory_xact_lock(0, 0)")
        cursor.execute(f"SELECT setval({sequence}, nextval({sequence}) + {2 * GAP}) + 1")
        return int(cursor.fetchone()[0])


def gap_id(club_id: int) -> int | None:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {GAP_ID_SQL}", [club_id])
        found: int | None = cursor.fetchone()[0]
        return found


def refuse_if_held(club_id: int, transaction_ids: Collection[int]) -> None:
    """Refuses, with a 503, to reverse what a bulk write is reversing."""
    if (
        BulkWrite.objects.filter(club_id=club_id).exists()
        and Transaction._base_manager.filter(reverses__in=transaction_ids).exists()
    ):
        detail = _("This came from an import that is being undone. Try again in a moment.")
        raise Busy("busy", detail, retry_after=5)
