"""Webhooks: a club's events, posted to other servers.

Start at `subscriptions.py`, which is what an admin does. A message then goes through `queueing.py`, `sending.py` and
`retries.py`. `addresses.py` and `posting.py` keep it away from the operator's own network.
"""
