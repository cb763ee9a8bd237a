from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.utils.module_loading import autodiscover_modules


class AccessConfig(AppConfig):
    name = "ledger.access"

    def ready(self) -> None:
        from ledger.access import browsers, outlets
        from ledger.clubs import members

        user_logged_in.connect(browsers.note_sign_in)
        user_logged_out.connect(browsers.note_sign_out)
        members.after_losing_admin.append(outlets.pause_outlets_of)
        autodiscover_modules("outlets")
