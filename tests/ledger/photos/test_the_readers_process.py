"""Photos are parsed in a process of their own, under limits."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from ledger.photos import process, service
from ledger.refusals import TooLarge
from tests.servers import wait_until

pytest.importorskip("onnxruntime")

from PIL import Image

from tests.ledger.photos.drawn_hands import hand_picture, saved

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")]
HAND = "3S 7H KC 4D 5S"


@pytest.fixture
def reader(monkeypatch):
    monkeypatch.setattr(service, "_reader", reader := process.ReaderProcess())
    yield reader
    reader._end()


def codes(photo):
    return " ".join(each.card for each in service.read_photo(photo))


def bytes_in_use(reader, measure):
    return 1024 * int(re.search(rf"{measure}:\s+(\d+)", Path(f"/proc/{reader._process.pid}/status").read_text())[1])


def test_the_server_loads_no_decoder_even_to_read_a_photo_and_turns_telemetry_off():
    script = """
import django, os, sys
django.setup()
import config.urls, ledger.pad.templatetags.camera
from ledger.photos.service import check_photo, read_photo
photo = sys.stdin.buffer.read()
print(check_photo(photo), read_photo(photo)[0].card, os.environ["ORT_DISABLE_TELEMETRY"], *sys.modules)
"""
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    printed = subprocess.check_output([sys.executable, "-c", script], input=saved(hand_picture(HAND)), env=environment)

    pixels, card, telemetry_off, *loaded = printed.decode().split()
    assert (pixels, card, telemetry_off) == (str(1200 * 900), "3S", "1")
    assert set(service.LIBRARIES).isdisjoint(loaded)


def test_the_largest_photos_are_read_in_under_500_mb(reader):
    def large(*size):
        return hand_picture(HAND).resize(size, Image.Resampling.NEAREST)

    assert codes(saved(Image.new("LA", (8000, 8000)), "PNG", compress_level=1)) == ""
    assert codes(saved(large(6980, 5240), progressive=True, subsampling=0)) == HAND
    assert codes(saved(large(4608, 3456), "WEBP", lossless=True, method=0)) == HAND
    assert codes((Path(__file__).parent / "made_up_hand_50_megapixels.heic").read_bytes()) == HAND
    assert bytes_in_use(reader, "VmHWM") < 500 * 10**6
    with pytest.raises(TooLarge, match="16"):
        service.check_photo(saved(Image.new("RGB", (4100, 4000)), "WEBP", lossless=True, method=0))


def test_a_photo_that_runs_out_of_time_or_memory_is_refused_and_the_next_is_read(reader, monkeypatch):
    import resource

    photo = saved(hand_picture(HAND))
    assert codes(photo) == HAND
    assert resource.prlimit(reader._process.pid, resource.RLIMIT_DATA)[1] < 500 * 10**6
    resource.prlimit(reader._process.pid, resource.RLIMIT_DATA, [bytes_in_use(reader, "VmData") + 10**7] * 2)
    with pytest.raises(TooLarge, match=r"time or memory|时间或内存"):
        codes(saved(Image.new("RGB", (4000, 4000)), "PNG", compress_level=1))
    assert codes(photo) == HAND

    stuck = reader._process
    stuck.send_signal(signal.SIGSTOP)
    with monkeypatch.context() as patch, pytest.raises(TooLarge):
        patch.setattr(process, "JOB_SECONDS", 0.1)
        codes(photo)
    assert stuck.returncode == -signal.SIGKILL
    assert codes(photo) == HAND


def test_warming_up_starts_the_one_process_that_then_reads_and_ends_when_idle(reader, client, db, monkeypatch):
    def warm_up():
        assert client.post("/api/v1/cards/warm-up/", content_type="application/json").json() == {}
        return reader._process

    started = warm_up()
    assert warm_up() is started
    assert codes(saved(hand_picture(HAND))) == HAND
    assert reader._process is started

    monkeypatch.setattr(process, "IDLE_SECONDS", 0.05)
    warm_up()
    wait_until(lambda: started.returncode is not None, "the idle reader to end")
