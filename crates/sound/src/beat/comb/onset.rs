//! How much new sound starts in each hop.

use super::hop::{HOPS_PER_SECOND, Hop};

const HOP: usize = 128;
const WINDOW: usize = 512;
/// Sound is brought down to this rate first: drums are told apart well below 7 kHz.
const RATE: u32 = (HOP * HOPS_PER_SECOND) as u32;
/// How many hops after a sound starts its onset peaks.
pub(super) const LAG_HOPS: f64 = 2.5;
/// Band edges, in bins of 30 Hz: about three bands to an octave.
const EDGES: [usize; 21] =
    [1, 2, 3, 4, 5, 7, 9, 12, 15, 19, 24, 31, 39, 49, 62, 78, 99, 125, 158, 200, 256];
const BANDS: usize = EDGES.len() - 1;
/// 66 dB below full scale.
const AUDIBLE_POWER: f32 = 2.5e-7;

pub(super) struct OnsetDetector {
    source_rate: u32,
    /// The sample being averaged, and how much of it is filled, out of `source_rate`.
    partial: (f32, u32),
    samples: [f32; WINDOW],
    filled: usize,
    taper: [f32; WINDOW],
    /// The bands' levels in the last three hops, newest first.
    levels: [[f32; BANDS]; 3],
    /// The last rises, as change and accent, newest first.
    rises: [(f32, f32); 5],
    offset: f32,
    power: f32,
}

impl OnsetDetector {
    pub(super) fn new(source_rate: u32) -> Self {
        let hann = |i: usize| libm::sinf(std::f32::consts::PI * (i as f32 + 0.5) / WINDOW as f32);
        Self {
            source_rate: source_rate.max(1),
            partial: (0.0, 0),
            samples: [0.0; WINDOW],
            filled: WINDOW - HOP,
            taper: std::array::from_fn(|i| hann(i) * hann(i) * 4.0 / WINDOW as f32),
            levels: [[0.0; BANDS]; 3],
            rises: [(0.0, 0.0); 5],
            offset: 0.0,
            power: 0.0,
        }
    }

    /// Resamples by averaging, counting in whole numbers so that time never drifts.
    pub(super) fn hear(
        &mut self,
        samples: impl IntoIterator<Item = f32>,
        mut on_hop: impl FnMut(Hop),
    ) {
        let (mut sum, mut covered) = self.partial;
        for sample in samples {
            let mut left = RATE;
            while covered + left >= self.source_rate {
                let taken = self.source_rate - covered;
                self.samples[self.filled] = (sum + sample * taken as f32) / self.source_rate as f32;
                (sum, covered, left) = (0.0, 0, left - taken);
                self.filled += 1;
                if self.filled == WINDOW {
                    on_hop(self.measure());
                    self.samples.copy_within(HOP.., 0);
                    self.filled -= HOP;
                }
            }
            sum += sample * left as f32;
            covered += left;
        }
        self.partial = (sum, covered);
    }

    fn measure(&mut self) -> Hop {
        // Cheap microphones add a constant, which is not sound.
        let mean = self.samples.iter().sum::<f32>() / WINDOW as f32;
        self.offset = flush_to_zero(self.offset + (mean - self.offset) * 0.02);
        let mut tapered = std::array::from_fn(|i| (self.samples[i] - self.offset) * self.taper[i]);
        let spectrum = microfft::real::rfft_512(&mut tapered);
        let powers: [f32; BANDS] = std::array::from_fn(|band| {
            spectrum[EDGES[band]..EDGES[band + 1]].iter().map(|bin| bin.norm_sqr()).sum()
        });
        let levels = powers.map(f32::sqrt);

        // A steady tone wavers a little from one window to the next.
        let waver = 0.05 * self.power.sqrt();
        let mut rise = (0.0, 0.0);
        for (band, &level) in levels.iter().enumerate() {
            let before = self.levels[1][band].max(self.levels[2][band]) + waver;
            if level > before {
                rise.0 += level.sqrt() - before.sqrt();
                rise.1 += level - before;
            }
        }
        self.levels.rotate_right(1);
        self.levels[0] = levels;
        self.rises.rotate_right(1);
        self.rises[0] = rise;

        // Under this taper, the bins' powers add up to three times the mean square.
        let power = powers.iter().sum::<f32>() / 3.0;
        let rate = if power > self.power { 0.1 } else { 0.03 };
        self.power = flush_to_zero(self.power + (power - self.power) * rate);

        let mut hop = Hop { power: self.power, audible: power > AUDIBLE_POWER, ..Hop::default() };
        // Smoothing forgives a drummer who is a few milliseconds off.
        for (rise, weight) in self.rises.iter().zip([1.0, 2.0, 3.0, 2.0, 1.0]) {
            hop.change += rise.0 * weight;
            hop.accent += rise.1 * weight;
        }
        hop
    }
}

/// Ends a decay before it reaches subnormal numbers, which are slow.
fn flush_to_zero(value: f32) -> f32 {
    if value.abs() < 1e-12 { 0.0 } else { value }
}
