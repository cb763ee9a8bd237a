"""Niuniu with wild jokers (癫子牛牛): five cards each, every player against the banker."""
