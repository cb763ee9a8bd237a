"""The points: accounts, and transactions that are append-only, sealed and zero-sum.

Start at `posting.py`, which writes them. `guards/` holds the triggers by which the database itself keeps the rules.
"""
