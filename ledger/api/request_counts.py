"""The old name of `ledger.request_counts`, kept because a release offered it."""

from ledger.request_counts import WINDOW_SECONDS, RequestCounts, request_counts

__all__ = ["WINDOW_SECONDS", "RequestCounts", "request_counts"]
