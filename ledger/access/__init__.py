"""How people get in and stay in, and what a stranger's group may cost.

Start at `signup.py` (accounts and groups) and `joining.py` (the link for everybody). `devices.py` holds every sign-in,
which `browsers.py`, `passwords.py` and `codes.py` make. `coming_back.py` and `new_phones.py` let in a member who has
none left. `limits.py` states the limits, and `outlets.py` holds what is paused. Roles, memberships, claims and the rule
by which a credential ends are in `ledger.clubs`.
"""
