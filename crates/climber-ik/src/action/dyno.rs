//! A leap with both hands for one hold.

use glam::Vec2;
use sim_kit::StateHasher;
use sim_kit::math::sin;

use crate::body::{ARM, Body, OUTWARD, both};
use crate::config::Feet;
use crate::crag::{Hold, HoldKind};
use crate::footing::Footing;
use crate::pose::{Pose, ramp, track};

/// The ticks at which the wind-up ends, the hands close on the hold, and the swing has died.
const LAUNCH: f32 = 74.0;
const CATCH: f32 = 108.0;
const STILL: f32 = 180.0;

#[derive(Clone, Debug)]
pub(crate) struct Dyno {
    pub landing: Footing,
    time: f32,
}

impl Dyno {
    pub(crate) fn new(hold: &Hold, point: Vec2) -> Self {
        let hands = both(|side| match hold.kind {
            HoldKind::Ledge => hold.nearest_point(point + Vec2::X * (12.0 * OUTWARD[side])),
            _ => point,
        });
        Self { landing: Footing::hanging(hold.id, hands), time: 0.0 }
    }

    pub(crate) fn is_in_flight(&self) -> bool {
        (LAUNCH..CATCH).contains(&self.time)
    }

    pub(crate) fn has_caught(&self) -> bool {
        self.time >= CATCH
    }

    pub(crate) fn is_over(&self) -> bool {
        self.time >= STILL
    }

    /// The next body of a leap from `take_off`.
    pub(crate) fn step(&mut self, take_off: &Footing, feet: Feet) -> Body {
        self.time += 1.0;
        let time = self.time;
        let (first, last) = (take_off.body(feet), self.landing.body(feet));
        let (start, hang) = (Pose::of(&first), Pose::of(&last));

        // One bounce to find the rhythm, then right down onto straight arms, and up.
        let reach = |side: usize| first.hands[side].distance(first.shoulders[side]);
        let sink = Vec2::Y * (ARM - 1.0 - reach(0).max(reach(1))).clamp(0.0, 20.0);
        let hips = [
            (0.0, start.pelvis),
            (26.0, start.pelvis - sink * 0.7),
            (48.0, start.pelvis),
            (LAUNCH, start.pelvis - sink),
            (CATCH + 5.0, hang.pelvis + Vec2::Y * 11.0),
            (CATCH + 20.0, hang.pelvis),
        ];
        let mut pose = start.blend(&hang, ramp(time, LAUNCH + 6.0, CATCH + 6.0));
        pose.pelvis = track(&hips, time, |a, b, t| *a + (*b - *a) * t);

        let thrown = ramp(time, LAUNCH + 10.0, CATCH - 4.0);
        pose.hands = both(|side| {
            let wide = Vec2::X * (OUTWARD[side] * 70.0 * thrown * (1.0 - thrown));
            start.hands[side] + (hang.hands[side] - start.hands[side]) * thrown + wide
        });

        // The legs push until they are straight, trail, and then swing like a pendulum.
        let direction = if hang.pelvis.x < start.pelvis.x { -1.0 } else { 1.0 };
        let fading = ramp(time, CATCH - 8.0, CATCH + 8.0) - ramp(time, CATCH + 8.0, STILL);
        let swing = |lag: f32| direction * fading * sin((time - CATCH + 6.0 - lag) * 0.105);
        pose.pelvis += Vec2::new(12.0 * swing(0.0), 2.0 * fading);
        pose.spine.x -= 0.13 * swing(0.0);
        let trailing = ramp(time, LAUNCH + 17.0, CATCH + 4.0);
        pose.heels = both(|side| {
            let kick = Vec2::new(26.0 * swing(5.0 + 5.0 * side as f32), [6.0, 17.0][side] * fading);
            let loose = hang.heels[side] - hang.pelvis + pose.pelvis + kick;
            start.heels[side] + (loose - start.heels[side]) * trailing
        });
        pose.turnout = 1.0 - 0.4 * fading;

        let free = first.blend(&pose.body(feet), ramp(time, 0.0, 16.0));
        free.blend(&last, ramp(time, STILL - 20.0, STILL))
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        self.landing.hash(hasher);
        hasher.float(self.time);
    }
}
