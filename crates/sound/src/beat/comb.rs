//! Beats and loudness from sound: onsets, then their tempo, then where the beats fall.
//!
//! Time is counted in hops, two to a tick. Files and live sound share one tracker: a file is
//! simply heard a few seconds before the moment that is asked about.
//!
//! Old recordings rely on every bit of what it finds.

mod hop;
mod onset;
mod tempo;

use std::collections::VecDeque;

use hop::{HOPS_PER_SECOND, Hop};
use onset::OnsetDetector;
use tempo::Tempo;

use super::pulse::{Pulse, loudness};

const HISTORY_HOPS: usize = 12 * HOPS_PER_SECOND;
/// How often the tempo and the next beat are worked out anew.
const PLAN_EVERY_HOPS: f64 = 8.0;
/// An onset this far from the present counts about a third in placing the beat.
const PHASE_REACH_HOPS: f32 = 3.0 * HOPS_PER_SECOND as f32;
/// How much better another phase must fit before the beat moves to it.
const PHASE_HYSTERESIS: f32 = 0.25;
/// How strong the weaker half of the beats must be, against the stronger, to count as beats.
const EVEN_ACCENTS: f32 = 0.25;

/// Finds the beat in a stream of mono samples.
pub(super) struct Comb {
    onsets: OnsetDetector,
    tempo: Tempo,
    history: VecDeque<Hop>,
    hops_heard: u64,
    planned_at: f64,
    grid: Option<Grid>,
    /// How far the sound had been heard when it last had a tempo.
    beat_lasts_until: f64,
    last_beat: f64,
}

/// Evenly spaced beats, in hops.
#[derive(Clone, Copy)]
struct Grid {
    anchor: f64,
    period: f64,
}

impl Grid {
    /// How far `hop` is past the nearest beat: negative when that beat is still to come.
    fn past_beat(self, hop: f64) -> f64 {
        let since = hop - self.anchor;
        since - (since / self.period).round() * self.period
    }
}

impl Comb {
    pub(super) fn new(rate: u32) -> Self {
        Self {
            onsets: OnsetDetector::new(rate),
            tempo: Tempo::new(),
            history: VecDeque::with_capacity(HISTORY_HOPS),
            hops_heard: 0,
            planned_at: f64::NEG_INFINITY,
            grid: None,
            beat_lasts_until: 0.0,
            last_beat: f64::NEG_INFINITY,
        }
    }

    pub(super) fn hear(&mut self, samples: impl IntoIterator<Item = f32>) {
        self.onsets.hear(samples, |hop| {
            if self.history.len() == HISTORY_HOPS {
                self.history.pop_front();
            }
            self.history.push_back(hop);
            self.hops_heard += 1;
            self.tempo.hear(hop);
        });
    }

    pub(super) fn pulse(&mut self, seconds: f64) -> Pulse {
        let now = seconds * HOPS_PER_SECOND as f64 + onset::LAG_HOPS;
        if now - self.planned_at >= PLAN_EVERY_HOPS {
            self.planned_at = now;
            self.plan(now);
        }
        let newest = self.hops_heard as f64 - 1.0;
        let loudness = self.hop_at(now.min(newest)).map_or(0.0, |hop| loudness(hop.power));
        let beat = self.grid.is_some_and(|grid| {
            let on_time = (-1.0..8.0).contains(&grid.past_beat(now));
            on_time && now - self.last_beat > 0.6 * grid.period && self.sounds_around(now)
        });
        if beat {
            self.last_beat = now;
        }
        Pulse { beat, loudness, in_bar: 0 }
    }

    fn plan(&mut self, now: f64) {
        if let Some(period) = self.tempo.period() {
            self.beat_lasts_until = self.hops_heard as f64;
            self.grid = Some(match tempo::faster_octave(period) {
                Some(fast) => self.choose_octave(now, fast),
                None => self.fit_grid(now, period),
            });
        } else if now > self.beat_lasts_until {
            self.grid = None;
        }
    }

    /// 80 and 160 beats a minute repeat alike. It is 160 if most of those beats are accented,
    /// and 80 if every other one is little more than a hi-hat.
    fn choose_octave(&self, now: f64, fast: f32) -> Grid {
        let grid = self.fit_grid(now, fast);
        let newest = self.hops_heard as f64 - 2.0;
        let last = newest - (newest - grid.anchor).rem_euclid(grid.period);
        let [even, odd] = [0.0, 1.0].map(|parity| {
            let beats = (0..8).map(|pair| last - (parity + 2.0 * f64::from(pair)) * grid.period);
            let peak = |beat: f64| {
                let near = (-2..=2).filter_map(|offset| self.hop_at(beat + f64::from(offset)));
                near.map(|hop| hop.accent).reduce(f32::max)
            };
            let (mut accents, mut count) = ([0.0; 8], 0);
            for accent in beats.filter_map(peak) {
                accents[count] = accent;
                count += 1;
            }
            accents[..count].sort_by(f32::total_cmp);
            accents[count.saturating_sub(1) / 3]
        });
        let was_fast = self.grid.is_some_and(|old| old.period < 1.5 * grid.period);
        let needed = EVEN_ACCENTS + if was_fast { -0.04 } else { 0.04 };
        if even.min(odd) > needed * even.max(odd) { grid } else { self.fit_grid(now, 2.0 * fast) }
    }

    fn hop_at(&self, hop: f64) -> Option<&Hop> {
        let index = (hop + 0.5).floor() - (self.hops_heard - self.history.len() as u64) as f64;
        (index >= 0.0).then(|| self.history.get(index as usize))?
    }

    /// The beat carries on through a rest of a second, but not through silence.
    fn sounds_around(&self, now: f64) -> bool {
        (-(HOPS_PER_SECOND as i32)..8)
            .filter_map(|offset| self.hop_at(now + f64::from(offset)))
            .any(|hop| hop.audible)
    }

    /// Slides a comb of the given period over the onsets, to where it catches the most.
    fn fit_grid(&self, now: f64, period: f32) -> Grid {
        let fading = libm::expf(-period / PHASE_REACH_HOPS);
        let period = f64::from(period);
        let catch = |anchor: f64, stride: f64| {
            let (mut sum, mut weight) = (0.0, 1.0);
            for tooth in 0..(HISTORY_HOPS as f64 / period) as u32 {
                let hop = self.hop_at(anchor + f64::from(tooth) * stride);
                sum += weight * hop.map_or(0.0, |hop| hop.accent);
                weight *= fading;
            }
            sum
        };
        let mut best = (f32::NEG_INFINITY, now);
        for offset in 0..period.ceil() as u32 {
            let anchor = now.floor() + f64::from(offset);
            // Weights go by distance from the present, so that no offset is favoured.
            let nearness = libm::expf(-(offset as f32) / PHASE_REACH_HOPS);
            let mut fit = catch(anchor, period) * nearness
                + catch(anchor - period, -period) * fading / nearness;
            if self.grid.is_some_and(|old| old.past_beat(anchor).abs() < 0.1 * period) {
                fit *= 1.0 + PHASE_HYSTERESIS;
            }
            if fit > best.0 {
                best = (fit, anchor);
            }
        }
        Grid { anchor: best.1, period }
    }
}
