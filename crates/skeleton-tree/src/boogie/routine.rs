//! Which move is danced when. It is a function of the seed and the beat, and keeps no state.

use core::f32::consts::PI;

use sim_kit::{Rng, math};

use super::moves::{FLOURISHES, MOVES, Stance};
use crate::clock::Clock;

const BEATS_IN_BAR: u64 = 4;
const BARS_IN_PHRASE: u64 = 4;
/// The part of a beat for which a pose is held, so that the eye catches it.
const HOLD: f32 = 0.14;

/// One dancer's routine around the present moment.
pub(crate) struct Routine {
    /// The stances on the last beat but one, the last, and the next.
    stances: [Stance; 3],
    beat_in_bar: u64,
    phase: f32,
    pub(super) vigour: f32,
}

impl Routine {
    pub(crate) fn new(seed: u64, place: usize, clock: &Clock) -> Self {
        let beats = [clock.beats.saturating_sub(1), clock.beats, clock.beats + 1];
        Self {
            stances: beats.map(|beat| stance_on(seed, place, beat)),
            beat_in_bar: clock.beats % BEATS_IN_BAR,
            phase: clock.phase(),
            vigour: clock.vigour,
        }
    }

    pub(super) fn time_in_bar(&self) -> f32 {
        self.beat_in_bar as f32 + self.phase
    }

    /// The stance as it was `lag` of a beat ago.
    pub(super) fn stance(&self, lag: f32) -> Stance {
        let [earlier, last, next] = &self.stances;
        let time = self.phase - lag;
        let (from, to, time) =
            if time < 0.0 { (earlier, last, time + 1.0) } else { (last, next, time) };
        let progress = math::ease((time - HOLD) / (1.0 - HOLD));
        let mut stance = from.towards(to, progress);
        // The foot with further to go steps there; it does not slide.
        let travel = [0, 1].map(|side| (to.feet[side][0] - from.feet[side][0]).abs());
        let stepping = usize::from(travel[1] > travel[0]);
        let other_lift = stance.feet[1 - stepping][1];
        let arc = (0.7 * travel[stepping]).min(0.2) * math::sin(PI * progress);
        stance.feet[stepping][1] += (arc - other_lift).max(0.0);
        // One foot lands before the other leaves.
        let hover = stance.feet[0][1].min(stance.feet[1][1]);
        stance.feet.iter_mut().for_each(|foot| foot[1] -= hover);
        stance
    }
}

/// A phrase is two moves of two bars each, the second bar mirroring the first. Some phrases end
/// in a flourish, and in some the others mirror the lead or back it with a move of their own.
fn stance_on(seed: u64, place: usize, beat: u64) -> Stance {
    let bar = beat / BEATS_IN_BAR;
    let (phrase, bar_in_phrase) = (bar / BARS_IN_PHRASE, bar % BARS_IN_PHRASE);
    let mut rng = Rng::new(seed, 2 * phrase);
    let (flourish, flourishes) = (rng.below(FLOURISHES.len() as u32), rng.chance(0.5));
    let (starts_mirrored, formation) = (rng.chance(0.5), rng.below(4));

    let backing = formation == 0 && place > 0;
    let steps = if flourishes && bar_in_phrase == BARS_IN_PHRASE - 1 {
        &FLOURISHES[flourish as usize]
    } else {
        &MOVES[move_number(seed, bar / 2 + if backing { 5 } else { 0 })]
    };
    let opposite = formation <= 1 && place % 2 == 1;
    let stance = steps[(beat % BEATS_IN_BAR) as usize];
    if starts_mirrored ^ opposite ^ (bar % 2 == 1) { stance.mirrored() } else { stance }
}

/// Deals the moves like cards, so that each is seen once before any comes again.
fn move_number(seed: u64, turn: u64) -> usize {
    let mut rng = Rng::new(seed, 2 * (turn / MOVES.len() as u64) + 1);
    let mut deck: [usize; MOVES.len()] = core::array::from_fn(|index| index);
    for last in (1..deck.len()).rev() {
        deck.swap(last, rng.below(last as u32 + 1) as usize);
    }
    deck[(turn % MOVES.len() as u64) as usize]
}
