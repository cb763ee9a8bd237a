"""A year or a season in review: its numbers, its awards, and each player's own."""
