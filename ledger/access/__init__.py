"""How people get in and stay in, and what a stranger's group may cost.

Start at `signup.py` (accounts and groups) and `joining.py` (the link for everybody). `devices.py` holds every sign-in,
which `browsers.py`, `passwords.py` and `codes.py` make. `limits.py` states the limits, and `outlets.py` pauses what a
former admin set up. Roles, memberships and claims are in `ledger.clubs`.
"""
