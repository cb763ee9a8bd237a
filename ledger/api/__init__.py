"""The HTTP API. `v1/` has the routes, a folder for each app.

Start at `routes.py`, which every route goes through: who may call it, refusals and idempotency keys. `live/` holds
streams open, and `openapi/` writes the document.
"""
