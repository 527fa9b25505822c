//! Feet. One that is down keeps its place on the floor, and can only turn on its ball and lift its
//! heel. To get anywhere else, it steps.

use glam::{Mat3, Vec3};
use sim_kit::{StateHasher, math};

use super::turning::{wrapped, yaw};

/// A foot on the floor is turned with the body once they differ by this many degrees.
const MOST_TWIST: f32 = 38.0;
/// The longest that a step takes, in ticks, so that a slow dance has no foot hanging about.
const SLOWEST_STEP: f32 = 26.0;

/// The floor under a dancer, turned as the dancer is.
#[derive(Clone, Copy)]
pub(super) struct Ground {
    pub(super) origin: Vec3,
    pub(super) degrees: f32,
    pub(super) turn: Mat3,
}

impl Ground {
    pub(super) fn new(origin: Vec3, degrees: f32) -> Self {
        Self { origin, degrees, turn: yaw(degrees) }
    }

    pub(super) fn world(&self, local: Vec3) -> Vec3 {
        self.origin + self.turn * local
    }

    fn local(&self, world: Vec3) -> Vec3 {
        self.turn.transpose() * (world - self.origin)
    }
}

/// A step that is planned or under way. Places are on the dancer's own ground.
#[derive(Clone, Copy, Debug)]
struct Step {
    from: Option<Vec3>,
    to: Vec3,
    /// The ticks until it leaves the floor, and that it then takes.
    wait: f32,
    ticks: f32,
    progress: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Foot {
    /// Its ball, on the floor that all share.
    pub(super) at: Vec3,
    pub(super) degrees: f32,
    /// From 0 to 1.
    pub(super) heel: f32,
    /// Where it is held in the air between two steps.
    held: Option<Vec3>,
    step: Option<Step>,
}

impl Foot {
    pub(super) fn new(at: Vec3) -> Self {
        Self { at, degrees: 0.0, heel: 0.0, held: None, step: None }
    }

    pub(super) fn is_down(&self) -> bool {
        self.held.is_none() && self.step.is_none_or(|step| step.from.is_none())
    }

    /// Has it step to a place, during this part of so many ticks.
    pub(super) fn send(&mut self, to: Vec3, [start, end]: [f32; 2], ticks: f32, ground: &Ground) {
        let length = ((end - start) * ticks)
            .clamp(1.0, if self.is_down() && to.y == 0.0 { SLOWEST_STEP } else { f32::MAX });
        self.held = (!self.is_down()).then(|| ground.local(self.at));
        self.step =
            Some(Step { from: None, to, wait: end * ticks - length, ticks: length, progress: 0.0 });
    }

    /// Moves on a tick. `turnout` is in degrees, and `stride` the length of a leg.
    pub(super) fn advance(&mut self, ground: &Ground, turnout: f32, heel: f32, stride: f32) {
        self.heel += 0.2 * (heel - self.heel);
        let mut local = self.held;
        if let Some(step) = &mut self.step {
            step.wait -= 1.0;
            if step.wait < 0.0 {
                let from = *step.from.get_or_insert(ground.local(self.at));
                step.progress = (step.progress + 1.0 / step.ticks).min(1.0);
                // It is off the floor before it moves across, and until it has stopped.
                let arc = (0.04 * stride + 0.16 * from.distance(step.to)).min(0.2 * stride);
                let rise = 4.0
                    * step.progress
                    * (1.0 - step.progress)
                    * (arc - 0.5 * from.y.min(step.to.y)).max(0.0);
                local = Some(from.lerp(step.to, math::ease(step.progress)) + Vec3::Y * rise);
                if step.progress == 1.0 {
                    self.held = Some(step.to).filter(|to| to.y > 0.0);
                    self.step = None;
                }
            }
        }
        let twist = wrapped(ground.degrees + turnout - self.degrees);
        let given = if local.is_some() {
            0.35 * twist
        } else {
            twist - twist.clamp(-MOST_TWIST, MOST_TWIST)
        };
        self.degrees = wrapped(self.degrees + given);
        if let Some(local) = local {
            self.at = ground.world(local);
        }
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        let or_none = |place: Option<Vec3>| place.unwrap_or(Vec3::NEG_Y).to_array();
        hasher.floats(&[self.degrees, self.heel]);
        [Some(self.at), self.held].into_iter().for_each(|it| hasher.floats(&or_none(it)));
        if let Some(Step { from, to, wait, ticks, progress }) = self.step {
            [from, Some(to)].into_iter().for_each(|it| hasher.floats(&or_none(it)));
            hasher.floats(&[wait, ticks, progress]);
        }
    }
}
