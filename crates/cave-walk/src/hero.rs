use glam::Vec3;
use serde::Serialize;
use sim_kit::{StateHasher, math};

use crate::body::Body;
use crate::heading::{above, facing, left_of, level, wrap};
use crate::rock::Rock;
use crate::{Controls, Input, TICK};

const WALK_SPEED: f32 = 2.0;
/// With assisted controls he walks as people do, and steps aside a little slower still.
const EASY_WALK_SPEED: f32 = 1.8;
const SIDESTEP_SHARE: f32 = 0.75;
const RUN_SPEED: f32 = 4.4;
/// The metres that a pair of steps covers at those two speeds.
const WALK_STRIDE: f32 = 1.6;
const RUN_STRIDE: f32 = 2.8;
/// Their difference, which subtracting would round down.
const STRIDE_GAIN: f32 = 1.2;
const BACKWARD_SHARE: f32 = 0.7;
const ACCELERATION: f32 = 14.0;
const TURN_RATE: f32 = 2.2;
const FAST_TURN_RATE: f32 = 3.4;
/// The share of the gap to the wanted turning rate that a tick closes.
const TURN_RESPONSE: f32 = 0.22;
const JUMP_SPEED: f32 = 5.2;
const FLIP_SPEED: f32 = 5.6;
const FLIP_TICKS: u32 = 46;
const KICK_TICKS: u32 = 30;
/// The tick of a kick on which the foot lands.
const KICK_LANDING_TICK: u32 = 12;
/// How long the hands take to stretch out.
const REACH_TICKS: u32 = 12;

/// What the hero is doing, most striking first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// Turning a back flip.
    Flip,
    /// Kicking, on the spot.
    Kick,
    /// Off the floor.
    Jump,
    /// Stretching out both hands, whether walking or not.
    Grab,
    /// Moving faster than a walk.
    Run,
    /// Moving.
    Walk,
    /// Standing.
    Idle,
}

/// The hero, who is 1.8 m tall.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Hero {
    /// Where his feet are.
    pub position: [f32; 3],
    /// The way he faces, in radians.
    pub heading: f32,
    /// Whether he stands on something.
    pub grounded: bool,
    /// What he is doing.
    pub action: Action,
    /// Whether the legs walk, which is whenever he moved and is on the floor.
    pub walking: bool,
    /// How far through a pair of steps the legs are, from 0 to 1.
    pub stride: f32,
    /// The metres that a pair of steps covers at his present pace.
    #[serde(skip)]
    pub stride_length: f32,
    /// His gait, from 0 for a walk to 1 for a full run.
    #[serde(skip)]
    pub running: f32,
    /// How far through a kick or a flip he is, from 0 to 1.
    #[serde(skip)]
    pub stunt: f32,
    /// How far the hands are stretched out, from 0 to 1. They take a gem at 1.
    #[serde(skip)]
    pub reach: f32,
    /// The radians to the left of his heading that his legs walk along, as he steps aside.
    #[serde(skip)]
    pub veer: f32,
}

impl Hero {
    /// The height above his feet of the point that the camera keeps in sight, and looks from in
    /// [`View::Eye`](crate::View::Eye).
    pub const EYE_HEIGHT: f32 = 1.5;
    /// The value of [`stunt`](Self::stunt) at which a kick lands.
    pub const KICK_LANDS: f32 = KICK_LANDING_TICK as f32 / KICK_TICKS as f32;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stunt {
    None,
    Kick,
    Flip,
}

/// The hero's moving parts, of which [`Hero`] is the view.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HeroState {
    pub(crate) body: Body,
    pub(crate) heading: f32,
    walk_speed: f32,
    speed: f32,
    /// To the left.
    side_speed: f32,
    turn_rate: f32,
    walking: bool,
    stride: f32,
    stunt: Stunt,
    stunt_ticks: u32,
    reach_ticks: u32,
    /// A tap on the key stretches the hands all the way.
    reaching: bool,
}

impl HeroState {
    pub(crate) fn new(feet: Vec3, heading: f32, controls: Controls) -> Self {
        Self {
            body: Body::standing_at(feet),
            heading,
            walk_speed: if controls == Controls::Assisted { EASY_WALK_SPEED } else { WALK_SPEED },
            speed: 0.0,
            side_speed: 0.0,
            turn_rate: 0.0,
            walking: false,
            stride: 0.0,
            stunt: Stunt::None,
            stunt_ticks: 0,
            reach_ticks: 0,
            reaching: false,
        }
    }

    /// The point that the camera keeps in sight.
    pub(crate) fn anchor(&self) -> Vec3 {
        above(self.body.feet, Hero::EYE_HEIGHT)
    }

    /// The heading at which he would come to rest if the keys were let go.
    pub(crate) fn coasting_heading(&self) -> f32 {
        self.heading + self.turn_rate * TICK * (1.0 - TURN_RESPONSE) / TURN_RESPONSE
    }

    /// The level velocity that he is trying for.
    pub(crate) fn velocity(&self) -> Vec3 {
        let ahead = facing(self.heading);
        match self.side_speed {
            0.0 => ahead * self.speed,
            side_speed => ahead * self.speed + left_of(ahead) * side_speed,
        }
    }

    /// Whether a jump, a kick or a flip would start on the next tick.
    pub(crate) fn is_ready(&self) -> bool {
        self.body.grounded && (self.stunt != Stunt::Kick || self.stunt_ticks + 1 >= KICK_TICKS)
    }

    pub(crate) fn kick_lands(&self) -> bool {
        self.stunt == Stunt::Kick && self.stunt_ticks == KICK_LANDING_TICK
    }

    pub(crate) fn hands_are_out(&self) -> bool {
        self.reach_ticks == REACH_TICKS
    }

    /// One tick. `steer_clear` may bend his velocity round things that are not rock.
    pub(crate) fn step(&mut self, input: &Input, rock: &Rock, steer_clear: impl Fn(Vec3) -> Vec3) {
        self.perform(input);
        self.turn(input);
        self.pace(input);
        let before = self.body.feet;
        self.body.travel(rock, steer_clear(self.velocity()));
        let moved = level(self.body.feet - before);
        self.walking = self.body.grounded && moved != Vec3::ZERO;
        if self.walking {
            let stride = self.stride + moved.length() * self.speed.signum() / self.stride_length();
            self.stride = stride - math::floor(stride);
        }
    }

    /// Takes back the movement since `before`.
    pub(crate) fn hold_back(&mut self, before: &Self) {
        (self.body, self.stride, self.walking) = (before.body, before.stride, false);
    }

    fn perform(&mut self, input: &Input) {
        self.stunt_ticks += 1;
        let over = match self.stunt {
            Stunt::None => true,
            Stunt::Kick => self.stunt_ticks >= KICK_TICKS,
            Stunt::Flip => self.body.grounded,
        };
        if over {
            (self.stunt, self.stunt_ticks) = (Stunt::None, 0);
        }
        if over && self.body.grounded {
            if input.kick {
                self.stunt = Stunt::Kick;
            } else if input.flip {
                self.stunt = Stunt::Flip;
                self.body.leap(FLIP_SPEED);
            } else if input.jump {
                self.body.leap(JUMP_SPEED);
            }
        }
        self.reaching = input.grab || (self.reaching && !self.hands_are_out());
        self.reach_ticks = match self.reaching {
            true => (self.reach_ticks + 1).min(REACH_TICKS),
            false => self.reach_ticks.saturating_sub(1),
        };
    }

    fn turn(&mut self, input: &Input) {
        let rate = if input.fast { FAST_TURN_RATE } else { TURN_RATE };
        let wanted = rate * (f32::from(input.left) - f32::from(input.right));
        self.turn_rate = math::lerp(self.turn_rate, wanted, TURN_RESPONSE);
        if self.turn_rate.abs() < 0.01 {
            self.turn_rate = 0.0;
        }
        self.heading = wrap(self.heading + self.turn_rate * TICK);
    }

    fn pace(&mut self, input: &Input) {
        let top = if input.fast { RUN_SPEED } else { self.walk_speed };
        let aside = f32::from(input.step_left) - f32::from(input.step_right);
        let top = if aside == 0.0 { top } else { top * SIDESTEP_SHARE };
        let wanted = match (input.forward, input.back) {
            _ if self.stunt == Stunt::Flip => -1.0,
            (true, false) => top,
            (false, true) => -top * BACKWARD_SHARE,
            _ => 0.0,
        };
        let change = ACCELERATION * TICK;
        let toward = |wanted: f32, speed: f32| match self.stunt {
            Stunt::Kick => 0.0,
            _ => wanted.clamp(speed - change, speed + change),
        };
        (self.speed, self.side_speed) =
            (toward(wanted, self.speed), toward(aside * top, self.side_speed));
    }

    fn stride_length(&self) -> f32 {
        let running = (self.speed.abs() - WALK_SPEED) / (RUN_SPEED - WALK_SPEED);
        math::lerp(WALK_STRIDE, RUN_STRIDE, running.max(0.0))
    }

    pub(crate) fn view(&self) -> Hero {
        let through = |ticks: u32| (self.stunt_ticks as f32 / ticks as f32).min(1.0);
        let (action, stunt) = match self.stunt {
            Stunt::Flip if !self.body.grounded => (Action::Flip, through(FLIP_TICKS)),
            Stunt::Kick => (Action::Kick, through(KICK_TICKS)),
            _ if !self.body.grounded => (Action::Jump, 0.0),
            _ if self.reaching => (Action::Grab, 0.0),
            _ if !self.walking => (Action::Idle, 0.0),
            _ if self.speed.abs() > WALK_SPEED => (Action::Run, 0.0),
            _ => (Action::Walk, 0.0),
        };
        let stride_length = self.stride_length();
        Hero {
            position: self.body.feet.into(),
            heading: self.heading,
            grounded: self.body.grounded,
            action,
            walking: self.walking,
            stride: self.stride,
            stride_length,
            running: ((stride_length - WALK_STRIDE) / STRIDE_GAIN).clamp(0.0, 1.0),
            stunt,
            reach: self.reach_ticks as f32 / REACH_TICKS as f32,
            veer: math::atan2(self.side_speed * self.speed.signum(), self.speed.abs()),
        }
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        self.body.hash(hasher);
        hasher.floats(&[self.heading, self.speed, self.turn_rate, self.stride]);
        for value in [self.stunt as u32, self.stunt_ticks, self.reach_ticks, self.reaching.into()] {
            hasher.unsigned(value);
        }
        if self.side_speed != 0.0 {
            hasher.float(self.side_speed);
        }
    }
}
