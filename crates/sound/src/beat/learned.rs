//! Beats and bars from a trained network: spectra, then features, then the network's opinion of
//! each frame, then the steadiest run of beats that agrees with those opinions.
//!
//! Time is counted in frames, one to a tick. docs/music.md explains the method.

mod bar;
mod features;
mod network;
mod opinion;
mod path;
mod recent;
mod spectrum;

use bar::Bar;
use features::Features;
use network::Network;
pub(super) use network::Timing;
use path::Path;
use recent::Recent;
use spectrum::Spectrum;

use super::pulse::{Pulse, loudness};
use crate::TICKS_PER_SECOND;

const SECOND: i64 = TICKS_PER_SECOND as i64;
/// 66 dB below full scale.
const AUDIBLE_POWER: f32 = 2.5e-7;
/// A beat that turns out to be this many frames past is still given.
const LATEST: f64 = 3.5;
/// The share of a period that must pass between two beats.
const SOONEST: f64 = 0.6;
/// Live, any sound that starts may be taken for a beat, so none is given in the first frames.
const SETTLING: f64 = 120.0;

pub(super) struct Learned {
    spectrum: Spectrum,
    features: Features,
    network: Network,
    timing: Timing,
    path: Path,
    bar: Bar,
    /// Mean square, rising quickly and falling slowly.
    powers: Recent<f32>,
    last_beat: f64,
}

impl Learned {
    pub(super) fn new(rate: u32, timing: Timing) -> Self {
        Self {
            spectrum: Spectrum::new(rate),
            features: Features::new(),
            network: Network::new(),
            timing,
            path: Path::new(),
            bar: Bar::default(),
            powers: Recent::new(),
            last_beat: if timing == Timing::Prompt { SETTLING } else { f64::NEG_INFINITY },
        }
    }

    pub(super) fn hear(&mut self, frames: impl Iterator<Item = [f32; 2]>) {
        self.spectrum.hear(frames, |bins| {
            // Under the taper, the bins' powers add up to three times the mean square.
            let power = bins[1..].iter().sum::<f32>() / 3.0;
            let mut smooth = self.powers.at(self.powers.newest()).copied().unwrap_or(0.0);
            let rate = if power > smooth { 0.2 } else { 0.06 };
            features::follow(&mut smooth, power, rate);
            self.powers.push(smooth);
            self.network.hear(self.features.measure(bins), |timing, opinion| {
                if timing == self.timing {
                    self.path.extend(&opinion);
                }
                // The count carries on by itself, so even live it can wait for the better opinion.
                if timing == Timing::Hindsight {
                    self.bar.hear(&opinion);
                }
            });
        });
    }

    pub(super) fn pulse(&mut self, seconds: f64) -> Pulse {
        let now = seconds * SECOND as f64 + spectrum::LAG_FRAMES;
        let heard = (now.round() as i64).min(self.powers.newest());
        let loudness = self.powers.at(heard).map_or(0.0, |&power| loudness(power));
        let due = self.path.beat_before(now + 0.5).filter(|beat| {
            now - beat.start as f64 <= LATEST
                && now - self.last_beat > SOONEST * beat.period as f64
                && self.sounds_around(beat.start)
        });
        let Some(beat) = due else { return Pulse { loudness, ..Pulse::default() } };
        self.last_beat = now;
        Pulse { beat: true, loudness, in_bar: self.bar.count(beat, &self.path) }
    }

    /// The beat carries on through a short rest, but not through silence.
    fn sounds_around(&self, frame: i64) -> bool {
        (frame.saturating_sub(SECOND / 4)..frame.saturating_add(4))
            .any(|frame| self.powers.at(frame).is_some_and(|&power| power > AUDIBLE_POWER))
    }
}
