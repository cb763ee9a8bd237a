"""The clock leaps while the service runs. Nothing is closed or deleted for it, and no work waits for it."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session as SignIn
from django.utils import timezone

from config.tasks import clear_expired_sign_ins
from ledger.access.codes import DEVICE_CODE_LIFETIME
from ledger.access.models import Device
from ledger.access.rate_limits import RateLimit
from ledger.access.tasks import end_lapsed
from ledger.clock import ClockWatch
from ledger.clubs.roles import Role
from ledger.clubs.tokens import issue_token
from ledger.nights.tasks import tend
from ledger.play.abandoned import close_abandoned
from ledger.refusals import TooMany
from ledger.upkeep.models import LedgerCheck
from ledger.upkeep.verifying import check_clubs_that_are_due
from ledger.webhooks import sending
from ledger.webhooks.models import Delivery
from ledger.webhooks.tasks import trim_log
from tests.cast import Api
from tests.ledger.nights.room import Evening
from tests.ledger.webhooks.conftest import names, receiver, send  # noqa: F401


def sweep():
    for task in (close_abandoned, tend, end_lapsed, trim_log, clear_expired_sign_ins):
        task()


def test_a_clock_that_is_far_ahead_for_a_minute_ends_nothing(cast, api, clock):
    session, night = api.open(), Evening(api, 4)
    night.start(1)
    app = Api(issue_token(api.caller, "app", Role.VIEWER, timezone.now() + timedelta(days=1))[1])
    assert cast.owner.browser and SignIn.objects.exists()

    clock.leap(days=1000)
    clock.run(minutes=1)
    sweep()
    clock.leap(days=-1000)
    clock.run(minutes=1)
    sweep()

    assert [app.get(each)["closed"] for each in (session, *night.sessions(1))] == [False, False]
    assert (night.get()["ended_at"], SignIn.objects.count()) == (None, 1)


def test_a_laptop_that_was_off_for_two_days_is_believed_after_ten_minutes(api, clock):
    session = api.open()
    clock.leap(days=2)
    for _start in range(2):
        clock.watch = ClockWatch()
        clock.run(minutes=9)
        sweep()
        assert not api.get(session)["closed"]
    clock.run(minutes=2)
    sweep()
    assert api.get(session)["closed"]


def test_a_lock_out_from_a_clock_that_was_ahead_lasts_no_longer_than_any(db, clock):
    limit = RateLimit("guesses", 1, "Too many.", timedelta(minutes=15), guards_a_password=True)
    clock.leap(days=2)
    limit.spend("王")
    clock.leap(days=-2)

    limit.spend("王")
    with pytest.raises(TooMany, match="15 min"):
        limit.spend("王")


def test_a_sign_in_code_from_a_clock_that_was_ahead_is_not_good_for_days(cast, clock, settings):
    settings.SIGNUP_OPEN = True
    phone = Api(cast.nobody.create("/api/v1/users/", {"name": "阿强"})["token"])
    clock.leap(days=2)
    code = phone.create("/api/v1/account/device-code/")["code"]
    clock.leap(days=-2)

    assert cast.nobody.post("/api/v1/signin/code/", {"code": code}, 401)["code"] == "wrong_code"
    Device.objects.update(code_expires_at=timezone.now() + DEVICE_CODE_LIFETIME)
    assert cast.nobody.post("/api/v1/signin/code/", {"code": code}, None)["token"]


def test_webhooks_go_on_when_the_clock_is_set_back(api, clock, receiver, send, monkeypatch):  # noqa: F811
    api.create("webhooks/", {"url": receiver.url})
    api.open()
    send()
    Delivery.objects.update(next_attempt_at=timezone.now() + timedelta(seconds=5), failures=1)
    clock.leap(hours=-1)
    monkeypatch.setattr(sending, "_work_a_shift", lambda webhook: sending._free_senders.release())

    assert len(sending.start_senders()) == 1
    send()
    assert len(receiver.received) == 2


def test_the_daily_check_doesnt_wait_for_a_day_that_never_was(cast, clock):
    clock.leap(days=30)
    check_clubs_that_are_due()
    clock.leap(days=-30)
    check_clubs_that_are_due()
    assert LedgerCheck.objects.get().finished_at <= timezone.now()
