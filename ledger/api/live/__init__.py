"""Live streams and long polls.

A Django view authorises the request and gives its first answer. `open_requests` then keeps it waiting on the event
loop, with no thread or database connection of its own, and the `hub` feeds it.
"""
