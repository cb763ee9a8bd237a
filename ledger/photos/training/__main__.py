"""Trains both networks on one stream of scenes. The same seed on the same kind of processor gives the same files."""

import argparse
import cmath
import math
import random
import time
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
import torch
from PIL import Image
from torch import Tensor
from torch.nn import functional

from ledger.photos.indices import CELL, CROP, NOTHING, Index, cut_out
from ledger.photos.training.art import Art
from ledger.photos.training.networks import CORRECTION_SCALE, Finder, Namer, Trainer, export
from ledger.photos.training.scenes import SIDE, Scene, Studio

SEED = 54
STEPS = 2200
SCENES_A_STEP, CROPS_A_STEP, CROPS_KEPT = 8, 112, 30_000
# The finder sees a scene smaller than the namer does, as it will a photo.
FINDER_SIDE = 160
SHRINK = FINDER_SIDE / SIDE
_MIDDLES = (np.arange(FINDER_SIDE // CELL) + 0.5) * CELL
CELL_CENTRES = _MIDDLES + 1j * _MIDDLES[:, None]
# An index with this much of its rank and suit in sight should be read. With less, it should never be sure.
LEGIBLE = 0.6
NO_SUIT = -100


def finder_targets(scene: Scene) -> np.ndarray:
    """For each cell: the finder's six answers, whether the first counts, and how much the other five count."""
    targets = np.zeros((8, *CELL_CENTRES.shape), np.float32)
    targets[6] = 1
    nearest = np.full(CELL_CENTRES.shape, np.inf)
    for shown in scene.shown:
        index = shown.index.scaled(SHRINK)
        way = (index.centre - CELL_CENTRES) / CELL
        reach = np.abs(way) / max(0.75, 0.2 * index.length / CELL)
        cells = (reach < 1.6) & (reach < nearest)
        nearest[cells] = reach[cells]
        if shown.visible < LEGIBLE:
            targets[6:, cells] = 0
            continue
        direction, close = index.axis / index.length, reach[cells] < 1
        targets[:3, cells] = close, way[cells].real, way[cells].imag
        targets[3:6, cells] = np.array([[direction.real], [direction.imag], [math.log(index.length / CELL)]])
        targets[6:, cells] = close, np.where(close, 1, 0.3)
    return targets


def finder_loss(cells: Tensor, targets: Tensor) -> Tensor:
    here, chance = targets[:, 0], cells[:, 0].sigmoid()
    surprise = functional.binary_cross_entropy_with_logits(cells[:, 0], here, reduction="none")
    focal = surprise * (here - chance).abs() * (1 + here) * targets[:, 6]
    errors = functional.smooth_l1_loss(cells[:, 1:], targets[:, 1:6], beta=0.1, reduction="none")
    weighed = (errors * torch.tensor([0.6, 0.6, 1, 1, 1.5])[:, None, None]).sum(1) * targets[:, 7]
    return (focal.sum() + 0.5 * weighed.sum()) / 100


def _scatter(spread: float) -> complex:
    return complex(random.gauss(0, spread), random.gauss(0, spread))


def namer_examples(scene: Scene, cells: np.ndarray) -> Iterator[tuple[Index, list[float]]]:
    """Places to crop, each with its rank, suit and correction. What the finder took for an index is among them."""
    nothing = [NOTHING, NO_SUIT, 0, 0, 0, 0]
    wrong = []
    for shown in scene.shown:
        if shown.visible < LEGIBLE and random.random() < 0.6:
            yield shown.index.moved(_scatter(0.04), _scatter(0.08)), nothing
            continue
        for spread in (0.025, 0.07) if shown.visible >= LEGIBLE else (0.04,):
            rough = shown.index.moved(_scatter(spread), _scatter(2 * spread))
            shift, turn = rough.offset_of(shown.index.centre), cmath.log(shown.index.axis / rough.axis)
            yield rough, [shown.rank, shown.suit, shift.real, shift.imag, turn.real, turn.imag]
        if random.random() < 0.2:
            turn = 1j * random.choice([math.pi, math.pi, random.uniform(1.2, 5)])
            yield shown.index.moved(_scatter(0.05), turn + _scatter(0.1)), nothing
        if random.random() < 0.15:
            wrong.append(shown.index.moved(_scatter(0.5), _scatter(0.2)))

    spare = cells[0].copy()
    for shown in scene.shown:
        spare[np.abs(CELL_CENTRES / SHRINK - shown.index.centre) < 0.45 * shown.index.length] = -np.inf
    for _ in range(3):
        cell = np.unravel_index(spare.argmax(), spare.shape)
        _, x, y, dx, dy, size = cells[:, *cell].tolist()
        axis = cmath.rect(CELL * math.exp(min(2, max(0.5, size))), math.atan2(dy, dx))
        wrong.append(Index(complex(CELL_CENTRES[cell]) + complex(x, y) * CELL, axis).scaled(1 / SHRINK))
        spare[np.abs(CELL_CENTRES - CELL_CENTRES[cell]) < 3 * CELL] = -np.inf
    for index in wrong:
        if all(abs(shown.index.offset_of(index.centre)) > 0.33 for shown in scene.shown):
            yield index, nothing


def namer_loss(answers: tuple[Tensor, Tensor, Tensor], labels: Tensor) -> Tensor:
    rank, suit, correction = answers
    errors = functional.smooth_l1_loss(
        correction * CORRECTION_SCALE, labels[:, 2:] * CORRECTION_SCALE, beta=0.2, reduction="none"
    )
    return (
        functional.cross_entropy(rank, labels[:, 0].long())
        + functional.cross_entropy(suit, labels[:, 1].long(), ignore_index=NO_SUIT)
        + 0.6 * (errors * (labels[:, :1] != NOTHING)).mean()
    )


def _batch(pictures: np.ndarray) -> Tensor:
    return torch.from_numpy(pictures).permute(0, 3, 1, 2).float()


def train(art: Art, steps: int) -> tuple[Finder, Namer]:
    studio, finder, namer = Studio(art), Finder(), Namer()
    finding, naming = Trainer(finder), Trainer(namer)
    crops = np.zeros((CROPS_KEPT, CROP[1], CROP[0], 3), np.uint8)
    labels, made, losses = np.zeros((CROPS_KEPT, 6), np.float32), 0, []
    for step in range(1, steps + 1):
        pace = min(step / 40, 1, 1.4 * (1.005 - step / steps))
        scenes = [studio.scene() for _ in range(SCENES_A_STEP)]
        small = [cv2.resize(each.picture, (FINDER_SIDE,) * 2, interpolation=cv2.INTER_AREA) for each in scenes]
        cells = finder(_batch(np.stack(small)))
        lost_finding = finder_loss(cells, torch.from_numpy(np.stack([finder_targets(each) for each in scenes])))
        finding.step(lost_finding, pace)

        for scene, found in zip(scenes, cells.detach().numpy(), strict=True):
            picture = Image.fromarray(scene.picture)
            for index, label in namer_examples(scene, found):
                crops[made % CROPS_KEPT], labels[made % CROPS_KEPT] = cut_out(picture, index), label
                made += 1
        drawn = np.random.randint(min(made, CROPS_KEPT), size=CROPS_A_STEP)
        lost_naming = namer_loss(namer(_batch(crops[drawn])), torch.from_numpy(labels[drawn]))
        naming.step(lost_naming, pace)

        losses.append((lost_finding.item(), lost_naming.item()))
        if step % 100 == 0:
            print(f"step {step}: losses {np.mean(losses[-100:], 0).round(3)}, {time.process_time():.0f} s", flush=True)
    return finder, namer


def main() -> None:
    here = Path(__file__).parent
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--art", type=Path, default=here, help="the folder in which package.json was installed")
    parser.add_argument("--out", type=Path, default=here.parent / "weights")
    parser.add_argument("--steps", type=int, default=STEPS)
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    for seed in (random.seed, np.random.seed, torch.manual_seed):
        seed(SEED)
    export(*train(Art(options.art), options.steps), options.out)


if __name__ == "__main__":
    main()
