//! Reads sound at any speed, through a windowed sinc filter.

use std::collections::VecDeque;
use std::f64::consts::PI;

use crate::Frame;

const TAPS: usize = 16;
const PHASES: usize = 1024;

#[derive(Default)]
pub(crate) struct Resampler {
    ratio: f64,
    kernels: Vec<[f32; TAPS]>,
    sides: [Vec<f32>; 2],
}

impl Resampler {
    /// Prepares for about `ratio` frames in for each frame out.
    pub(crate) fn tune(&mut self, ratio: f64) {
        if ratio != self.ratio {
            self.ratio = ratio;
            let cutoff = 0.92 / ratio.max(1.0);
            let between = |phase| (phase as f64 + 0.5) / PHASES as f64;
            self.kernels = (0..PHASES).map(|phase| kernel(between(phase), cutoff)).collect();
        }
    }

    /// Yields `count` frames, `stride` apart from `start` on. Outside `frames` is silence.
    pub(crate) fn read(
        &mut self,
        frames: &VecDeque<Frame>,
        start: f64,
        stride: f64,
        count: usize,
    ) -> impl Iterator<Item = [f32; 2]> {
        let first = start.floor() as i64 - (TAPS as i64 / 2 - 1);
        let span = (stride * count as f64) as i64 + TAPS as i64 + 2;
        let frame = |at: i64| usize::try_from(at).ok().and_then(|at| frames.get(at));
        for (side, samples) in self.sides.iter_mut().enumerate() {
            samples.clear();
            samples
                .extend((first..first + span).map(|at| frame(at).map_or(0.0, |f| f[side].into())));
        }
        let (offset, this) = (start - start.floor(), &*self);
        (0..count).map(move |index| {
            let fine = ((offset + stride * index as f64) * PHASES as f64) as usize;
            let (at, kernel) = (fine / PHASES, &this.kernels[fine % PHASES]);
            [dot(&this.sides[0][at..at + TAPS], kernel), dot(&this.sides[1][at..at + TAPS], kernel)]
        })
    }
}

/// Brings a stream to another rate.
#[derive(Default)]
pub(crate) struct Converter {
    resampler: Resampler,
    waiting: VecDeque<Frame>,
    /// Where in `waiting` the next frame out lies.
    position: f64,
}

impl Converter {
    /// Replaces frames with about one for each `ratio` of them. The last few wait for more.
    pub(crate) fn convert(&mut self, frames: &mut Vec<Frame>, ratio: f64) {
        self.waiting.extend(frames.drain(..));
        self.resampler.tune(ratio);
        let known = self.waiting.len().saturating_sub(TAPS / 2) as f64;
        let count = ((known - self.position) / ratio) as usize;
        let sound = self.resampler.read(&self.waiting, self.position, ratio, count);
        frames.extend(sound.map(|frame| frame.map(|side| side.round() as i16)));
        self.position += ratio * count as f64;
        let spent = (self.position as usize).saturating_sub(TAPS).min(self.waiting.len());
        self.waiting.drain(..spent);
        self.position -= spent as f64;
    }
}

/// Four running sums, which the compiler keeps in one vector.
fn dot(samples: &[f32], kernel: &[f32; TAPS]) -> f32 {
    let mut sums = [0.0; 4];
    for (samples, weights) in samples.chunks_exact(4).zip(kernel.chunks_exact(4)) {
        for lane in 0..4 {
            sums[lane] += samples[lane] * weights[lane];
        }
    }
    sums.iter().sum()
}

/// The weights for a point `between` the two middle taps, under a Blackman window.
fn kernel(between: f64, cutoff: f64) -> [f32; TAPS] {
    let half = (TAPS / 2) as f64;
    let weights: [f64; TAPS] = std::array::from_fn(|tap| {
        let x = PI * (tap as f64 - (half - 1.0) - between);
        let window = 0.42 + 0.5 * libm::cos(x / half) + 0.08 * libm::cos(2.0 * x / half);
        window * libm::sin(cutoff * x) / x
    });
    let sum: f64 = weights.iter().sum();
    weights.map(|weight| (weight / sum) as f32)
}
