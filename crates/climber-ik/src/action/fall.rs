//! A fall, the hang on the rope or the landing, and the way back onto the rock.

use glam::Vec2;
use sim_kit::StateHasher;
use sim_kit::math::sin;

use super::plummet::{Plummet, SQUATTING, STANDING};
use crate::body::{Body, both};
use crate::config::Feet;
use crate::footing::Footing;
use crate::pose::{Pose, ramp};

/// The ticks from the catch to the start of the way back, and to its end.
const RECOVERED: f32 = 230.0;
const BACK_ON: f32 = 330.0;

#[derive(Clone, Debug)]
pub(crate) struct Fall {
    /// The body as it came off.
    released: Body,
    pub plummet: Plummet,
    time: f32,
    /// Ticks since the rope or the ground took the weight.
    held: f32,
    /// Where the next try starts.
    pub restart: Footing,
}

impl Fall {
    /// The rope, if it is clipped to an `anchor`, holds after a drop of at least `least_drop`.
    pub(crate) fn new(
        body: &Body,
        velocity: Vec2,
        anchor: Option<Vec2>,
        restart: Footing,
        least_drop: f32,
    ) -> Self {
        let plummet = Plummet::new(body.pelvis, velocity, anchor, least_drop);
        Self { released: *body, plummet, time: 0.0, held: 0.0, restart }
    }

    /// How much of the rest on the rope has passed, from 0 to 1.
    pub(crate) fn recovery(&self) -> f32 {
        ramp(self.held, 40.0, RECOVERED)
    }

    pub(crate) fn ticks_until_recovered(&self) -> Option<u32> {
        (self.held > 0.0).then_some((RECOVERED - self.held) as u32)
    }

    pub(crate) fn is_over(&self) -> bool {
        self.held >= BACK_ON
    }

    pub(crate) fn is_on_rope(&self) -> bool {
        self.plummet.is_roped_and_aloft() && self.held > 0.0 && self.held < BACK_ON - 30.0
    }

    pub(crate) fn step(&mut self, feet: Feet) -> Body {
        self.time += 1.0;
        if self.plummet.fly() || self.held > 0.0 {
            self.held += 1.0;
        }
        let carried = self.released.shifted(self.plummet.pelvis - self.released.pelvis);
        let free = carried.blend(&self.pose().body(feet), ramp(self.time, 0.0, 20.0));
        if self.held <= RECOVERED {
            return free;
        }
        // Back on one limb at a time: the hands first, and then the feet.
        let stance = self.restart.body(feet);
        let (from, to) = (self.pose(), Pose::of(&stance));
        let part = |start: f32, ticks: f32| ramp(self.held - RECOVERED, start, start + ticks);
        let mut pose = from.blend(&to, part(0.0, 80.0));
        let carry = pose.pelvis - from.pelvis;
        let place = |from: Vec2, to: Vec2, start| (from + carry).lerp(to, part(start, 40.0));
        pose.hands = both(|side| place(from.hands[side], to.hands[side], [4.0, 22.0][side]));
        pose.heels = both(|side| place(from.heels[side], to.heels[side], [54.0, 38.0][side]));
        pose.body(feet).blend(&stance, part(75.0, 25.0))
    }

    fn pose(&self) -> Pose {
        let Plummet { pelvis, velocity, .. } = self.plummet;
        let at = |x: f32, y: f32| pelvis + Vec2::new(x, y);
        let flail = sin(self.time * 0.17);
        let spread = ramp(self.time, 14.0, 44.0);
        let falling = Pose {
            pelvis,
            spine: Vec2::new(0.34 * spread * velocity.x.clamp(-1.0, 1.0), 0.93),
            hands: [
                at(-26.0 - 26.0 * spread, 88.0 - 14.0 * spread + 7.0 * flail),
                at(16.0 + 32.0 * spread, 99.0 - 18.0 * spread - 7.0 * flail),
            ],
            heels: [at(-28.0, -54.0 - 9.0 * flail), at(24.0, -42.0 + 9.0 * flail)],
            turnout: 0.6,
        };
        // Sitting in the harness with a foot against the rock and a hand on the rope.
        let shake = 3.0
            * sin(self.held * 0.5)
            * (ramp(self.held, 90.0, 105.0) - ramp(self.held, 170.0, 190.0));
        let sitting = Pose {
            pelvis,
            spine: Vec2::new(0.2 - 0.06 * velocity.x.clamp(-2.0, 2.0), 0.86),
            hands: [at(-3.0, 80.0), at(33.0 + shake, -17.0)],
            heels: [at(-30.0, -34.0), at(2.0 + 7.0 * sin(self.held * 0.06), -63.0)],
            turnout: 0.7,
        };
        let standing = Pose {
            pelvis,
            spine: Vec2::Y * (0.7 + 0.3 * ramp(pelvis.y, SQUATTING, STANDING)),
            hands: [at(-25.0, -7.0), at(26.0 + shake, -7.0)],
            heels: [at(-15.0, -STANDING), at(15.0, -STANDING)],
            turnout: 0.45,
        };
        let caught = sitting.blend(&standing, ramp(pelvis.y, STANDING + 25.0, STANDING + 2.0));
        let mut pose = falling.blend(&caught, ramp(self.held, 0.0, 36.0));
        for heel in &mut pose.heels {
            heel.y = heel.y.max(3.0);
        }
        pose
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        self.released.hash(hasher);
        self.restart.hash(hasher);
        self.plummet.hash(hasher);
        hasher.floats(&[self.time, self.held]);
    }
}
