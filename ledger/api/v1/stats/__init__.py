"""Standings, seasons and statistics."""
