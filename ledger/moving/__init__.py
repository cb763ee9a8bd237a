"""A group as one file: taking it along, and starting a group from it."""
