"""The outbox: a row for each change, written in the same transaction.

`kinds.py` lists them, `outbox.py` writes them and `feed.py` reads them.
"""
