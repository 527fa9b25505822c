//! How the pack moves. Each runner reads only the tick before, so order does not matter.

use glam::Vec2;
use sim_kit::TICKS_PER_SECOND;

use crate::config::MAX_ESCAPISTS;
use crate::flow_field::FlowField;
use crate::food::Food;
use crate::jitter::{self, Dice};
use crate::motion::{advance, direction, skewed, time_of_touch};
use crate::rules::Rules;
use crate::swimming::{Hunt, Quarry, Scare};
use crate::{Mood, Role, Runner, Steering};

// Changes of velocity in a tick of the classic game.
const CHASE_NUDGE: f32 = 0.125;
const AVOID_NUDGE: f32 = 0.12;
const WANDER_NUDGE: f32 = 0.06;
const SEPARATE_NUDGE: f32 = 0.22;
/// How much a chaser leans against its sideways drift. Without that it would orbit for ever.
const DRIFT_CORRECTION: f32 = 2.7;
/// A neighbour is too close within this many times the distance at which the two touch.
const TOO_CLOSE: f32 = 1.7;
/// The share of its top speed at which a runner wanders.
const CRUISE: f32 = 0.5;
/// An avoiding runner is content this far from the escapist, in the classic world.
const AVOID_WITHIN: f32 = 400.0;
/// In a crowd, the share of the difference to its neighbour's velocity that a runner makes up.
const ALIGNMENT: f32 = 0.06;

/// How many runners move as one piece of work.
pub(crate) const PIECE: usize = 256;

/// An escapist as the pack sees it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Target {
    /// Where it was at the start of the tick.
    pub(crate) position: Vec2,
    /// How it moves during the tick.
    pub(crate) velocity: Vec2,
    pub(crate) radius: f32,
    pub(crate) age: u32,
    pub(crate) can_be_caught: bool,
}

/// For each target, when it was first touched and by whom.
#[derive(Default)]
pub(crate) struct Touches([Option<(f32, u32)>; MAX_ESCAPISTS]);

impl Touches {
    /// The lower index wins a tie.
    fn add(&mut self, target: usize, touch: (f32, u32)) {
        if self.0[target].is_none_or(|first| touch < first) {
            self.0[target] = Some(touch);
        }
    }

    pub(crate) fn merge(mut self, other: Self) -> Self {
        for (target, touch) in other.0.into_iter().enumerate() {
            if let Some(touch) = touch {
                self.add(target, touch);
            }
        }
        self
    }

    pub(crate) fn catcher(&self, target: usize) -> Option<usize> {
        self.0[target].map(|(_, runner)| runner as usize)
    }
}

/// All that the pack knows during one tick.
pub(crate) struct Pack<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) before: &'a [Runner],
    pub(crate) closest: &'a [u32],
    pub(crate) targets: &'a [Target],
    pub(crate) flow_field: &'a FlowField,
    pub(crate) food: &'a Food,
    pub(crate) scare: Option<Scare>,
    pub(crate) tick: u64,
    /// This tick's random number, from which each runner derives its own.
    pub(crate) tick_seed: u64,
}

impl Pack<'_> {
    /// Moves up to [`PIECE`] runners, from `first` on, into `after`. Escapists are left alone.
    pub(crate) fn run(&self, first: usize, after: &mut [Runner]) -> Touches {
        // Neighbours lie all over memory. In a loop of their own, the cache misses overlap.
        let mut neighbours = [None; PIECE];
        for (neighbour, &index) in neighbours.iter_mut().zip(&self.closest[first..][..after.len()])
        {
            *neighbour = self.before.get(index as usize).copied();
        }
        let mut touches = Touches::default();
        for ((index, after), neighbour) in (first..).zip(after).zip(&neighbours) {
            let mut me = self.before[index];
            if me.role == Role::Escapist {
                continue;
            }
            let (start, random) = (me.position(), RunnerRandom::new(self.tick_seed, index));
            let to_target = self.to_nearest_target(start);
            advance_mood(&mut me, random);
            let to_food = self.food.seen_from(start, self.rules);
            if self.rules.steering == Steering::Swimming {
                self.hunt(index, to_food, random).swim(&mut me);
            } else {
                // Food is chased as an escapist would be, whatever the mood.
                let (mood, goal) = to_food.map_or((me.mood, to_target), |way| (Mood::Chase, way));
                let mood = core::mem::replace(&mut me.mood, mood);
                let nudge = self.nudge(&mut me, neighbour.as_ref(), goal, random);
                let top_speed = self.rules.top_speed(me.radius);
                advance(&mut me, nudge, top_speed, self.rules);
                me.mood = mood;
            }
            *after = me;

            // No two that start further apart can touch: a radius never doubles.
            let in_play = 2.0 * self.rules.max_speed + 4.0 * self.rules.start_radius;
            if to_target.length_squared() <= in_play * in_play {
                self.touch(start, &me, index, &mut touches);
            }
        }
        touches
    }

    #[inline(always)]
    fn nudge(
        &self,
        me: &mut Runner,
        neighbour: Option<&Runner>,
        goal: Vec2,
        random: RunnerRandom,
    ) -> Vec2 {
        if self.rules.steering == Steering::Jittery {
            return jitter::push_on_runner(me, neighbour, goal, self.rules, Dice(random.0));
        }
        self.nudge_of_mood(me, goal, random)
            + neighbour.map_or(Vec2::ZERO, |other| self.nudge_of_neighbour(me, other, random))
    }

    fn hunt(&self, index: usize, to_food: Option<Vec2>, random: RunnerRandom) -> Hunt<'_> {
        let Self { rules, before: all, tick, scare, .. } = *self;
        let distance = |target: &Target| target.position.distance_squared(all[index].position());
        let nearest = self.targets.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let quarry = nearest.map(|&Target { position, velocity, age, .. }| Quarry {
            position,
            velocity,
            age,
        });
        Hunt { rules, all, index, tick, quarry, to_food, scare, whim: random.direction() }
    }

    fn to_nearest_target(&self, from: Vec2) -> Vec2 {
        let mut nearest = (f32::INFINITY, Vec2::INFINITY);
        for target in self.targets {
            let offset = target.position - from;
            let distance = offset.length_squared();
            nearest =
                core::hint::select_unpredictable(distance < nearest.0, (distance, offset), nearest);
        }
        nearest.1
    }

    fn nudge_of_mood(&self, me: &mut Runner, to_target: Vec2, random: RunnerRandom) -> Vec2 {
        // A crowd only opens a hole around the escapist, or it would be pressed to the borders.
        let wariness = if self.rules.flocks() { 0.5 } else { 1.0 };
        let avoid_within = AVOID_WITHIN * wariness * self.rules.zoom;
        let towards = direction(to_target, Vec2::X);
        let nudge = match me.mood {
            Mood::Chase => {
                let drift = towards.perp() * towards.perp_dot(me.velocity()) / self.rules.max_speed;
                direction(towards - drift * DRIFT_CORRECTION, towards) * CHASE_NUDGE
            }
            Mood::Avoid if to_target.length_squared() < avoid_within * avoid_within => {
                towards * -AVOID_NUDGE
            }
            _ => return self.wander(me, random),
        };
        skewed(nudge, 0.4 * random.signed(0)) * self.rules.agility
    }

    fn wander(&self, me: &mut Runner, random: RunnerRandom) -> Vec2 {
        let (rules, velocity) = (self.rules, me.velocity());
        let strength = WANDER_NUDGE * rules.agility;
        if rules.flocks() {
            let flow = self.flow_field.at(me.position() / rules.world);
            let lag = flow - velocity / rules.max_speed;
            return skewed(lag, 0.2 * random.signed(0)) * 1.5 * strength;
        }
        me.turn = (0.99 * me.turn + 0.12 * random.signed(0)).clamp(-1.0, 1.0);
        let ahead = direction(velocity, random.direction());
        let haste = (CRUISE - velocity.dot(ahead) / rules.max_speed) * 3.0;
        (ahead * haste.clamp(-1.0, 1.0) + ahead.perp() * me.turn) * strength
    }

    fn nudge_of_neighbour(&self, me: &Runner, other: &Runner, random: RunnerRandom) -> Vec2 {
        let mut nudge = Vec2::ZERO;
        if self.rules.flocks() {
            nudge = (other.velocity() - me.velocity()) * ALIGNMENT;
        }
        let away = me.position() - other.position();
        let too_close = TOO_CLOSE * (me.radius + other.radius);
        if away.length_squared() < too_close * too_close {
            let away = skewed(direction(away, random.direction()), 0.5 * random.signed(1));
            nudge += away * SEPARATE_NUDGE * self.rules.agility;
        }
        nudge
    }

    fn touch(&self, start: Vec2, me: &Runner, index: usize, touches: &mut Touches) {
        for (number, target) in self.targets.iter().enumerate() {
            let (gap, motion) = (start - target.position, me.velocity() - target.velocity);
            if target.can_be_caught
                && let Some(time) = time_of_touch(gap, motion, me.radius + target.radius)
            {
                touches.add(number, (time, index as u32));
            }
        }
    }
}

/// Starts a runner on its round of moods: avoid for 2 to 5 seconds, wander for 1.5 to 6, chase.
pub(crate) fn start_avoiding(me: &mut Runner, chance: f32) {
    (me.mood, me.mood_ticks) = (Mood::Avoid, seconds(2.0 + 3.0 * chance));
}

fn advance_mood(me: &mut Runner, random: RunnerRandom) {
    (me.mood, me.mood_ticks) = match (me.mood, me.mood_ticks) {
        (Mood::Avoid, 1) => (Mood::Wander, seconds(3.75 + 2.25 * random.signed(2))),
        (_, 1) => (Mood::Chase, 0),
        (mood, ticks) => (mood, ticks.saturating_sub(1)),
    };
}

fn seconds(seconds: f32) -> u16 {
    (seconds * TICKS_PER_SECOND as f32) as u16
}

/// Four random numbers of one runner in one tick, whichever thread asks for them.
#[derive(Clone, Copy)]
struct RunnerRandom(u64);

impl RunnerRandom {
    /// The SplitMix64 sequence that starts at `tick_seed`, at `index`.
    fn new(tick_seed: u64, index: usize) -> Self {
        let mut z = tick_seed.wrapping_add((index as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(z ^ (z >> 31))
    }

    /// One of the four, from -1 to 1.
    fn signed(self, which: u32) -> f32 {
        f32::from((self.0 >> (16 * which)) as i16) / 32768.0
    }

    /// Some direction, from the rational parametrization of the circle.
    fn direction(self) -> Vec2 {
        let t = self.signed(3);
        let half_turn = Vec2::new(1.0 - t * t, 2.0 * t) / (1.0 + t * t);
        half_turn.rotate(half_turn)
    }
}
