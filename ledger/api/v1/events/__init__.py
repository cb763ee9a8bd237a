"""The event feed and the live streams."""
