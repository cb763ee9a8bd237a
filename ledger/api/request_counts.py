"""The released address of `ledger.request_counts`."""

from ledger.request_counts import WINDOW_SECONDS, RequestCounts, request_counts

__all__ = ["WINDOW_SECONDS", "RequestCounts", "request_counts"]
