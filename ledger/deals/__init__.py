"""Rounds that the service deals and referees.

Start at `refereeing.py`. `hidden.py` alone opens the cards, and `seats.py` decides who holds each seat.
"""
