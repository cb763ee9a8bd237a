"""What a process remembers of a session from one round to the next, to save reading it again.

A memory is filed under the session's `changed_at` as the last round left it. Anything else that changes the session,
or merges its people, moves that on, and the memory is then never found.
"""

import threading
from collections.abc import Callable, Hashable
from datetime import datetime
from typing import Any, TypeVar

from ledger.play.models import Session

MOST_SESSIONS = 1000

Value = TypeVar("Value")

_kept: dict[int, tuple[datetime, "Memory"]] = {}
_keeping = threading.Lock()


class Memory(dict[Hashable, Any]):
    @classmethod
    def of(cls, session: Session) -> "Memory":
        changed_at, memory = _kept.get(session.pk, (None, {}))
        # A merge doesn't touch a closed session.
        return cls(memory if changed_at == session.changed_at and not session.closed_at else {})

    def recall(self, name: Hashable, read: Callable[[], Value]) -> Value:
        if name not in self:
            self[name] = read()
        value: Value = self[name]
        return value

    def keep_for(self, session: Session) -> None:
        with _keeping:
            _kept.pop(session.pk, None)
            _kept[session.pk] = session.changed_at, self
            if len(_kept) > MOST_SESSIONS:
                del _kept[next(iter(_kept))]
