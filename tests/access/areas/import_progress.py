from tests.access.table import admin_page

ROWS = [admin_page("imports/sheetimport/progress/")]
