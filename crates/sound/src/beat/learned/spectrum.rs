//! The power at each frequency, once a frame.

use crate::TICKS_PER_SECOND;

const HOP: usize = 256;
const WINDOW: usize = 1024;
const RATE: u32 = HOP as u32 * TICKS_PER_SECOND as u32;
pub(super) const BINS: usize = WINDOW / 2;
pub(super) const HERTZ_PER_BIN: f32 = RATE as f32 / WINDOW as f32;
/// The frame whose window is centred on the first sample.
pub(super) const LAG_FRAMES: f64 = (WINDOW / 2 / HOP - 1) as f64;

pub(super) struct Spectrum {
    source_rate: u32,
    /// The samples being averaged, and how much of them is filled, out of `source_rate`.
    partial: ([f32; 2], u32),
    channels: [[f32; WINDOW]; 2],
    filled: usize,
    taper: [f32; WINDOW],
}

impl Spectrum {
    pub(super) fn new(source_rate: u32) -> Self {
        let sine = |i: usize| libm::sinf(std::f32::consts::PI * (i as f32 + 0.5) / WINDOW as f32);
        Self {
            source_rate: source_rate.clamp(1, u32::MAX - RATE),
            partial: ([0.0; 2], 0),
            channels: [[0.0; WINDOW]; 2],
            filled: WINDOW - HOP,
            taper: std::array::from_fn(|i| sine(i) * sine(i) * 4.0 / WINDOW as f32),
        }
    }

    /// Resamples by averaging, counting in whole numbers so that time never drifts.
    pub(super) fn hear(
        &mut self,
        frames: impl Iterator<Item = [f32; 2]>,
        mut on_frame: impl FnMut(&[f32; BINS]),
    ) {
        let (mut sums, mut covered) = self.partial;
        let scale = 1.0 / self.source_rate as f32;
        for frame in frames {
            let mut left = RATE;
            while covered + left >= self.source_rate {
                let taken = self.source_rate - covered;
                for (side, channel) in self.channels.iter_mut().enumerate() {
                    channel[self.filled] = (sums[side] + frame[side] * taken as f32) * scale;
                }
                (sums, covered, left) = ([0.0; 2], 0, left - taken);
                self.filled += 1;
                if self.filled == WINDOW {
                    on_frame(&self.powers());
                    self.channels.iter_mut().for_each(|channel| channel.copy_within(HOP.., 0));
                    self.filled -= HOP;
                }
            }
            sums = [0, 1].map(|side| sums[side] + frame[side] * left as f32);
            covered += left;
        }
        self.partial = (sums, covered);
    }

    /// The channels are mixed as powers, in which nothing can cancel out.
    fn powers(&self) -> [f32; BINS] {
        let mut powers = [0.0; BINS];
        for channel in &self.channels {
            // Cheap microphones add a constant, which is not sound.
            let offset = channel.iter().sum::<f32>() / WINDOW as f32;
            let mut tapered = std::array::from_fn(|i| (channel[i] - offset) * self.taper[i]);
            for (power, bin) in powers.iter_mut().zip(microfft::real::rfft_1024(&mut tapered)) {
                *power += bin.norm_sqr() / 2.0;
            }
        }
        powers
    }
}
