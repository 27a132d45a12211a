"""Fit a small convolutional network to exact mine probabilities, and compare it with prob and search.

python train_cnn.py [FOLDER] [--scale 0.01]
"""

import argparse
import subprocess
import sys
from pathlib import Path

import numpy as np
import sweeplab
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

CHANNELS, BLOCKS, BATCH = 32, 5, 16
# Train on the largest board that the network will play. On a small one it sees an edge from
# every cell, and may then take safe cells in the middle of a larger board for mines.
TRAINING_BOARD, TRAINING_GAMES = "expert", 6_000
TEST_GAMES = {"beginner": 10_000, "intermediate": 2_000, "expert": 1_500}


def convolution(inputs: int) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(inputs, CHANNELS, 3, padding=1, bias=False), nn.BatchNorm2d(CHANNELS)
    )


class Network(nn.Module):
    """Gives each cell's log odds of a mine. It has only convolutions, so it plays a board of any size."""

    def __init__(self) -> None:
        super().__init__()
        self.first = convolution(10)
        self.blocks = nn.ModuleList(
            nn.Sequential(convolution(CHANNELS), nn.ReLU(), convolution(CHANNELS))
            for _ in range(BLOCKS)
        )
        self.last = nn.Conv2d(CHANNELS, 1, 1)

    def forward(self, views: NDArray[np.int8]) -> Tensor:
        planes = torch.from_numpy(sweeplab.OneHot.planes(views))
        features = self.first(
            planes.contiguous(memory_format=torch.channels_last)
        ).relu()
        for block in self.blocks:
            features = (features + block(features)).relu()
        log_odds: Tensor = self.last(features)[:, 0]
        return log_odds

    @torch.inference_mode()
    def choose(self, views: NDArray[np.int8]) -> NDArray[np.intp]:
        """The policy: in each position, the closed cell that looks safest."""
        log_odds = np.where(views == -1, self(views).numpy(), np.inf)
        cells: NDArray[np.intp] = log_odds.reshape(len(views), -1).argmin(axis=1)
        return cells


def train(views: NDArray[np.int8], labels: NDArray[np.float32]) -> Network:
    torch.manual_seed(1)
    random, network, steps = (
        np.random.default_rng(1),
        Network(),
        len(views) // BATCH,
    )
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, 0.006, total_steps=steps, pct_start=0.1
    )
    for step in range(steps):
        chosen = random.integers(len(views), size=BATCH)
        # A turned position is as good a lesson as the original.
        view, label = (
            np.rot90(array[chosen], step, axes=(1, 2)).copy()
            for array in (views, labels)
        )
        closed = torch.from_numpy(view == -1)
        loss = nn.functional.binary_cross_entropy_with_logits(
            network(view)[closed], torch.from_numpy(label)[closed]
        )
        optimizer.zero_grad()
        torch.autograd.backward(loss)
        optimizer.step()
        schedule.step()
        if step % 1000 == 0:
            print(f"step {step:,} of {steps:,}: loss {loss.item():.3f}", flush=True)
    return network.eval()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=Path("cnn"),
        help="a new folder for data and runs",
    )
    parser.add_argument(
        "--scale",
        type=float,
        default=1,
        help="the share of the games to train and test on",
    )
    parser.add_argument(
        "--seed", type=int, default=2027, help="the seed of the test games"
    )
    args = parser.parse_args()
    # A folder that exists fails here, before its weights are replaced.
    args.folder.mkdir(parents=True)

    data = args.folder / "data.npz"
    flags = f"--board {TRAINING_BOARD} --start safe -n {round(TRAINING_GAMES * args.scale)} -o".split()
    subprocess.run(
        [sys.executable, "-m", "sweeplab", "dataset", *flags, data], check=True
    )
    with np.load(data) as arrays:
        network = train(arrays["view"], arrays["probability"])
    torch.save(network.state_dict(), args.folder / "weights.pt")

    for board, count in TEST_GAMES.items():
        games, ours, theirs = (
            max(2, round(count * args.scale)),
            args.folder / board,
            args.folder / f"{board}-solvers",
        )
        sweeplab.evaluate(
            network.choose,
            board,
            games=games,
            seed=args.seed,
            label="cnn",
            out=ours,
            batch=32,
        )
        sweeplab.run(
            ["prob", "search=search:objective=win"],
            board,
            games=games,
            seed=args.seed,
            out=theirs,
        )
    print(
        sweeplab.load(
            *(run.parent for run in args.folder.glob("*/run.json")), baseline="cnn"
        ).tables
    )


if __name__ == "__main__":
    main()
