//! The pelvis in a fall: a weight under gravity, until the rope or the legs stop it.

use glam::Vec2;
use sim_kit::StateHasher;

const GRAVITY: f32 = 0.21;
const FASTEST: f32 = 10.5;
/// The rope that the belayer had paid out beyond what was needed.
const SLACK: f32 = 40.0;
/// The rope's pull for each unit of stretch, and its loss for each unit of speed.
const STIFFNESS: f32 = 0.02;
const DAMPING: f32 = 0.13;
/// The height of the pelvis when standing, and at the bottom of a landing.
pub(super) const STANDING: f32 = 68.0;
pub(super) const SQUATTING: f32 = 30.0;

#[derive(Clone, Debug)]
pub(crate) struct Plummet {
    pub pelvis: Vec2,
    pub velocity: Vec2,
    /// The highest protection, and the length of rope beyond it.
    rope: Option<(Vec2, f32)>,
}

impl Plummet {
    /// The rope, if it is clipped to an `anchor`, holds after a drop of at least `least_drop`.
    pub(crate) fn new(pelvis: Vec2, velocity: Vec2, anchor: Option<Vec2>, least_drop: f32) -> Self {
        let length =
            |anchor: Vec2| (anchor.distance(pelvis) + SLACK).max(anchor.y - pelvis.y + least_drop);
        Self { pelvis, velocity, rope: anchor.map(|anchor| (anchor, length(anchor))) }
    }

    pub(crate) fn is_roped_and_aloft(&self) -> bool {
        self.rope.is_some() && self.pelvis.y > STANDING
    }

    /// Where the pelvis will come to rest.
    pub(crate) fn resting_place(&self) -> Vec2 {
        let hanging = self.rope.map(|(anchor, length)| anchor - Vec2::Y * length);
        let place = hanging.unwrap_or(Vec2::X * self.pelvis.x);
        Vec2::new(place.x, place.y.max(STANDING))
    }

    /// Moves the pelvis, and says whether anything is holding it up.
    pub(crate) fn fly(&mut self) -> bool {
        let mut held = false;
        self.velocity.y -= GRAVITY;
        if let Some((anchor, length)) = self.rope {
            let stretch = anchor.distance(self.pelvis) - length;
            if stretch > 0.0 && self.pelvis.y < anchor.y {
                let inward = (anchor - self.pelvis).normalize_or_zero();
                let pull = STIFFNESS * stretch - DAMPING * self.velocity.dot(inward);
                self.velocity += inward * pull.max(0.0);
                self.velocity.x *= 0.988;
                held = true;
            }
        }
        if self.pelvis.y < STANDING {
            // The legs are a stiff, well damped spring.
            self.velocity.y +=
                GRAVITY + 0.012 * (STANDING - self.pelvis.y) - 0.24 * self.velocity.y;
            self.velocity.x *= 0.8;
            held = true;
        }
        self.velocity = self.velocity.clamp_length_max(FASTEST);
        self.pelvis += self.velocity;
        self.pelvis.y = self.pelvis.y.max(SQUATTING);
        held
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        let (anchor, length) = self.rope.unwrap_or_default();
        for vector in [self.pelvis, self.velocity, anchor] {
            hasher.floats(&vector.to_array());
        }
        hasher.float(length);
    }
}
