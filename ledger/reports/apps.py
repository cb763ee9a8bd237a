from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ReportsConfig(AppConfig):
    name = "ledger.reports"
    verbose_name = _("Reports")

    def ready(self) -> None:
        from ledger.play import hooks
        from ledger.reports.naming import forget_titles

        hooks.after_erasing.append(forget_titles)
