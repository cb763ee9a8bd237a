from datetime import UTC, datetime, timedelta

from celery import Celery
from django.conf import settings
from django.utils.module_loading import import_string

from config import celery_app


def test_tasks_keep_their_intervals_when_the_clock_is_set_back(monkeypatch):
    elapsed, wall, sent = 0, datetime(2026, 3, 1, tzinfo=UTC), []
    app = Celery(set_as_current=False, broker="memory://")
    app.conf.update(result_expires=None, beat_schedule={str(n): {"task": "t", "schedule": n} for n in (1, 3)})
    monkeypatch.setattr(app, "now", lambda: wall + timedelta(seconds=elapsed))
    monkeypatch.setattr("config.beat.monotonic", lambda: elapsed)
    beat = import_string(settings.CELERY_BEAT_SCHEDULER)(app)
    monkeypatch.setattr(beat, "apply_entry", lambda entry, producer: sent.append((elapsed, entry.name)))

    while elapsed <= 6:
        if elapsed == 2:
            wall -= timedelta(hours=8)
        elapsed += beat.tick()

    assert [at for at, name in sent if name == "1"] == [1, 2, 3, 4, 5, 6]
    assert [at for at, name in sent if name == "3"] == [3, 6]


def test_every_task_is_swept_up():
    celery_app.loader.import_default_modules()
    ours = {name for name in celery_app.tasks if not name.startswith("celery.")}

    assert ours == {each["task"] for each in settings.CELERY_BEAT_SCHEDULE.values()}
