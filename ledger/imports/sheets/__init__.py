"""Reads score sheets as people save them. Nothing here touches the database; `reading.read_sheet` is the way in."""
