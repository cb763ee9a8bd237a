"""The program that reads photos for `service`. It loads no Django, and answers in JSON, so it is trusted with nothing.

It prints an empty line once it is ready. A job on standard input is a line of JSON, `[function, length, *arguments]`,
and then the photo's bytes. The answer is a line with `result` or `refused`. It ends when its input does.
"""

import cmath
import json
import math
import os
import signal
import sys
from typing import Any

from ledger.photos.choosing import choose_cards
from ledger.photos.pictures import Unreadable, open_photo, upright_picture
from ledger.photos.reading import load_networks, sight

# With the libraries' code, which doesn't count towards it, the process stays under 500 MB.
MOST_DATA_BYTES = 440 * 10**6


def count_pixels(data: bytes) -> int:
    with open_photo(data) as photo:
        return photo.width * photo.height


def read_cards(data: bytes, count: int | None) -> list[dict[str, Any]]:
    picture, (width, height) = upright_picture(data)
    cards: list[dict[str, Any]] = []
    for card, sure, index in choose_cards(picture, sight(picture), count):
        corners = index.scaled(max(width, height) / max(picture.size)).corners()
        xs = [min(width, max(0, round(corner.real))) for corner in corners]
        ys = [min(height, max(0, round(corner.imag))) for corner in corners]
        angle = round(math.degrees(cmath.phase(index.across)))
        cards.append({"card": card, "sure": sure, "box": [min(xs), min(ys), max(xs), max(ys)], "angle": angle})
    return sorted(cards, key=lambda each: each["box"][0] + each["box"][2])


def _answer(function: str, length: int, *arguments: Any) -> dict[str, Any]:
    work: Any = {"count_pixels": count_pixels, "read_cards": read_cards}[function]
    try:
        return {"result": work(sys.stdin.buffer.read(length), *arguments)}
    except Unreadable as error:
        return {"refused": error.args}


def main() -> None:
    # Ctrl-C is the server's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        import resource

        # A core dump would keep a copy of the photo.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # Other systems ignore this one, or refuse it. There the limits on pixels are what bounds the memory.
        if sys.platform == "linux":
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_DATA_BYTES, MOST_DATA_BYTES))
    # A library may print to standard output.
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    load_networks()
    print(file=answers, flush=True)
    for job in sys.stdin.buffer:
        print(json.dumps(_answer(*json.loads(job))), file=answers, flush=True)


if __name__ == "__main__":
    main()
