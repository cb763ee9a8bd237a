from tests.access.table import VIEWER, api

ROWS = [api("GET", "review/", VIEWER), api("GET", "players/{player_id}/review/", VIEWER)]
