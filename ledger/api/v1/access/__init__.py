"""Accounts, groups, members and tokens."""
