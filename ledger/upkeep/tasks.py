from celery import shared_task

from ledger.upkeep.automatic_backups import back_up_if_due
from ledger.upkeep.verifying import check_clubs_that_are_due


@shared_task(name="upkeep.verify_ledgers")
def verify_ledgers() -> None:
    check_clubs_that_are_due()


@shared_task(name="upkeep.back_up")
def back_up() -> None:
    back_up_if_due()
