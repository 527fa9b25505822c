//! A leap with both hands for one hold.

use glam::{Vec2, Vec3};
use sim_kit::math::sin;

use super::super::build::Build;
use super::super::contacts::Contacts;
use super::super::poise::{Intent, poise};
use super::super::pose::Pose;
use crate::body::OUTWARD;
use crate::pose::{ramp, track};

/// The ticks at which the wind-up ends, the hands close on the hold, and the swing has died.
const LAUNCH: f32 = 84.0;
const CATCH: f32 = 118.0;
const STILL: f32 = 186.0;

#[derive(Clone, Debug)]
pub(in super::super) struct Leap {
    pub aim: Vec2,
    /// Whether the hands fall short.
    pub misses: bool,
    crouched: Pose,
    caught: Pose,
}

impl Leap {
    pub(in super::super) fn new(
        [before, after]: [&Contacts; 2],
        misses: bool,
        build: &Build,
    ) -> Self {
        let caught = poise(after, Intent::default(), build).fitted(build);
        let aim = caught.ends[0].truncate();
        let mut crouched = poise(before, Intent::default(), build);
        if before[0].is_none() {
            crouched.pelvis += Vec3::new(0.0, -22.0, 12.0);
        }
        let short = Vec3::Y * if misses { -6.0 } else { 0.0 };
        Self {
            aim,
            misses,
            crouched: crouched.fitted(build).looking_at(aim),
            caught: caught.shifted(short),
        }
    }

    pub(super) fn ticks(&self) -> f32 {
        if self.misses { CATCH } else { STILL }
    }

    pub(in super::super) fn is_in_flight(time: f32) -> bool {
        (LAUNCH..CATCH).contains(&time)
    }

    pub(super) fn pose(&self, start: &Pose, time: f32, build: &Build) -> Pose {
        let (low, hang) = (&self.crouched, &self.caught);
        // One bounce to find the rhythm, then right down onto straight arms, and up.
        let bounce = (hang.pelvis - low.pelvis).clamp_length_max(15.0);
        let hips = [
            (0.0, start.pelvis),
            (28.0, low.pelvis),
            (54.0, low.pelvis + bounce),
            (LAUNCH, low.pelvis),
            (CATCH + 5.0, hang.pelvis + Vec3::new(0.0, 11.0, 4.0)),
            (CATCH + 20.0, hang.pelvis),
        ];
        let mut pose = start.blend(low, ramp(time, 0.0, 28.0));
        let planted = pose.ends;
        pose = pose.blend(hang, ramp(time, LAUNCH + 6.0, CATCH + 6.0));
        pose.pelvis = track(&hips, time, |a, b, t| *a + (*b - *a) * t);

        // The legs push until they are straight, trail, and then swing like a pendulum.
        let direction = if hang.pelvis.x < low.pelvis.x { -1.0 } else { 1.0 };
        let fading = ramp(time, CATCH - 8.0, CATCH + 8.0) - ramp(time, CATCH + 8.0, STILL);
        let swing = |lag: f32| {
            Vec3::new(direction, 0.0, 0.3) * (fading * sin((time - CATCH + 6.0 - lag) * 0.105))
        };
        pose.pelvis += swing(0.0) * 13.0 + Vec3::new(0.0, 2.0, 5.0) * fading;
        pose.spine = (pose.spine - swing(0.0) * 0.16).normalize();
        let (thrown, trailing) =
            (ramp(time, LAUNCH + 10.0, CATCH - 3.0), ramp(time, LAUNCH + 17.0, CATCH + 4.0));
        for side in 0..2 {
            let wide = Vec3::X * (OUTWARD[side] * 70.0 * thrown * (1.0 - thrown));
            pose.ends[side] = planted[side] + (hang.ends[side] - planted[side]) * thrown + wide;
            let kick = swing(5.0 + 5.0 * side as f32) * 28.0
                + Vec3::new(0.0, [8.0, 20.0][side], 12.0) * fading;
            let (leg, loose) = (side + 2, hang.ends[side + 2] - hang.pelvis + pose.pelvis + kick);
            pose.ends[leg] = planted[leg] + (loose - planted[leg]) * trailing;
            pose.ends[leg].y = pose.ends[leg].y.max(0.0);
            if time > LAUNCH {
                pose.slacken(leg, build);
            }
            if Self::is_in_flight(time) {
                pose.slacken(side, build);
            }
        }
        pose
    }
}
