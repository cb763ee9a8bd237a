"""The pages for phones: shells that load ES modules from `static/pad/`, which are clients of the public API.

Start at `urls.py`. `static/pad/table/` is the score sheet and its offline queue, and `offline.py` the service worker.
"""
