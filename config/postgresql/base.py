from typing import Any

from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    def chunked_cursor(self) -> Any:
        """A server-side cursor only within a transaction: after one, a pooler may hand over another connection.

        Exports and checks read in a transaction, so they still stream.
        """
        return super().chunked_cursor() if self.in_atomic_block else self.cursor()
