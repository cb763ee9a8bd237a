"""Importing score sheets."""
