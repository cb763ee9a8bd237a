"""A group's file: writing one, and starting a group from one. docs/clubs/club-file.md describes the format.

Start at tables.py, which says what the file holds. packing.py writes it, and arriving.py reads it.
"""
