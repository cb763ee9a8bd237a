"""The points: accounts, and transactions that are append-only, sealed and zero-sum.

Start at `posting.py`, which writes them. `bulk_posting.py` writes many at once, which `bulk.py` keeps hidden until they
are published. `guards/` holds the triggers by which the database itself keeps the rules.
"""
