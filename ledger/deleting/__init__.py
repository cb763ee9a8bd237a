"""Deleting a group or an account, and purging what is left."""
