"""Table links, QR codes, and the addresses at which phones reach the server. Start at `links.py`."""
