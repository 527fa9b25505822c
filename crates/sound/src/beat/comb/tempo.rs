//! The length of a beat, from how the onsets repeat.

use super::hop::{HOPS_PER_SECOND, Hop};

/// Slower music is danced to at double time, and faster music at half time.
const SLOWEST_BPM: f32 = 75.0;
const FASTEST_BPM: f32 = 170.0;
const HOPS_PER_MINUTE: f32 = 60.0 * HOPS_PER_SECOND as f32;
const SHORTEST: f32 = HOPS_PER_MINUTE / FASTEST_BPM;
const LONGEST: f32 = HOPS_PER_MINUTE / SLOWEST_BPM;
/// Periods are tried this many hops apart.
const STEP: f32 = 0.125;
/// Four of the longest beats.
const LAGS: usize = 4 * LONGEST as usize + 2;
/// The share of the past that is forgotten each hop: about two thirds in four seconds.
const FORGETTING: f32 = 1.0 / (4.0 * HOPS_PER_SECOND as f32);
/// Multiples of the period at which music repeats, and how much each says about it.
const PERIOD_MULTIPLES: [(f32, f32); 6] =
    [(0.25, 0.05), (0.5, 0.15), (1.0, 0.25), (2.0, 0.25), (3.0, 0.05), (4.0, 0.25)];
/// How much better another tempo must fit before it takes over.
const TEMPO_HYSTERESIS: f32 = 0.15;
/// The regularity at which a beat is found, and that at which it is lost again.
const FOUND: f32 = 0.16;
const LOST: f32 = 0.08;
/// Onsets under this share of their usual energy, or of the level, are too faint to dance to.
const FADED: f32 = 0.2;

pub(super) struct Tempo {
    change: Autocorrelation,
    accent: Autocorrelation,
    period: Option<f32>,
    /// Hops since the last clear onset, if there has been one.
    faded_hops: Option<usize>,
}

impl Tempo {
    pub(super) fn new() -> Self {
        Self {
            change: Autocorrelation::new(),
            accent: Autocorrelation::new(),
            period: None,
            faded_hops: None,
        }
    }

    pub(super) fn hear(&mut self, hop: Hop) {
        self.change.hear(hop.change);
        self.accent.hear(hop.accent);
        // Otherwise the memory of a loud song would drown out the quiet that follows it.
        let usual = self.accent.sums[0] * FORGETTING;
        let faded = hop.accent * hop.accent <= FADED * usual.max(hop.power);
        self.faded_hops = if faded { self.faded_hops.map(|hops| hops + 1) } else { Some(0) };
        if self.faded_hops.is_none_or(|hops| hops > 3 * HOPS_PER_SECOND / 2) {
            *self = Self::new();
        }
    }

    /// The beat's length in hops, or nothing when the sound has no beat.
    pub(super) fn period(&mut self) -> Option<f32> {
        self.faded_hops?;
        let mut best = (0.0, SHORTEST);
        for step in 0..=((LONGEST - SHORTEST) / STEP) as u32 {
            let period = SHORTEST + step as f32 * STEP;
            let fit = self.regularity(period) * self.preference(period);
            if fit > best.0 {
                best = (fit, period);
            }
        }
        // A swell or a fade makes sound like itself at every lag, which is no sign of a beat.
        let baseline = (self.change.baseline() + self.accent.baseline()) / 2.0;
        let needed = baseline.max(0.0) + if self.period.is_some() { LOST } else { FOUND };
        self.period = (self.regularity(best.1) > needed).then_some(best.1);
        self.period
    }

    fn regularity(&self, period: f32) -> f32 {
        let likeness = |lag| (self.change.at(lag) + self.accent.at(lag)) / 2.0;
        PERIOD_MULTIPLES
            .iter()
            .map(|&(multiple, weight)| weight * likeness(multiple * period))
            .sum()
    }

    /// Leans towards 120 beats a minute, and towards the tempo already found.
    fn preference(&self, period: f32) -> f32 {
        let usual = HOPS_PER_MINUTE / 120.0;
        let oddness = (period - usual) / (period + usual);
        let hysteresis = if self.is_near(period) { TEMPO_HYSTERESIS } else { 0.0 };
        1.0 - 2.0 * oddness * oddness + hysteresis
    }

    fn is_near(&self, period: f32) -> bool {
        self.period.is_some_and(|old| (period - old).abs() < 0.04 * old)
    }
}

/// The shorter of `period` and its half or double, if both of them are tempos that are danced.
pub(super) fn faster_octave(period: f32) -> Option<f32> {
    [period / 2.0, period].into_iter().find(|fast| (SHORTEST..=LONGEST / 2.0).contains(fast))
}

/// How like its own recent past a signal is, at every lag.
struct Autocorrelation {
    mean: f32,
    hops: u32,
    /// Newest first, less the mean.
    recent: [f32; LAGS],
    sums: [f32; LAGS],
}

impl Autocorrelation {
    fn new() -> Self {
        Self { mean: 0.0, hops: 0, recent: [0.0; LAGS], sums: [0.0; LAGS] }
    }

    fn hear(&mut self, value: f32) {
        self.hops = (self.hops + 1).min(HOPS_PER_SECOND as u32);
        self.mean += (value - self.mean) / self.hops as f32;
        let value = value - self.mean;
        self.recent.copy_within(..LAGS - 1, 1);
        self.recent[0] = value;
        for (sum, earlier) in self.sums.iter_mut().zip(&self.recent) {
            *sum += value * earlier - *sum * FORGETTING;
        }
    }

    fn baseline(&self) -> f32 {
        let lags = &self.sums[SHORTEST as usize / 4..2 * LONGEST as usize];
        lags.iter().sum::<f32>() / lags.len() as f32 / self.sums[0].max(1e-12)
    }

    /// From about -1 to 1.
    fn at(&self, lag: f32) -> f32 {
        let whole = (lag as usize).min(LAGS - 2);
        let (low, high) = (self.sums[whole], self.sums[whole + 1]);
        (low + (high - low) * (lag - whole as f32)) / self.sums[0].max(1e-12)
    }
}
