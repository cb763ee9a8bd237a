from django.apps import AppConfig
from django.db.models.signals import post_migrate, pre_migrate
from django.utils.translation import gettext_lazy as _

from ledger.journal import guards


class JournalConfig(AppConfig):
    name = "ledger.journal"
    verbose_name = _("Journal")

    def ready(self) -> None:
        pre_migrate.connect(guards.before_migrations, sender=self)
        post_migrate.connect(guards.after_migrations, sender=self)
