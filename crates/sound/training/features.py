"""What the network is told about each frame. It must match src/beat/learned/features.rs."""

import numpy as np
from numpy.typing import NDArray
from scipy import fft, signal

Floats = NDArray[np.float32]

RATE, HOP, WINDOW = 15360, 256, 1024
EDGES = [2]
while len(EDGES) < 75:
    EDGES.append(min(EDGES[-1] + max(1, (EDGES[-1] + 8) // 17), WINDOW // 2))
GROUPS = np.array([0, 3, 6, 10, 15, 21, 28, 35, 42, 50, 58, 66, 74])
TAPER = (np.sin(np.pi * (np.arange(WINDOW) + 0.5) / WINDOW) ** 2 * 4 / WINDOW).astype(np.float32)


def smooth(values: Floats, rate: float) -> Floats:
    return np.asarray(signal.lfilter([rate], [1, rate - 1], values, axis=0), np.float32)


def earlier(values: Floats, frames: int) -> Floats:
    return np.pad(values, ((frames, 0), (0, 0)))[:-frames]


def grouped(values: Floats) -> Floats:
    sums = np.add.reduceat(np.maximum(values, 0), GROUPS[:-1], axis=1)
    return np.asarray(sums / np.diff(GROUPS), np.float32)


def features(sound: Floats) -> Floats:
    padded = np.pad(sound, (WINDOW - HOP, 0))
    windows = np.lib.stride_tricks.sliding_window_view(padded, WINDOW)[::HOP]
    bins = np.abs(fft.rfft(windows * TAPER))[:, : EDGES[-1]]
    bands = np.sqrt(np.add.reduceat(bins**2, EDGES[:-1], axis=1))
    mean = bands.mean(axis=1, keepdims=True)
    peak, level = np.empty_like(mean), 0.0
    for frame, now in enumerate(mean[:, 0].tolist()):
        peak[frame] = level = max(now, level * 0.995, 2e-5)

    # The past is kept as it sounded, so a new peak must not make it seem louder than the present.
    levels, last, older = (
        np.log1p(10 / peak * b) for b in (bands, earlier(bands, 1), earlier(bands, 2))
    )
    wide, wide_older = (np.pad(x, ((0, 0), (1, 1)), "edge") for x in (levels, older))
    around = np.maximum(older, np.maximum(wide_older[:, :-2], wide_older[:, 2:]))
    tones = np.maximum(levels - (wide[:, :-2] + wide[:, 2:]) / 2, 0)
    coarse = np.log1p(grouped(10 / peak * bands))

    pitched = np.arange(10, 140)
    classes = np.round(12 * np.log2(pitched * RATE / WINDOW / 55)).astype(int) % 12
    chroma = bins[:, pitched] / peak @ np.eye(12, dtype=np.float32)[classes]
    chords = [smooth(chroma, rate) for rate in (0.25, 0.08, 0.03, 0.012)]
    chords = [chord - chord.mean(axis=1, keepdims=True) for chord in chords]
    chords = [chord / np.sqrt((chord**2).sum(axis=1, keepdims=True) + 0.01) for chord in chords]
    columns = [
        4 * grouped(levels - last),
        4 * grouped(levels - around),
        3 * grouped(smooth(levels, 0.3) - smooth(levels, 0.04)),
        coarse - smooth(coarse, 0.02),
        8 * grouped(smooth(tones, 0.2) - smooth(tones, 0.03)),
        *(np.linalg.norm(a - b, axis=1, keepdims=True) * 2 for a, b in zip(chords, chords[1:])),
        mean / peak,
    ]
    return np.concatenate(columns, axis=1, dtype=np.float32)
