"""Plays random songs, and sounds that have no beat: `render.py FOLDER SEED...`."""

import subprocess
import sys
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
import tinysoundfont
from numpy.typing import ArrayLike
from scipy import signal

from compose import DRUMS, HAT, KICK, OPEN_HAT, SNARE, VOICE, Note, Part, Song
from features import HOP, RATE, WINDOW, Floats, features

SECONDS, CLIPS = 16, 500
SIZE = SECONDS * RATE
TIME = np.arange(SIZE, dtype=np.float32) / RATE
NOISE = np.random.default_rng(0).standard_normal(4 * SIZE, np.float32)
WORDS = Path("/usr/share/common-licenses/Apache-2.0")
KITS = [0, 0, 8, 16, 24, 25, 32, 40]
SYNTH = tinysoundfont.Synth(samplerate=2 * RATE)
FONT = SYNTH.sfload("/usr/share/sounds/sf2/FluidR3_GM.sf2")


@cache
def sample(program: int, pitch: int, is_drum: bool) -> Floats:
    SYNTH.program_select(0, FONT, 128 * is_drum, program, is_drum)
    SYNTH.noteon(0, pitch, 100)
    sound = np.frombuffer(SYNTH.generate((3 if is_drum else 6) * RATE), np.float32)
    SYNTH.sounds_off(0)
    SYNTH.generate(RATE // 4)
    return np.asarray(sound.reshape(-1, 4) @ np.ones(4), np.float32)


@cache
def speech(seed: int) -> Floats:
    """Half a minute or so of words at random, in one of many voices."""
    rng = Random(seed)
    words = [word for word in WORDS.read_text().split() if word.isalpha()]
    voice = rng.choice(["en", "en-us", "de", "es", "fr", "it"]) + rng.choice(["", "+f2", "+m3"])
    command = ["espeak-ng", "--stdout", "-v", voice, "-s", str(rng.randint(120, 210))]
    text = " ".join(rng.choice(words) + rng.choice([""] * 12 + [",", "."]) for _ in range(80))
    sound = np.frombuffer(subprocess.check_output([*command, text]), np.int16, offset=44)
    return unit(signal.resample_poly(sound.astype(np.float32), 7, 10))


def floats(values: ArrayLike) -> Floats:
    return np.asarray(values, np.float32)


def unit(sound: Floats) -> Floats:
    return np.asarray(sound / (np.sqrt(sound @ sound / len(sound)) + 1e-9), np.float32)


def excerpt(rng: Random, sound: Floats, size: int) -> Floats:
    return sound[rng.randrange(len(sound) - size) :][:size]


def wander(rng: Random, size: int, turns: int) -> Floats:
    knots = excerpt(rng, NOISE, turns + 2)
    return np.interp(np.linspace(0, turns + 1, size), range(turns + 2), knots).astype(np.float32)


def tint(rng: Random, sound: Floats) -> Floats:
    """Turns all that is under some frequency up or down."""
    pole = 0.5 ** (2 ** rng.uniform(-5, 1))
    # The offset keeps a decay from the slow subnormal numbers.
    low = signal.lfilter(floats([1 - pole]), floats([1, -pole]), sound + 1e-12)
    return unit(sound + (2 ** rng.uniform(-2.5, 2.5) - 1) * low)


def drum(rng: Random, kit: int, key: int) -> Floats:
    u, time = rng.uniform, TIME[: RATE // 2]
    hiss = excerpt(rng, NOISE, len(time))
    if kit < 0 and key == KICK:
        turns = u(40, 70) * time + u(0.5, 4) * (1 - np.exp(-u(20, 70) * time))
        return unit(np.exp(-u(6, 30) * time) * np.sin(2 * np.pi * turns))
    if kit < 0 and key in (SNARE, 40):
        ring = u(0, 2) * np.sin(2 * np.pi * u(150, 260) * time)
        return unit(floats(np.exp(-u(12, 45) * time) * (hiss + ring)))
    if kit < 0 and key in (HAT, OPEN_HAT):
        return unit(np.exp(-u(25, 100) * time) * (hiss - rng.choice([0, 1]) * np.roll(hiss, 1)))
    sound = sample(max(kit, 0), key, True)
    places = np.arange(0, len(sound) - 1, u(0.75, 1.3))
    return unit(np.interp(places, np.arange(len(sound)), sound).astype(np.float32))


def sing(rng: Random, pitch: int, size: int) -> Floats:
    """A syllable: a scoop up to a wavering note, through two formants, after a consonant."""
    u, time = rng.uniform, TIME[:size]
    bend = u(0, 0.6) * np.sin(u(30, 40) * time) - u(-1, 3) * np.exp(-u(8, 30) * time)
    buzz = np.cumsum(440 / RATE * 2 ** ((pitch - 69 + bend) / 12)) % 1 - 0.5
    vowel = sum(
        signal.lfilter(*signal.iirpeak(f, 4, RATE), buzz) for f in (u(300, 800), u(900, 2600))
    )
    consonant = excerpt(rng, NOISE, size) * np.exp(-40 * time) * rng.choice([0, 0.02, 0.08])
    return np.asarray(vowel * np.minimum(time / u(0.02, 0.1), 1) + consonant, np.float32)


def play(rng: Random, part: Part, beats: Floats, kit: int, slop: float) -> Floats:
    """One part, where `beats` holds the time of each beat."""
    u, out = rng.uniform, np.zeros(SIZE, np.float32)
    release = np.linspace(1, 0, int(u(0.02, 0.25) * RATE), dtype=np.float32) ** 2
    spans = [(note.start, note.start + note.length) for note in part.notes]
    times = np.interp(spans, np.arange(len(beats)), beats) + rng.gauss(0, slop / 2)
    rapper = speech(rng.randrange(40)) if rng.random() < 0.35 else None
    drums: dict[int, Floats] = {}
    for note, (start, end) in zip(part.notes, times):
        at = int((start + rng.gauss(0, slop)) * RATE)
        size = min(max(int((end - start) * RATE), 600) + len(release), 3 * RATE)
        if not -size < at < SIZE:
            continue
        if part.program == DRUMS:
            if note.pitch not in drums:
                drums[note.pitch] = drum(rng, kit, note.pitch)
            sound = drums[note.pitch]
        else:
            if part.program != VOICE:
                sound = sample(part.program, note.pitch, False)[:size].copy()
            elif rapper is None:
                sound, at = sing(rng, note.pitch, size), at - RATE // 40
            else:
                sound = excerpt(rng, rapper, size).copy()
            sound[-len(release) :] *= release
        sound = sound[max(-at, 0) : SIZE - at]
        out[max(at, 0) :][: len(sound)] += note.force * u(0.75, 1.1) * sound
    if part.program in (27, 29, 30) and rng.random() < 0.6:
        out = np.tanh(unit(out) * u(1, 10))
    out = tint(rng, out) * 10 ** (part.decibels / 20)
    return np.asarray(out * np.exp(wander(rng, SIZE, 8) * u(0, 0.35)), np.float32)


def music(rng: Random) -> tuple[Floats, Floats, int]:
    """The sound, the time of each beat from a downbeat on, and the beats in a bar."""
    u, song = rng.uniform, Song(rng, SECONDS)
    count, free = len(song.chords), song.odds(0, classical=0.8, folk=0.3, jazz=0.15)
    drift = u(0.01, 0.06) if free else rng.choice([0, u(0, 0.015)])
    stretch = wander(rng, count, count // 6) + 0.5 * excerpt(rng, NOISE, count)
    beats = np.cumsum(60 / song.bpm * np.exp(drift * stretch), dtype=np.float32)
    beats -= beats[0] + u(0, 2 * song.metre * 60 / song.bpm)
    kit = -1 if song.odds(0.1, machine=0.7, dance=0.4, funk=0.3, jazz=0) else rng.choice(KITS)
    slop, out = u(0.004, 0.02) if free else u(0, 0.012), np.zeros(SIZE, np.float32)
    for part in song.parts:
        if len(song.parts) > 3 and song.odds(0.2):
            rest = rng.randrange(song.bars) * song.metre
            length = rng.choice([1, 2, 4]) * song.metre
            part.notes = [note for note in part.notes if not 0 <= note.start - rest < length]
        if part.notes:
            out += play(rng, part, beats, kit, slop * (0.6 if part.program == DRUMS else 1))
    if song.odds(0.15, machine=0):
        out = unit(out) + u(0.1, 0.8) * excerpt(rng, speech(rng.randrange(40)), SIZE)
    return out, beats, song.metre


def beatless(rng: Random) -> Floats:
    u, kind = rng.uniform, rng.choice(["speech"] * 4 + ["noise", "hum", "drone", "drone", "knocks"])
    if kind == "speech":
        sound = speech(rng.randrange(40))
        places = np.cumsum(u(0.8, 1.2) * np.exp(0.1 * wander(rng, SIZE, 40)))
        places = (places + rng.randrange(len(sound))) % len(sound)
        return floats(np.interp(places, np.arange(len(sound)), sound))
    if kind == "knocks":
        keys = [rng.randint(35, 81) for _ in range(3)]
        hits = [Note(u(0, 16), 1, rng.choice(keys), u(0, 1)) for _ in range(rng.randint(1, 60))]
        return play(rng, Part(DRUMS, 0, hits), floats(TIME[::RATE]), 0, 0)
    if kind == "drone":
        starts = [u(0, 18) for _ in range(rng.randint(10, 40))]
        notes = [Note(start, 3, rng.choice([36, 43, 48, 55, 60, 64]), 1) for start in starts]
        pad = Part(rng.choice([49, 50, 51, 52, 89, 91, 92, 95]), 0, notes)
        return play(rng, pad, np.arange(-2, 22, dtype=np.float32), 0, 0)
    if kind == "noise":
        sound = tint(rng, tint(rng, excerpt(rng, NOISE, SIZE)))
    else:
        pitch = 40 * 2 ** u(0, 4)
        pitches = [pitch * rng.choice([1, 1.5, 2, 3, 4, u(1, 3)]) for _ in range(rng.randint(1, 6))]
        sound = np.sum([u(0.1, 1) * np.sin(2 * np.pi * hz * TIME) for hz in pitches], axis=0)
    return np.asarray(sound * np.exp(rng.choice([0, 0.5]) * wander(rng, SIZE, 12)), np.float32)


def record(rng: Random, sound: Floats) -> Floats:
    """As a room, a mastering engineer and a microphone would leave it."""
    u, sound = rng.uniform, unit(sound)
    if rng.random() < 0.75:
        room = excerpt(rng, NOISE, RATE) * np.exp(-u(3, 14) * TIME[:RATE])
        sound = sound + u(0.05, 1) ** 1.5 * tint(rng, signal.oaconvolve(sound, room)[:SIZE])
    if rng.random() < 0.4:
        sound = np.tanh(unit(sound) * u(0.2, 1))
    sound = tint(rng, sound)
    if rng.random() < 0.3:
        band = signal.butter(2, [u(30, 250), u(2500, 7500)], "bandpass", fs=RATE, output="sos")
        sound = unit(signal.sosfilt(band, sound))
    if rng.random() < 0.7:
        sound = sound + 10 ** u(-2.5, -0.4) * tint(rng, excerpt(rng, NOISE, SIZE))
    return np.asarray(sound * 10 ** u(-2.3, -0.7), np.float32)


def clip(rng: Random) -> tuple[Floats, Floats, int]:
    """The features, the count of beats at the middle of each frame, and the metre or else 0."""
    middles = (TIME[::HOP] + (HOP - WINDOW / 2) / RATE).astype(np.float32)
    if rng.random() < 0.12:
        return features(record(rng, beatless(rng)) * (rng.random() > 0.08)), 0 * middles, 0
    sound, beats, metre = music(rng)
    counts = np.interp(middles, beats, np.arange(len(beats))).astype(np.float32)
    return features(record(rng, sound)), counts, metre


if __name__ == "__main__":
    for seed in sys.argv[2:]:
        inputs, counts, metres = zip(*(clip(Random(f"{seed} {index}")) for index in range(CLIPS)))
        halves = np.asarray(inputs, np.float16)
        np.savez(Path(sys.argv[1], seed), inputs=halves, counts=counts, metres=metres)
