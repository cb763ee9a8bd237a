"""Standings, seasons and leagues, players' figures, ratings and the public link.

`standings` and `player_figures` answer the pages. Most figures come from derived tables, which `catching_up` fills in
the background by way of `replay`; `progress` says how far they can be believed.
"""
