"""Random songs in a dozen styles, whose beats and bars are known. Times are in beats."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

# How common each style is, and its slowest, usual and fastest tempo.
STYLES = {
    "rock": (5, 70, 120, 190),
    "ballad": (2, 56, 76, 100),
    "dance": (2.5, 95, 122, 150),
    "funk": (3, 74, 96, 125),
    "shuffle": (2, 58, 120, 175),
    "jazz": (3, 70, 125, 215),
    "country": (1.5, 76, 105, 190),
    "reggae": (2, 68, 135, 185),
    "latin": (1.5, 80, 105, 140),
    "folk": (2, 65, 108, 165),
    "classical": (3.5, 58, 108, 180),
    "machine": (2, 72, 120, 170),
}
# General MIDI programs and drum keys.
BASSES = [*range(32, 40), 32, 33, 33, 43, 0]
PLUCKED = [0, 0, 0, 1, 2, 4, 5, 6, 7, 11, 12, *range(24, 31), 24, 25, 25, 27, 46, 105]
HELD = [*range(16, 23), 29, 30, 30, *range(48, 55), 61, 62, 63, 81, *range(88, 96)]
LEADS = [0, 11, 22, 26, 27, 29, 30, 40, 56, 57, 59, 64, 65, 66, 67, 71, 73, 80, 81]
ORCHESTRA = [0, 0, 0, 6, 40, 40, 41, 42, 45, 48, 48, 48, 49, 56, 60, 68, 70, 71, 73]
KICK, STICK, SNARE, CLAP, HAT, PEDAL, OPEN_HAT, CRASH, RIDE = 36, 37, 38, 39, 42, 44, 46, 49, 51
TOMS = [38, 38, 41, 43, 45, 47, 48]
DRUMS, VOICE = -1, -2


class Note(NamedTuple):
    start: float
    length: float
    pitch: int
    force: float


@dataclass
class Part:
    program: int
    decibels: float
    notes: list[Note] = field(default_factory=list)


class Song:
    def __init__(self, rng: Random, seconds: float) -> None:
        self.rng = rng
        self.style = rng.choices(list(STYLES), [style[0] for style in STYLES.values()])[0]
        _, slowest, usual, fastest = STYLES[self.style]
        self.bpm = rng.triangular(slowest, fastest, usual)
        self.metre = 3 if self.odds(0.04, classical=0.3, folk=0.25, country=0.2, jazz=0.15) else 4
        self.bars = int(seconds * self.bpm / 50 / self.metre) + 3
        triplets = self.odds(0.03, shuffle=0.7, classical=0.15, ballad=0.15) and self.bpm < 135
        sixteenths = self.bpm < rng.uniform(95, 150) and self.style not in ("jazz", "shuffle")
        self.steps = 3 if triplets else 4 if sixteenths else 2
        swung = self.odds(0.12, jazz=0.9, shuffle=1, reggae=0.5, funk=0.3, classical=0.03)
        self.swing = rng.uniform(0.15, 0.4) if swung and not triplets else 0
        self.chords = self.progression()
        self.parts = list(self.band())

    def odds(self, usually: float, **by_style: float) -> bool:
        return self.rng.random() < by_style.get(self.style, usually)

    def progression(self) -> list[list[int]]:
        """For each beat, the pitch classes of its chord in thirds, from the root up."""
        rng, key, chords = self.rng, self.rng.randrange(12), list[list[int]]()
        scale = rng.choice([[0, 2, 4, 5, 7, 9, 11], [0, 2, 3, 5, 7, 8, 10], [0, 2, 4, 5, 7, 9, 10]])
        pace = rng.choice([0.5, 1, 1, 1, 2, 4] if self.bpm > 95 else [0.5, 0.5, 1, 1, 2])
        degree = 0
        while len(chords) <= self.bars * self.metre:
            degree = rng.choice([d for d in (0, 0, 1, 2, 3, 3, 4, 4, 5, 6) if d != degree])
            chord = [(key + scale[(degree + 2 * third) % 7]) % 12 for third in range(7)]
            halves = (pace < 1 or len(chords) % self.metre or self.odds(0.1)) and self.metre == 4
            chords += [chord] * (2 if halves else max(1, int(pace)) * self.metre)
        return chords

    def chances(self, bar: float, beat: float, half: float, rest: float) -> list[float]:
        """How likely a note is on each step of a bar."""
        within = {2: [half], 3: [rest, half], 4: [rest, half, rest]}[self.steps]
        beats = [bar, beat, (bar + beat) / 2, beat] if self.metre == 4 else [bar, beat, beat]
        return [chance for first in beats for chance in (first, *within)]

    def on(self, *beats: int, stray: float = 0) -> list[float]:
        chances = self.chances(0, stray / 2, stray, stray / 2)
        for beat in beats:
            if beat < self.metre:
                chances[beat * self.steps] = 1
        return chances

    def rhythm(self, chances: list[float], change: float, push: float = 0) -> list[Note]:
        """A riff of a bar or two, varied by `change`, with a share of its beats pushed early."""
        rng, size = self.rng, len(chances) * self.rng.choice([1, 1, 2])

        def draw(step: int) -> tuple[bool, int, int, float]:
            early = step % self.steps == 0 and rng.random() < push
            shift = early * rng.choice([1, self.steps // 2])
            sounds = rng.random() < chances[step % len(chances)]
            return sounds, shift, rng.randrange(1000), rng.uniform(0.7, 1)

        riff, hits = [draw(step) for step in range(size)], {}
        accent = rng.uniform(-0.1, 0.5)
        for step in range(self.bars * len(chances)):
            sounds, shift, choice, force = draw(step) if self.odds(change) else riff[step % size]
            weak = bool(step % self.steps) + 0.3 * bool(step % len(chances))
            if sounds:
                hits[max(0, step - shift)] = choice, force * (1 - accent * weak)
        starts = sorted(hits)
        pairs = zip(starts, starts[1:])
        return [Note(self.time(a), self.time(b) - self.time(a), *hits[a]) for a, b in pairs]

    def time(self, step: int) -> float:
        return (step + step % 2 * self.swing) / self.steps

    def tone(self, note: Note, third: int, lowest: int) -> int:
        # A long note that comes just before a new chord belongs to it.
        beat = note.start + (0.55 if note.length > 0.8 else 0)
        return lowest + (self.chords[int(beat)][third] - lowest) % 12

    def band(self) -> Iterator[Part]:
        rng = self.rng
        drums = self.odds(0.95, folk=0, classical=0, jazz=0.7, shuffle=0.8, ballad=0.8, machine=1)
        if drums:
            yield from self.drums()
        if self.style == "machine" and self.odds(0.75):
            return
        if self.odds(0.92, folk=0.5, classical=0.75):
            yield self.bass()
        for _ in range(rng.choice([1, 1, 2, 2, 3])):
            yield self.comping()
        for _ in range(rng.choice([0, 1, 1, 1, 2])):
            yield self.melody()

    def drums(self) -> Iterator[Part]:
        rng, u = self.rng, self.rng.uniform
        level = u(-16, -3) if self.odds(0.25, jazz=0.9, ballad=0.5, country=0.6) else u(-4, 4)
        kick = self.on(0, *[2] * (self.metre == 4 and self.odds(0.75, funk=0.4)), stray=u(0, 0.35))
        snare = self.on(1, 3 if self.metre == 4 else 2, stray=rng.choice([0, 0, 0, 0.08]))
        hat = self.chances(
            *rng.choice([(1, 1, 1, 0)] * 4 + [(1, 1, 1, 1), (1, 1, 0, 0), (1, 1, 0.8, 0.4)])
        )
        keys = [KICK, rng.choice([SNARE, SNARE, 40, 40, CLAP, STICK]), rng.choice([HAT, HAT, RIDE])]
        change = rng.choice([0, 0.05, 0.2])
        if self.odds(0.08, dance=1, machine=0.3, reggae=0.3):
            kick = self.on(0, 1, 2, 3)
            if self.odds(0.5):
                hat, keys[2] = self.chances(0, 0, 1, 0), rng.choice([HAT, OPEN_HAT])
            if self.odds(0.25):
                snare = self.on()
        if self.style == "jazz":
            kick, snare, change = self.chances(0.2, 0.05, 0.1, 0), self.on(stray=0.2), 1
            hat, keys[2] = self.chances(1, 1, 0.55, 0), rng.choice([RIDE, RIDE, 59, HAT])
            yield Part(DRUMS, level - u(3, 12), self.hits(self.on(1, 3), PEDAL, 0))
        elif self.style == "reggae" and self.bpm > 105:
            snare, kick = self.on(2, stray=0.05), rng.choice([self.on(2), self.on(0, 2), kick])
        elif self.style == "country" and self.bpm < 125 and self.odds(0.4):
            kick, snare = self.on(0, 1, 2, 3), self.chances(0, 0, 1, 0.1)
        elif self.style == "latin":
            snare = self.chances(0.2, 0.3, 0.4, 0.3)
        elif self.odds(0, machine=0.2):
            kick, snare, hat = self.on(), self.on(0, 1, 2, 3), self.on()
            keys[1] = rng.choice([KICK, SNARE, STICK, 56, 76])
        yield Part(DRUMS, level + u(-5, 3), self.hits(kick, keys[0], change))
        yield Part(DRUMS, level + u(-7, 1), self.hits(snare, keys[1], change))
        if self.odds(0.9, machine=0.7):
            yield Part(DRUMS, level + u(-20, -5), self.hits(hat, keys[2], change))
        for _ in range(3):
            if self.odds(0.12, latin=0.7, reggae=0.3, dance=0.3):
                pattern = self.chances(u(0, 1), u(0, 1), u(0, 1), u(0, 0.7))
                key = rng.choice([54, 56, *range(60, 71), 75, 82])
                yield Part(DRUMS, level + u(-18, -5), self.hits(pattern, key, change))
        if self.odds(0.6, machine=0.15):
            fills = Part(DRUMS, level + u(-12, -5))
            for end in range(rng.randint(1, 4) * self.metre, len(self.chords), 4 * self.metre):
                for step in range((end - rng.randint(0, 2)) * self.steps, end * self.steps):
                    fills.notes.append(Note(self.time(step), 1, rng.choice(TOMS), u(0.5, 1)))
                fills.notes.append(Note(end, 4, CRASH, u(0.3, 1)))
            yield fills

    def hits(self, chances: list[float], key: int, change: float) -> list[Note]:
        return [note._replace(pitch=key) for note in self.rhythm(chances, change)]

    def bass(self) -> Part:
        rng, u = self.rng, self.rng.uniform
        chances = rng.choice(
            [self.on(0, 2, stray=u(0, 0.4)), self.on(0, stray=u(0, 0.4)), self.chances(1, 1, 1, 0)]
            + [self.chances(0.95, u(0.2, 0.8), u(0.2, 0.7), u(0, 0.4))] * 3
        )
        if self.odds(0.1, jazz=0.7, shuffle=0.5, classical=0.3):
            chances = self.chances(1, 1, u(0, 0.15), 0)
        elif self.odds(0, country=0.8, folk=0.6):
            chances = self.on(0, 2 if self.metre == 4 else 0)
        elif self.odds(0, dance=0.15):
            chances = self.chances(0, 0, 1, 0.2)
        classical = self.style == "classical"
        part = Part(rng.choice([0, 42, 43, 45, 48, 70] if classical else BASSES), u(-8, 4))
        lowest, held = rng.randint(28, 36) + 8 * classical, u(0.5, 1.2)
        thirds = rng.choice([[0], [0, 0, 2], [0, 0, 1, 2, 3], range(7)])
        for note in self.rhythm(chances, u(0, 0.5), rng.choice([0, 0, 0.15])):
            third = thirds[note.pitch % len(thirds)] if note.start % self.metre else 0
            pitch = self.tone(note, third, lowest)
            part.notes.append(note._replace(pitch=pitch, length=note.length * min(held, 1)))
        return part

    def comping(self) -> Part:
        rng, u = self.rng, self.rng.uniform
        programs, held, push, change, broken = PLUCKED, u(0.5, 1.3), 0.0, u(0, 0.3), False
        if self.odds(0.08, reggae=0.75, country=0.5, folk=0.2):
            backbeat = self.on(1, 3 if self.metre == 4 else 2, stray=rng.choice([0, 0.2]))
            chances = backbeat if self.bpm > u(95, 125) else self.chances(0, 0, 1, u(0, 0.2))
            held = u(0.1, 0.45)
        elif self.odds(0.25):
            programs, chances, held = HELD + PLUCKED[:8], self.on(0, stray=u(0, 0.15)), 1
        elif self.odds(0.25, classical=0.5, ballad=0.5, jazz=0.05):
            chances, broken = self.chances(1, 1, 0.95, rng.choice([0, 0.9])), True
            held = u(0.8, 3)
        elif self.odds(0.35, jazz=0.8, latin=0.8, funk=0.6, classical=0.1):
            chances = self.chances(0.8, u(0.1, 0.6), u(0.1, 0.5), u(0, 0.4))
            push, change = u(0, 0.4), 1 if self.style == "jazz" else change
        else:
            chances = self.chances(1, u(0.7, 1.3), rng.choice([0, 0.5, 1]), rng.choice([0, 0, 0.5]))
        if self.style == "classical":
            programs, change = ORCHESTRA, u(0, 0.8)
        elif self.odds(0, rock=0.45):
            programs = [29, 30]
        part = Part(rng.choice(programs), u(-9, 3))
        lowest, size, strum = rng.randint(42, 62), rng.choice([3, 3, 4]), u(0, 0.02)
        for note in self.rhythm(chances, change, push):
            thirds = [note.pitch % size] if broken else range(size)
            for index, third in enumerate(thirds):
                pitch = self.tone(note, third, lowest + 7 * (note.pitch % 2) * broken)
                start = note.start + (index - 1) * strum * (not broken)
                part.notes.append(Note(start, note.length * held, pitch, note.force))
        return part

    def melody(self) -> Part:
        rng, u = self.rng, self.rng.uniform
        classical, busy = self.style == "classical", u(0.1, 1)
        program = rng.choice(ORCHESTRA if classical else LEADS)
        part = Part(VOICE if self.odds(0.65, classical=0.1, jazz=0.15) else program, u(-4, 7))
        chances = self.chances(0.9, 0.5 + busy / 2, busy * 0.9, busy * u(0, 0.8))
        pitch = centre = rng.randint(52, 70) if part.program == VOICE else rng.randint(60, 78)
        rest, loose = u(0, 8), u(0, 0.03 if classical else 0.08)
        for note in self.rhythm(chances, u(0.4, 1), 0 if classical else u(0, 0.45)):
            if (note.start + rest) % (2 * self.metre) < rest / 3:
                continue
            third = note.pitch % (3 if note.length >= 1 else 7)
            pitch = self.tone(note, third, (3 * pitch + centre) // 4 - 5)
            start = note.start + rng.gauss(loose / 3, loose)
            part.notes.append(Note(start, note.length * u(0.75, 1.05), pitch, note.force))
        return part
