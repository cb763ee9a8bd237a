from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class NightsConfig(AppConfig):
    name = "ledger.nights"
    verbose_name = _("Club nights")

    def ready(self) -> None:
        from ledger.nights import following, progress
        from ledger.play import hooks

        limited = {hooks.RoundWrite.NEW, hooks.RoundWrite.DEALT, hooks.RoundWrite.RESTORED}
        hooks.rules.append(hooks.Rule(limited, progress.refuse_extra_rounds, progress.is_at_a_night))
        hooks.admins_only.append(progress.is_at_a_night)
        hooks.takes_late_rounds.append(progress.takes_late_rounds)
        hooks.after_reseating.append(following.follow_reseating)
        hooks.after_merging.append(following.follow_merge)
