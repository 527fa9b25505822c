//! Over the top: pull, press, a foot up, stand, and celebrate.

use glam::Vec2;
use sim_kit::StateHasher;
use sim_kit::math::sin;

use crate::body::{Body, both, mean};
use crate::config::Feet;
use crate::pose::{Pose, ramp, track};

const STANDING: f32 = 270.0;
const DONE: f32 = 640.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct Mantle {
    time: f32,
}

impl Mantle {
    pub(crate) fn ticks_left(&self) -> u32 {
        (DONE - self.time) as u32
    }

    pub(crate) fn is_celebrating(&self) -> bool {
        self.time > STANDING + 20.0
    }

    /// The next body of a mantle from `stance`, whose hands are on the top.
    pub(crate) fn step(&mut self, stance: &Body, feet: Feet) -> Body {
        self.time += 1.0;
        let start = Pose::of(stance);
        let edge = mean(stance.hands);
        let at = |x: f32, y: f32| edge + Vec2::new(x, y);
        let sole = feet.heel_on(Vec2::ZERO, 0).y;
        let pose = |pelvis, spine: (f32, f32), hands, heels, turnout| Pose {
            pelvis,
            spine: spine.into(),
            hands,
            heels,
            turnout,
        };
        let palms = [at(-24.0, 0.0), at(20.0, 0.0)];
        let stood = [at(-6.0, sole), at(26.0, sole)];
        let upright = |hands| pose(at(10.0, 68.8 + sole), (0.0, 1.0), hands, stood, 0.4);
        let smear = [start.heels[0], at(14.0, -88.0)];
        let cheer = 7.0 * (sin(self.time * 0.13) + 0.3).min(0.0);
        let raised = upright([at(-30.0, 167.0 + cheer), at(50.0, 167.0 + cheer)]);
        let on_hips = upright([at(-5.0, 79.0), at(25.0, 79.0)]);
        let keys = [
            (0.0, start),
            (40.0, pose(at(-2.0, -62.0), (0.0, 1.0), start.hands, smear, 0.8)),
            (84.0, pose(at(-2.0, -18.0), (-0.04, 0.9), palms, [at(-12.0, -70.0), smear[1]], 0.7)),
            (
                112.0,
                pose(at(-3.0, 8.0), (-0.1, 0.85), palms, [at(-12.0, -60.0), at(14.0, -52.0)], 0.6),
            ),
            (158.0, pose(at(-3.0, 14.0), (-0.2, 0.74), palms, [at(-8.0, -54.0), stood[1]], 0.75)),
            (
                204.0,
                pose(
                    at(11.0, 30.0),
                    (-0.1, 0.55),
                    [at(-17.0, 4.0), at(36.0, 16.0)],
                    [at(-8.0, -14.0), stood[1]],
                    0.5,
                ),
            ),
            (
                226.0,
                pose(at(10.0, 40.0), (0.0, 0.7), [at(-16.0, 24.0), at(36.0, 26.0)], stood, 0.45),
            ),
            (STANDING, upright([at(-13.0, 63.0), at(33.0, 63.0)])),
            (STANDING + 22.0, upright([at(-13.0, 63.0), at(33.0, 63.0)])),
            (STANDING + 40.0, upright(both(|side| at(10.0 + [-52.0, 52.0][side], 116.0)))),
            (STANDING + 56.0, raised),
            (470.0, raised),
            (496.0, upright(both(|side| at(10.0 + [-50.0, 50.0][side], 104.0)))),
            (526.0, on_hips),
        ];
        let free = track(&keys, self.time, Pose::blend).body(feet);
        stance.blend(&free, ramp(self.time, 0.0, 16.0))
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        hasher.float(self.time);
    }
}
