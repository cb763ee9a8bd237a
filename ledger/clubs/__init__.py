"""Clubs and who belongs to them: accounts, members, roles, tokens, one-time links, players and claims.

Start at `callers.py`, since every service function takes a `Caller`, and `locking.py`, since every write takes the
club's lock. Signing up, devices and join links are in `ledger.access`.
"""
