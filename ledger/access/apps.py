from importlib import import_module

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.utils.module_loading import autodiscover_modules

# These add to `credentials.KINDS` as they are imported, and so does each app's `outlets.py`.
CREDENTIALS = ("clubs.tokens", "clubs.links", "access.joining", "sharing.links", "deals.seats")


class AccessConfig(AppConfig):
    name = "ledger.access"

    def ready(self) -> None:
        from ledger.access import browsers

        user_logged_in.connect(browsers.note_sign_in)
        user_logged_out.connect(browsers.note_sign_out)
        for module in CREDENTIALS:
            import_module(f"ledger.{module}")
        autodiscover_modules("outlets")
