"""The overview, standings, seasons and players' pages."""
