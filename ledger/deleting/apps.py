from django.apps import AppConfig


class DeletingConfig(AppConfig):
    name = "ledger.deleting"

    def ready(self) -> None:
        from ledger.deleting.erasures import make_final
        from ledger.play import hooks

        hooks.after_erasing.append(make_final)
