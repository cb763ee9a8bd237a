from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ImportsConfig(AppConfig):
    name = "ledger.imports"
    verbose_name = _("Imports")

    def ready(self) -> None:
        from ledger.imports.remembered import forget_names
        from ledger.play import hooks

        hooks.after_erasing.append(forget_names)
