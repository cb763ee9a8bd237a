"""A year or a season in review."""
