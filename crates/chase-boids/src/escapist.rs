//! One chase: how its escapist runs, and who touches it first.

use glam::Vec2;
use sim_kit::{Rng, StateHasher, TICKS_PER_SECOND, math};

use crate::jitter::{self, Dice};
use crate::motion::{advance, direction, skewed};
use crate::rules::Rules;
use crate::{Runner, Steering};

/// Nobody can catch an escapist for this long.
const HEAD_START: u32 = TICKS_PER_SECOND;
const TICKS_TO_TIRE: u32 = 18 * TICKS_PER_SECOND;
/// The share of its top speed, and of its nudge, that a tired escapist has left.
const TIRED_SPEED: f32 = 0.3;
const TIRED_AGILITY: f32 = 0.1;
const NUDGE: f32 = 0.6;
const DODGE_NUDGE: f32 = 0.17;
/// It flees a runner this close, and leaves a border this close, in the classic world.
const FLEE_WITHIN: f32 = 100.0;
const BORDER_WITHIN: f32 = 90.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Escapist {
    pub(crate) runner: usize,
    /// Ticks since it was chosen.
    age: u32,
    dodge: Vec2,
    dodge_ticks: u32,
}

impl Escapist {
    pub(crate) fn new(runner: usize) -> Self {
        Self { runner, age: 0, dodge: Vec2::ZERO, dodge_ticks: 0 }
    }

    /// Steers and moves `me`, given where the closest runner is.
    pub(crate) fn run(&mut self, me: &mut Runner, threat: Vec2, rules: &Rules, rng: &mut Rng) {
        self.age = self.age.saturating_add(1);
        match rules.steering {
            Steering::Smooth => self.run_until_tired(me, threat, rules, rng),
            Steering::Jittery => {
                let push =
                    jitter::push_on_escapist(me.position(), threat, rules, Dice(rng.next_u64()));
                advance(me, push, rules.top_speed(me.radius), rules);
            }
        }
    }

    fn run_until_tired(&mut self, me: &mut Runner, threat: Vec2, rules: &Rules, rng: &mut Rng) {
        if self.dodge_ticks == 0 {
            let (sin, cos) = math::sin_cos(rng.between(0.0, core::f32::consts::TAU));
            (self.dodge, self.dodge_ticks) = (Vec2::new(cos, sin), 15 + rng.below(35));
        }
        self.dodge_ticks -= 1;

        let (position, middle) = (me.position(), rules.world / 2.0);
        let away = position - threat;
        let flee_within = FLEE_WITHIN * rules.zoom;
        let mut nudge = if away.length_squared() < flee_within * flee_within {
            direction(away, self.dodge) * NUDGE
        } else {
            self.dodge * DODGE_NUDGE
        };
        let zone = Vec2::splat(BORDER_WITHIN * rules.zoom).min(middle / 2.0);
        let depth = (1.0 - position.min(rules.world - position) / zone).max_element();
        if depth > 0.0 {
            nudge += direction(middle - position, self.dodge) * NUDGE * (0.4 + 1.2 * depth);
        }
        let nudge = skewed(nudge, rng.between(-0.4, 0.4)).clamp_length_max(NUDGE);

        let tiredness = self.age.min(TICKS_TO_TIRE) as f32 / TICKS_TO_TIRE as f32;
        let top_speed = rules.top_speed(me.radius) * math::lerp(1.0, TIRED_SPEED, tiredness);
        let agility = rules.agility * math::lerp(1.0, TIRED_AGILITY, tiredness);
        advance(me, nudge * agility, top_speed, rules);
    }

    /// A tag needs a head start in any game, or it would go back and forth at every tick.
    pub(crate) fn can_be_caught(&self, rules: &Rules) -> bool {
        self.age > HEAD_START || rules.steering == Steering::Jittery && !rules.tag
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        hasher.unsigned(self.runner as u64);
        hasher.unsigned(self.age);
        hasher.unsigned(self.dodge_ticks);
        hasher.floats(&self.dodge.to_array());
    }
}
