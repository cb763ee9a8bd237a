from tests.access.table import VIEWER, api

ROWS = [
    api("GET", "claims/", VIEWER),
    api("POST", "players/{player_id}/claim/", VIEWER),
    api("DELETE", "players/{player_id}/claim/", VIEWER),
]
