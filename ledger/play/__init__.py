"""Sessions, rounds, corrections, penalties and merges.

Start with `recording.py`, which plans what a scorer entered as new rounds. `settling.py` works out the scores and
touches nothing, and `storing.py` stores them under the club's lock. `versions.py` changes rounds that are stored.
"""
