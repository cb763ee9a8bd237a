"""A year or a season in review: its numbers, its awards, and each player's own.

Start at `reviews.review_of`. It reads the period's derived rows once (`play`), and makes all of `values` from them.
"""
