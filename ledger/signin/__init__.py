"""The pages that work without scripts: signing in by password or code, passwords, and the one-time links.

Start at `urls.py`. What they do is in `ledger.access` and `ledger.clubs.accounts`.
"""
