"""How well and how quickly the cards in a folder of labelled photos are read.

    uv run python -m tests.benchmarks.photos FOLDER

FOLDER/labels.jsonl has a line for each photo, such as {"file": "kitchen/1.jpg", "cards": ["AS", "T?"]}, where "T?" is
a 10 of any suit and "?J" either joker. Each subfolder is read four ways: with the count of cards given, with none, and
as grey and mirrored copies. Exits with 1 if a target is missed.
"""

import io
import json
import statistics
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

from games.cards import JOKERS
from ledger.photos.service import ReadCard

LEAST_READ, MOST_SURE_WRONG, MOST_SECONDS = 0.97, 1 / 200, 0.5


def marked(found, labels):
    """Counts for one photo. A label is used once, and by a sure card first."""
    left, counts = Counter(labels), Counter(cards=len(labels))
    for each in sorted(found, key=lambda each: not each.sure):
        vaguely = "?J" if each.card in JOKERS else f"{each.card[0]}?"
        label = each.card if left[each.card] else vaguely
        right = left[label] > 0
        left[label] -= right
        counts.update(right=right, wrong=not right, sure=each.sure, sure_wrong=each.sure and not right)
    return counts


def copy_of(data, kind):
    from PIL import ImageOps

    from ledger.photos.pictures import upright_picture

    copy = io.BytesIO()
    {"grey": ImageOps.grayscale, "mirror": ImageOps.mirror}[kind](upright_picture(data)[0]).save(
        copy, "JPEG", quality=92
    )
    return copy.getvalue()


def measure(photos, way):
    from ledger.photos.reader import read_cards

    counts, seconds = Counter(), []
    for file, labels in photos:
        data = copy_of(file.read_bytes(), way) if way in ("grey", "mirror") else file.read_bytes()
        start = time.process_time()
        found = [ReadCard(**each) for each in read_cards(data, None if way == "none" else len(labels))]
        seconds.append(time.process_time() - start)
        counts.update(marked(found, labels))
    return counts, seconds


def main():
    if len(sys.argv) != 2:
        print("Skipped: it needs a folder of labelled photos. See docs/players/photos.md.")
        return 0
    folder, sources, missed = Path(sys.argv[1]), defaultdict(list), False
    for line in filter(str.strip, (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines()):
        if (photo := json.loads(line)).get("file"):
            sources[str(Path(photo["file"]).parent)].append((folder / photo["file"], photo["cards"]))
    if not sources:
        sys.exit("No line of labels.jsonl has a file.")
    measure(next(iter(sources.values()))[:1], "given")  # Loads the networks.
    print("source      way    photos  cards  read            wrong  sure  sure and wrong  CPU seconds: median, most")
    for source, photos in sources.items():
        for way in ("given", "none", "grey", "mirror"):
            counts, seconds = measure(photos, way)
            share, median = counts["right"] / max(1, counts["cards"]), statistics.median(seconds)
            print(
                f"{source:11} {way:6} {len(photos):6} {counts['cards']:6} {counts['right']:5} "
                f"({share:6.1%}) {counts['wrong']:6} {counts['sure']:5} {counts['sure_wrong']:15}  "
                f"{median:.2f}, {max(seconds):.2f}"
            )
            too_sure = counts["sure_wrong"] > MOST_SURE_WRONG * counts["sure"]
            missed |= too_sure or (way == "given" and (share < LEAST_READ or median > MOST_SECONDS))
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
