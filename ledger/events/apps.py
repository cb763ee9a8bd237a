from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _

from ledger.events import listening


class EventsConfig(AppConfig):
    name = "ledger.events"
    verbose_name = _("Events")

    def ready(self) -> None:
        post_migrate.connect(listening.after_migrations, sender=self)
