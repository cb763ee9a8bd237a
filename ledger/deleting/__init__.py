"""Having things gone: a group, a member's own name, and an account.

`groups.py` deletes a group and brings it back, `purging.py` removes its rows once its time is up, and `traces.py`
clears the database's files after that. `leaving.py` is for members and accounts, and `erasures.py` for the name that
one erases on the way out.
"""
