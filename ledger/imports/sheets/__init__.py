"""Reads score sheets as people save them. Nothing here touches the database; `reading.read_sheet` is the way in.

`files` gives tabs of text, `layouts` finds their tables, and `columns` gives each column a role. `gathering` brings
a table of names and scores to a column for each player, so that `rows`, `timing` and `scoring` see one shape.
`accounting` holds them all to one rule: no number goes unaccounted for. Where scores are in doubt, they ask.
"""
