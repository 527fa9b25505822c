//! What the network is told about each frame. It must match training/features.py.

use std::array::from_fn;
use std::ops::Range;

use super::spectrum::{BINS, HERTZ_PER_BIN};

pub(super) const FEATURES: usize = 64;
const BANDS: usize = 74;
/// Band edges in bins: a semitone apart, where the bins are fine enough.
const EDGES: [usize; BANDS + 1] = {
    let (mut edges, mut band) = ([2; BANDS + 1], 0);
    while band < BANDS {
        let width = (edges[band] + 8) / 17;
        edges[band + 1] = edges[band] + if width > 1 { width } else { 1 };
        band += 1;
    }
    edges
};
/// Bands are compared one by one, and the results averaged between these edges.
const GROUPS: [usize; 13] = [0, 3, 6, 10, 15, 21, 28, 35, 42, 50, 58, 66, BANDS];
/// The bins in which chords are heard.
const PITCHED: Range<usize> = 10..140;
/// How quickly each of four memories of the chord follows it.
const CHORD_RATES: [f32; 4] = [0.25, 0.08, 0.03, 0.012];

type Bands = [f32; BANDS];

pub(super) struct Features {
    /// Levels are measured against this, so that the volume does not matter.
    peak: f32,
    /// The bands in the last two frames, newest first.
    past: [Bands; 2],
    levels: [Trend; BANDS],
    tones: [Trend; BANDS],
    usual: [f32; 12],
    pitch_classes: [usize; PITCHED.end],
    chords: [[f32; 12]; 4],
}

impl Features {
    pub(super) fn new() -> Self {
        let semitones = |bin: usize| 12.0 * libm::log2f(bin as f32 * HERTZ_PER_BIN / 55.0);
        Self {
            peak: 0.0,
            past: [[0.0; BANDS]; 2],
            levels: [Trend::default(); BANDS],
            tones: [Trend::default(); BANDS],
            usual: [0.0; 12],
            pitch_classes: from_fn(|bin| semitones(bin).round() as usize % 12),
            chords: [[0.0; 12]; 4],
        }
    }

    pub(super) fn measure(&mut self, bins: &[f32; BINS]) -> [f32; FEATURES] {
        let bands: Bands = from_fn(|b| bins[EDGES[b]..EDGES[b + 1]].iter().sum::<f32>().sqrt());
        let mean = bands.iter().sum::<f32>() / BANDS as f32;
        self.peak = mean.max(self.peak * 0.995).max(2e-5);
        let gain = 10.0 / self.peak;
        let [levels, last, older] = [bands, self.past[0], self.past[1]]
            .map(|bands| bands.map(|band| libm::logf(1.0 + gain * band)));
        self.past = [bands, self.past[0]];
        let beside = |of: &Bands, b: usize| [of[b.saturating_sub(1)], of[(b + 1).min(BANDS - 1)]];

        let rises = grouped(|b| 4.0 * (levels[b] - last[b]));
        // Vibrato only moves sound to the next band, so it is no attack.
        let attacks =
            grouped(|b| 4.0 * (levels[b] - beside(&older, b).into_iter().fold(older[b], f32::max)));
        let swells = grouped(|b| 3.0 * self.levels[b].rise(levels[b], [0.3, 0.04]));
        let mut balance = grouped(|b| gain * bands[b]).map(|level| libm::logf(1.0 + level));
        for (level, usual) in balance.iter_mut().zip(&mut self.usual) {
            *level -= follow(usual, *level, 0.02);
        }
        let new_notes = grouped(|b| {
            let tone = levels[b] - beside(&levels, b).iter().sum::<f32>() / 2.0;
            8.0 * self.tones[b].rise(tone.max(0.0), [0.2, 0.03])
        });

        let mut features = [mean / self.peak; FEATURES];
        features[..60].copy_from_slice([rises, attacks, swells, balance, new_notes].as_flattened());
        features[60..63].copy_from_slice(&self.chord_changes(bins));
        features
    }

    /// How far each memory of the chord is from the next slower one.
    fn chord_changes(&mut self, bins: &[f32; BINS]) -> [f32; 3] {
        let mut chroma = [0.0; 12];
        for bin in PITCHED {
            chroma[self.pitch_classes[bin]] += bins[bin].sqrt() / self.peak;
        }
        let shapes: [[f32; 12]; 4] = from_fn(|age| {
            let chord: [f32; 12] =
                from_fn(|note| follow(&mut self.chords[age][note], chroma[note], CHORD_RATES[age]));
            let mean = chord.iter().sum::<f32>() / 12.0;
            let size = (distance_squared(&chord, &[mean; 12]) + 0.01).sqrt();
            chord.map(|note| (note - mean) / size)
        });
        from_fn(|age| 2.0 * distance_squared(&shapes[age], &shapes[age + 1]).sqrt())
    }
}

/// A quick and a slow average of one value.
#[derive(Clone, Copy, Default)]
struct Trend([f32; 2]);

impl Trend {
    fn rise(&mut self, value: f32, [quick, slow]: [f32; 2]) -> f32 {
        follow(&mut self.0[0], value, quick) - follow(&mut self.0[1], value, slow)
    }
}

/// Moves an average towards a value, and ends a decay before the slow subnormal numbers.
pub(super) fn follow(average: &mut f32, value: f32, rate: f32) -> f32 {
    let moved = *average + (value - *average) * rate;
    *average = if moved < 1e-12 { 0.0 } else { moved };
    *average
}

/// The mean of what is above zero, in each group of bands.
fn grouped(mut of_band: impl FnMut(usize) -> f32) -> [f32; 12] {
    from_fn(|group| {
        let bands = GROUPS[group]..GROUPS[group + 1];
        bands.clone().map(|band| of_band(band).max(0.0)).sum::<f32>() / bands.len() as f32
    })
}

fn distance_squared(a: &[f32; 12], b: &[f32; 12]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum()
}
