"""A club's settings and its players."""
