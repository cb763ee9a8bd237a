from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class DealsConfig(AppConfig):
    name = "ledger.deals"
    verbose_name = _("Refereed rounds")
