"""Club nights and tournaments: who came, who sits where in each seating, and how they are placed.

A night opens ordinary sessions, and reads its standings from them. Start at `organising` (opening a night and its
settings), `running` (seatings start and end) and `standings`. `planner/` and `ranking` are pure, with no database.
"""
