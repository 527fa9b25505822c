"""Trains the network on the clips in a folder: `train.py FOLDER WEIGHTS`.

Each call does one of `ROUNDS` rounds, and carries on from the checkpoint in that folder.
"""

import sys
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import one_hot, pad

# These must match src/beat/learned/network.rs. A step of the network is two frames.
FEATURES, WIDTH, HIDDEN, PHASES, PLACES = 64, 32, 40, 16, 7
PROMPT, HINDSIGHT = [1, 2, 4, 8, 16, 32, 3, 12], [2, 4, 8, 16, 32]
OUTPUTS = PHASES + 1 + PLACES
DELAY = 2 * sum(HINDSIGHT)
ROUNDS, STEPS, BATCH = 5, 1500, 8


def earlier(values: Tensor, steps: int) -> Tensor:
    return pad(values, (0, 0, steps, -steps))


class Block(nn.Module):
    def __init__(self, spacing: int, waits: bool) -> None:
        super().__init__()
        self.spacing, self.waits = spacing, waits
        self.mix, self.back = nn.Linear(3 * WIDTH, HIDDEN), nn.Linear(HIDDEN, WIDTH)

    def forward(self, now: Tensor) -> Tensor:
        taps = [now, earlier(now, self.spacing), earlier(now, 2 * self.spacing)]
        change: Tensor = self.back(self.mix(torch.cat(taps, 2)).relu())
        return taps[self.waits] + change


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Linear(2 * FEATURES, WIDTH)
        self.prompt = nn.Sequential(*(Block(spacing, False) for spacing in PROMPT))
        self.hindsight = nn.Sequential(*(Block(spacing, True) for spacing in HINDSIGHT))
        self.heads = nn.ModuleList(nn.Linear(WIDTH, 2 * OUTPUTS) for _ in range(2))

    def forward(self, frames: Tensor) -> list[Tensor]:
        """The prompt opinion of each frame, and the one that comes `DELAY` frames after it."""
        early = self.prompt(self.first(frames.reshape(len(frames), -1, 2 * FEATURES)))
        stages = zip(self.heads, [early, self.hindsight(early)])
        return [head(stage).reshape(len(frames), -1, OUTPUTS) for head, stage in stages]


def targets(counts: Tensor, metres: Tensor) -> Tensor:
    """The true phase, shared between two classes, or else no beat; then the place in the bar."""
    scaled = counts % 1 * PHASES
    low, share = scaled.long(), (scaled % 1)[..., None]
    phase = (
        one_hot(low % PHASES, PHASES) * (1 - share) + one_hot((low + 1) % PHASES, PHASES) * share
    )
    place = one_hot((counts + 0.25).long() % metres.clamp(min=1) + 4 * (metres == 3), PLACES)
    music = (metres > 0).float()[..., None]
    return torch.cat([phase * music, 1 - music, place * music], 2)


def surprise(opinion: Tensor, truth: Tensor) -> Tensor:
    phase, place = opinion.split([PHASES + 1, PLACES], 2)
    return -(truth * torch.cat([phase.log_softmax(2), place.log_softmax(2) / 2], 2)).sum(2).mean()


def batch(inputs: Tensor, counts: Tensor, metres: Tensor) -> tuple[Tensor, Tensor]:
    """Some clips, of which a few are cut short by another, with features weakened at random."""
    length = inputs.shape[1]
    first, second = torch.randint(len(inputs), (2, BATCH, 1))
    frame = (torch.arange(length) + torch.randint(2, (BATCH, 1))).clamp(max=length - 1)
    clip = torch.where(frame < torch.randint(4 * length, (BATCH, 1)), first, second)
    gains = (0.25 * torch.randn(BATCH, 1, FEATURES) + 0.2 * torch.randn(BATCH, 1, 1)).exp()
    gains *= torch.rand(BATCH, 1, FEATURES) > 0.05
    return inputs[clip, frame].float() * gains, targets(counts[clip, frame], metres[clip])


def packed(network: Network) -> bytes:
    """For each layer: the outputs' biases and scales as f32, then each input's weights as i8."""
    blocks = [layer for layer in network.modules() if isinstance(layer, nn.Linear)]
    out = b""
    for layer in blocks:
        weights, biases = layer.weight.detach().numpy(), layer.bias.detach().numpy()
        scales = np.abs(weights).max(axis=1) / 127
        out += np.concatenate([biases, scales]).astype("<f4").tobytes()
        out += np.round(weights.T / scales).astype(np.int8).tobytes()
    return out


def train(folder: Path) -> Network:
    files = [np.load(path) for path in sorted(folder.glob("*.npz"))]
    names = ["inputs", "counts", "metres"]
    data = [torch.from_numpy(np.concatenate([file[name] for file in files])) for name in names]
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    network, checkpoint, done = Network(), folder / "checkpoint.pt", 0
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    if checkpoint.exists():
        done, weights, moments = torch.load(checkpoint)
        network.load_state_dict(weights)
        optimizer.load_state_dict(moments)
    torch.manual_seed(done)
    total, end = 0.0, min(done + STEPS, ROUNDS * STEPS)
    for step in range(done, end):
        optimizer.param_groups[0]["lr"] = 5e-3 * min((step + 1) / 100, 1 - step / ROUNDS / STEPS)
        frames, truth = batch(*data)
        prompt, late = network(frames)
        loss = surprise(prompt, truth) + surprise(late[:, DELAY:], truth[:, :-DELAY])
        optimizer.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimizer.step()
        total += loss.item() / STEPS
    print(f"{end} of {ROUNDS * STEPS} steps, loss {total:.3f}")
    torch.save((end, network.state_dict(), optimizer.state_dict()), checkpoint)
    return network


if __name__ == "__main__":
    Path(sys.argv[2]).write_bytes(packed(train(Path(sys.argv[1]))))
