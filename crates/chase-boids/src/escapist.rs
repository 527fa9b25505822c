//! One chase: how its escapist runs, and who touches it first.

use glam::Vec2;
use sim_kit::{Rng, StateHasher, TICKS_PER_SECOND, math};

use crate::jitter::{self, Dice};
use crate::motion::{advance, direction, skewed};
use crate::rules::Rules;
use crate::{Runner, Steering, swimming};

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
/// A near miss comes within this many times the distance of a touch, and is over at the second.
const NEAR_MISS: [f32; 2] = [1.7, 2.2];
/// The share of the way to the velocity that a player asks for that a tick covers.
const OBEDIENCE: f32 = 0.3;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Escapist {
    pub(crate) runner: usize,
    /// Ticks since it was chosen.
    pub(crate) age: u32,
    dodge: Vec2,
    dodge_ticks: u32,
    /// The runner that has all but touched it.
    grazed_by: Option<usize>,
}

impl Escapist {
    pub(crate) fn new(runner: usize) -> Self {
        Self { runner, age: 0, dodge: Vec2::ZERO, dodge_ticks: 0, grazed_by: None }
    }

    /// Moves `me` to where a player points, as fast as a runner can go.
    pub(crate) fn follow(&mut self, me: &mut Runner, pointer: Vec2, rules: &Rules) {
        self.age = self.age.saturating_add(1);
        let top_speed = rules.top_speed(me.radius);
        let wanted = ((pointer - me.position()) * OBEDIENCE / 2.0).clamp_length_max(top_speed);
        advance(me, (wanted - me.velocity()) * OBEDIENCE, top_speed, rules);
    }

    /// Steers and moves `me`, given everyone and which is the closest runner.
    pub(crate) fn run(
        &mut self,
        me: &mut Runner,
        (all, closest): (&[Runner], usize),
        rules: &Rules,
        rng: &mut Rng,
    ) {
        self.age = self.age.saturating_add(1);
        let threat = all[closest].position();
        match rules.steering {
            Steering::Swimming => {
                self.keep_dodging(rng);
                swimming::flee(me, self.age, self.dodge, all, rules);
            }
            Steering::Smooth => self.run_until_tired(me, threat, rules, rng),
            Steering::Jittery => {
                let push =
                    jitter::push_on_escapist(me.position(), threat, rules, Dice(rng.next_u64()));
                advance(me, push, rules.top_speed(me.radius), rules);
            }
        }
    }

    /// The runner that has just missed it, if one has.
    pub(crate) fn near_miss(&mut self, all: &[Runner], closest: usize) -> Option<usize> {
        let me = all[self.runner];
        let apart =
            |it: usize| all[it].position().distance(me.position()) / (all[it].radius + me.radius);
        if self.grazed_by.is_none() && self.age > HEAD_START && apart(closest) < NEAR_MISS[0] {
            self.grazed_by = Some(closest);
        }
        self.grazed_by.take_if(|&mut runner| apart(runner) > NEAR_MISS[1])
    }

    fn keep_dodging(&mut self, rng: &mut Rng) {
        if self.dodge_ticks == 0 {
            let (sin, cos) = math::sin_cos(rng.between(0.0, core::f32::consts::TAU));
            (self.dodge, self.dodge_ticks) = (Vec2::new(cos, sin), 15 + rng.below(35));
        }
        self.dodge_ticks -= 1;
    }

    fn run_until_tired(&mut self, me: &mut Runner, threat: Vec2, rules: &Rules, rng: &mut Rng) {
        self.keep_dodging(rng);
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
        self.grazed_by.into_iter().for_each(|runner| hasher.unsigned(runner as u64));
    }
}
