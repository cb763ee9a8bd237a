"""The two networks, and the optimiser that trains them."""

from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from ledger.photos.indices import CROP, NOTHING, SUITS

# The namer gives its corrections this many times too large, which is a size that it learns more easily.
CORRECTION_SCALE = 8


def _layer(inputs: int, outputs: int, stride: int = 1) -> nn.Module:
    return nn.Sequential(nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False), nn.BatchNorm2d(outputs), nn.ReLU(True))


class Finder(nn.Module):
    """Takes pictures whose sides are multiples of 16. Says six things of each cell about the nearest index.

    They are the log-odds that it is here, the way to its centre in cells (two), its direction (two), and the
    logarithm of its length in cells.
    """

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(
            _layer(3, 16, 2), _layer(16, 24, 2), _layer(24, 24), _layer(24, 48, 2), _layer(48, 48)
        )
        self.wide = nn.Sequential(_layer(48, 72, 2), _layer(72, 72), _layer(72, 48), nn.Upsample(scale_factor=2))
        self.both = _layer(48, 48)
        self.head = nn.Conv2d(48, 6, 1)
        self.head.bias.data = torch.tensor([-4, 0, 0, 0, 0, 1.2])

    def forward(self, pictures: Tensor) -> Tensor:
        # In logarithms, an edge in shadow is as strong as one in the light.
        near = self.near(torch.log(pictures + 24) - 4.8)
        return self.head(self.both(near + self.wide(near)))


class Namer(nn.Module):
    """Takes crops. Gives the logits of the rank and the suit, and the shift and turn that would centre the index."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            *(_layer(3, 16, 2), _layer(16, 32), _layer(32, 56, 2), _layer(56, 56), _layer(56, 80, 2)),
            nn.Flatten(),
            nn.Linear(80 * CROP[0] * CROP[1] // 64, 128, bias=False),
            nn.BatchNorm1d(128),
            nn.ReLU(True),
        )
        self.head = nn.Linear(128, NOTHING + 1 + len(SUITS) + 4)

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        # The lamp's colour and the contrast are taken out.
        crops = (crops + 8) / (crops.mean((2, 3), keepdim=True) + 8) - 1
        crops = crops / (crops.square().mean((1, 2, 3), keepdim=True).sqrt() + 0.03)
        rank, suit, correction = self.head(self.body(crops)).split([NOTHING + 1, len(SUITS), 4], 1)
        return rank, suit, correction / CORRECTION_SCALE


class Trainer:
    """Trains a network's inner weights by Muon, which needs far fewer steps than Adam, and the rest by Adam."""

    def __init__(self, network: nn.Module) -> None:
        network.to(memory_format=torch.channels_last)
        inner = {name: each for name, each in network.named_parameters() if each.ndim > 1 and "head" not in name}
        self.network = network
        self.momenta = {weight: torch.zeros_like(weight) for weight in inner.values()}
        self.adam = torch.optim.Adam([each for name, each in network.named_parameters() if name not in inner])

    def step(self, loss: Tensor, pace: float) -> None:
        """Learn from `loss`, at `pace` times the full rate."""
        self.network.zero_grad()
        loss.backward()
        self.adam.param_groups[0]["lr"] = 0.005 * pace
        self.adam.step()
        with torch.no_grad():
            for weight, momentum in self.momenta.items():
                momentum.lerp_(weight.grad, 0.1)
                update = _orthogonal(weight.grad.lerp(momentum, 0.9).flatten(1))
                weight.mul_(1 - 0.0008 * pace).sub_(update.view(weight.shape), alpha=0.02 * pace)


def _orthogonal(matrix: Tensor) -> Tensor:
    """Nearly the nearest orthogonal matrix, by Newton-Schulz iteration."""
    matrix = functional.normalize(matrix, dim=(0, 1))
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix


def export(finder: Finder, namer: Namer, folder: Path) -> None:
    """Write both as ONNX."""
    folder.mkdir(exist_ok=True)
    for network, name, shape, free, outputs in (
        (finder, "finder", (1, 3, 64, 64), {2: "height", 3: "width"}, ["cells"]),
        (namer, "namer", (2, 3, CROP[1], CROP[0]), {0: "crops"}, ["rank", "suit", "correction"]),
    ):
        torch.onnx.export(
            network.eval(),
            (torch.zeros(shape),),
            folder / f"{name}.onnx",
            input_names=["pixels"],
            output_names=outputs,
            dynamic_axes={"pixels": free},
            opset_version=17,
            dynamo=False,
        )
