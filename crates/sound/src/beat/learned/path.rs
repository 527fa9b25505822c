//! The steadiest run of beats that agrees with the network: Viterbi's algorithm, over states that
//! are a period and the frames since a beat. Scores are logarithms, so they add.

use std::array::from_fn;

use super::opinion::{Opinion, PHASES};
use super::recent::Recent;

/// In frames: 212 and 55 beats a minute.
const SHORTEST: usize = 17;
const LONGEST: usize = 65;
/// A lane for each period, and lane 0 for sound without a beat, whose period is one frame.
const LANES: usize = LONGEST - SHORTEST + 2;
const BEATLESS: usize = 0;
/// Phases are looked up this much more finely than the network gives them.
const FINE: usize = 4;

/// The cost of the beat's starting or stopping.
const ONSET_TOLL: f32 = 30.0;
/// The cost of a change of tempo, for its share of the period, up to that of any jump.
const TEMPO_TOLL: f32 = 300.0;
const JUMP_TOLL: f32 = 60.0;
/// A period that is no whole number of frames has to alternate, so this much change is free.
const FREE_CHANGE: f32 = 0.7;
/// Each frame an octave away from the usual period, of 116 beats a minute, costs `ODDNESS`.
const USUAL_PERIOD: f32 = 31.0;
const ODDNESS: f32 = 0.1;
/// Added to each likelihood, so that no one frame can rule a path out.
const DOUBT: f32 = 0.2;

#[derive(Clone, Copy)]
pub(super) struct Beat {
    pub(super) start: i64,
    pub(super) period: i64,
}

pub(super) struct Path {
    lanes: [Lane; LANES],
    /// For a period that starts on each frame in each lane, the lane of the period before.
    came_from: Recent<[u8; LANES]>,
    /// The best state now: its lane, and the frames since its beat.
    best: (usize, usize),
}

struct Lane {
    /// The best path's score, for each number of frames since the beat.
    scores: Vec<f32>,
    /// The fine phase of each of those states.
    phases: Vec<u8>,
    /// The cost of coming from each lane.
    tolls: [f32; LANES],
    /// The cost of each frame at this tempo.
    oddness: f32,
}

fn period(lane: usize) -> usize {
    if lane == BEATLESS { 1 } else { SHORTEST + lane - 1 }
}

impl Lane {
    fn new(lane: usize) -> Self {
        let frames = period(lane);
        let toll = |from: usize| match (from, lane) {
            _ if from == lane => 0.0,
            (BEATLESS, _) | (_, BEATLESS) => ONSET_TOLL,
            _ => {
                let change = period(from).abs_diff(frames) as f32 - FREE_CHANGE;
                (TEMPO_TOLL * change * 2.0 / (period(from) + frames) as f32).min(JUMP_TOLL)
            }
        };
        let octaves = libm::log2f(frames as f32 / USUAL_PERIOD);
        let phase = |since: usize| ((since * PHASES * FINE + frames / 2) / frames) as u8;
        Self {
            scores: vec![if lane == BEATLESS { 0.0 } else { -ONSET_TOLL }; frames],
            phases: (0..frames).map(phase).collect(),
            tolls: from_fn(toll),
            oddness: ODDNESS * octaves * octaves,
        }
    }
}

impl Path {
    pub(super) fn new() -> Self {
        Self { lanes: from_fn(Lane::new), came_from: Recent::new(), best: (BEATLESS, 0) }
    }

    pub(super) fn extend(&mut self, opinion: &Opinion) {
        let coarse = opinion.phases.map(|chance| libm::logf(chance * PHASES as f32 + DOUBT));
        let fits: [f32; PHASES * FINE] = from_fn(|fine| {
            let [low, high] = [0, 1].map(|next| coarse[(fine / FINE + next) % PHASES]);
            low + (high - low) * (fine % FINE) as f32 / FINE as f32
        });
        let beatless = libm::logf(2.0 * opinion.beatless + DOUBT / 2.0);

        // The best score is taken from all, so that they stay small for ever.
        let lead = self.lanes[self.best.0].scores[self.best.1];
        let ends: [f32; LANES] = from_fn(|lane| self.lanes[lane].scores[period(lane) - 1]);
        let (mut came_from, mut top) = ([0; LANES], f32::MIN);
        for (index, lane) in self.lanes.iter_mut().enumerate() {
            let (from, score) = highest(ends.iter().zip(&lane.tolls).map(|(end, toll)| end - toll));
            came_from[index] = from as u8;
            lane.scores.rotate_right(1);
            lane.scores[0] = score;
            for (since, (score, &phase)) in lane.scores.iter_mut().zip(&lane.phases).enumerate() {
                let fit = match index {
                    BEATLESS => beatless,
                    _ => fits[usize::from(phase)] - lane.oddness,
                };
                *score += fit - lead;
                if *score > top {
                    (top, self.best) = (*score, (index, since));
                }
            }
        }
        self.came_from.push(came_from);
    }

    /// The latest beat up to `frame`. Past what has been heard, the last period carries on.
    pub(super) fn beat_before(&self, frame: f64) -> Option<Beat> {
        let frame = frame.floor() as i64;
        let (mut lane, since) = self.best;
        let mut start = self.came_from.newest() - since as i64;
        while start > frame {
            lane = self.came_from.at(start)?[lane].into();
            start -= period(lane) as i64;
        }
        let period = period(lane) as i64;
        let start = frame - frame.checked_sub(start)? % period;
        (lane != BEATLESS).then_some(Beat { start, period })
    }
}

/// The first of the highest values, and its index.
pub(super) fn highest(values: impl Iterator<Item = f32>) -> (usize, f32) {
    values.enumerate().fold((0, f32::MIN), |best, next| if next.1 > best.1 { next } else { best })
}
