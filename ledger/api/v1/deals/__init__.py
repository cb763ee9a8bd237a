"""Refereed rounds."""
