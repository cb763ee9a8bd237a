from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class DealsConfig(AppConfig):
    name = "ledger.deals"
    verbose_name = _("Refereed rounds")

    def ready(self) -> None:
        from ledger.deals.models import is_dealing
        from ledger.play import hooks

        hooks.round_in_hand.append(is_dealing)
