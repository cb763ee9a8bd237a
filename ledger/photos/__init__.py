"""Reads playing cards from a photo."""
