from typing import Any

from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    def _configure_connection(self, connection: Any) -> bool:
        # The planner prices the clauses that hide bulk writes as if they ran for every row, and would spend up to
        # half a second compiling a query that takes a millisecond.
        connection.execute("SET jit = off")
        super()._configure_connection(connection)  # type: ignore[misc]
        return True

    def chunked_cursor(self) -> Any:
        """A server-side cursor only within a transaction: after one, a pooler may hand over another connection.

        Exports and checks read in a transaction, so they still stream.
        """
        return super().chunked_cursor() if self.in_atomic_block else self.cursor()
