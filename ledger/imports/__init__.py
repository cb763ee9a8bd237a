"""Score sheets in. `sheets` reads a file, `planning` says what an import would do, and `importing` writes or undoes it.

Start at `planning.read_for_club`.
"""
