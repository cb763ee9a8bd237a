"""How the service is configured and started: settings, URLs, ASGI, Celery, logs and the database backends.

Start at `settings.py`. `management/commands/serve.py` runs everything in one process, `web.py` beside it runs only the
web server, and `asgi.py` stacks the layers that a request passes through.
"""

from config.celery import app as celery_app

__all__ = ["celery_app"]
