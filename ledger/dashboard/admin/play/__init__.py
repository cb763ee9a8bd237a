"""Sessions, rounds, corrections, penalties and the journal."""
