from tests.access.table import ANYONE, Row

ROWS = [Row("GET", "privacy/", ANYONE)]
