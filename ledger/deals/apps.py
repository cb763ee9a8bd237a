from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class DealsConfig(AppConfig):
    name = "ledger.deals"
    verbose_name = _("Refereed rounds")

    def ready(self) -> None:
        from ledger.play import hooks

        hooks.round_in_hand.append(lambda session: session.deals.filter(ended_at=None).exists())
