from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class NightsConfig(AppConfig):
    name = "ledger.nights"
    verbose_name = _("Club nights")

    def ready(self) -> None:
        from ledger.nights import following, progress
        from ledger.play import hooks

        hooks.before_rounds.append(progress.refuse_extra_rounds)
        hooks.after_reseating.append(following.follow_reseating)
        hooks.after_merging.append(following.follow_merge)
        hooks.typed_about.append(following.typed_about)
