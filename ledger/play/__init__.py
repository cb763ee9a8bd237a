"""Sessions, rounds, corrections, penalties and merges.

Start with `recording.py`, which turns what a scorer entered into rounds. Every kind of write to a round then takes the
same two steps: `settling.py` works out the scores and touches nothing, and `storing.py` checks the rules and stores.
"""
