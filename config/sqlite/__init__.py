"""Django's SQLite backend, with every write to a file taking its turn."""
