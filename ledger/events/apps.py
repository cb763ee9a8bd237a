from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _

from ledger.events import bells


class EventsConfig(AppConfig):
    name = "ledger.events"
    verbose_name = _("Events")

    def ready(self) -> None:
        post_migrate.connect(bells.after_migrations, sender=self)
