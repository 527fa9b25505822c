//! What a monster looks like.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use cave_walk::{Monster, Mood};
use glam::Vec3;
use raster::colour::{WHITE, hex};
use raster::three_d::{Finish, Halo, Mesh, Rasterizer, Shadow, Texture, Textures};
use sim_kit::math;

use super::shapes::{ball, joined, moved, shining, spindle};
use super::space::{aim, pitch, reach, roll, shift, yaw};
use super::textures;
use crate::cycle::wave;

const BONE: f32 = 0.62;
/// The metres that it covers while each leg takes one step.
const STRIDE_LENGTH: f32 = 0.8;
const EYE: Vec3 = Vec3::new(0.075, 0.07, 0.41);

pub(super) struct Spider {
    body: Mesh,
    eyes: Mesh,
    fangs: Mesh,
    thigh: Mesh,
    shin: Mesh,
    hide: Texture,
}

impl Spider {
    pub(super) fn new(textures: &mut Textures) -> Self {
        let lying = |radii, centre: [f32; 3], tilt: f32| {
            moved(&ball([0.0; 3], radii, 12, WHITE), shift(centre) * pitch(FRAC_PI_2 + tilt))
        };
        let abdomen = lying([0.36, 0.46, 0.32], [0.0, 0.2, -0.48], 0.4);
        let eyes = [1.0, -1.0].into_iter().flat_map(|side| {
            let large = ball([side * EYE.x, EYE.y, EYE.z], [0.05; 3], 6, hex(0xff3820));
            [large, ball([side * 0.16, 0.11, 0.33], [0.03; 3], 5, hex(0xff3820))]
        });
        let fang = spindle(&[[0.0, 0.045], [0.1, 0.035], [0.24, 0.0]], 5, hex(0xfff4dc));
        let fangs = [1.0, -1.0].map(|side| {
            let root = Vec3::new(side * 0.085, -0.03, 0.4);
            moved(&fang, aim(root, root + Vec3::new(-side * 0.15, -1.0, 0.5), Vec3::X))
        });
        Self {
            body: joined([lying([0.25, 0.3, 0.19], [0.0, 0.0, 0.14], 0.0), abdomen]),
            eyes: shining(joined(eyes), |_| 2.0),
            fangs: joined(fangs),
            thigh: spindle(&[[0.0, 0.04], [0.4, 0.055], [BONE, 0.045], [0.66, 0.0]], 6, WHITE),
            shin: spindle(&[[-0.04, 0.0], [0.0, 0.046], [0.3, 0.036], [BONE, 0.006]], 6, WHITE),
            hide: textures.add(&textures::hide()),
        }
    }

    pub(super) fn draw(&self, scene: &mut Rasterizer, monster: &Monster, tick: u64) {
        let feet = Vec3::from(monster.position);
        if !scene.may_show(feet, 1.8) {
            return;
        }
        let (mood, ticks) = (monster.mood, monster.mood_ticks);
        let over = |start: f32, length: f32| math::ease((ticks as f32 - start) / length);
        let [bite, end] =
            [monster.bite_tick(), monster.mood_duration()].map(|tick| tick.unwrap_or(0) as f32);
        let (rearing, lunge) = match mood {
            Mood::Striking => {
                let pounce = over(bite - 6.0, 6.0);
                (over(0.0, bite - 14.0) - pounce, pounce - over(end - 22.0, 20.0))
            }
            Mood::Reeling => (over(0.0, 5.0) - over(end - 18.0, 18.0), 0.0),
            _ => (0.0, 0.0),
        };
        let felled = if mood == Mood::Down { over(0.0, 26.0) } else { 0.0 };
        let flash =
            if matches!(mood, Mood::Reeling | Mood::Down) { 1.0 - over(0.0, 12.0) } else { 0.0 };
        let finish = Finish { glow: Vec3::splat(1.3 + 14.0 * flash), ..self.hide.into() };

        let place = shift(feet) * yaw(monster.heading);
        let breath = 0.015 * wave(tick, 70, 0.0) * (1.0 - felled);
        let centre = Vec3::new(0.0, 0.46 + 0.22 * rearing + breath - 0.06 * felled, 0.5 * lunge);
        let body = shift(centre) * roll(PI * felled) * pitch(-0.75 * rearing - 0.25 * felled);
        scene.add_mesh(&self.body, &(place * body), finish);
        scene.add_mesh(&self.fangs, &(place * body), Textures::WHITE);
        let alive = Vec3::splat(1.0 - felled);
        let eyes = Finish { tint: Vec3::splat(0.2), glow: alive, ..Textures::WHITE.into() };
        scene.add_mesh(&self.eyes, &(place * body), eyes);
        scene.add_shadow(&Shadow { centre: feet, radius: 1.2, darkness: 0.65 });

        for (side, half_step) in [(1.0, 0.0), (-1.0, 0.5)] {
            let centre = (place * body).transform_point3(EYE.with_x(side * EYE.x));
            scene.add_halo(&Halo {
                centre,
                radii: [0.26; 2],
                colour: Vec3::new(0.8, 0.1, 0.03) * alive,
            });
            for (leg, bearing) in [0.5, 1.15, 1.85, 2.5].into_iter().enumerate() {
                let out = Vec3::new(side * math::sin(bearing), 0.0, math::cos(bearing));
                let phase =
                    TAU * (monster.travelled / STRIDE_LENGTH + half_step + 0.5 * leg as f32);
                let step = Vec3::new(0.0, 0.14 * math::cos(phase).max(0.0), 0.2 * math::sin(phase));
                let raised =
                    if leg == 0 { Vec3::new(0.0, 1.35, 0.1) * rearing } else { Vec3::ZERO };
                let twitch = 0.06 * wave(tick, 23, bearing * 3.0) * (1.0 - over(60.0, 120.0));
                let curled = body.transform_point3((out * 0.3).with_y(-0.55 + twitch));
                let foot = (out * 0.95 + step + raised).lerp(curled, felled);
                let hip = body.transform_point3(out * 0.18 + Vec3::Z * 0.08);
                let (knee, foot) = reach(hip, foot, BONE, Vec3::Y.lerp(-out, felled));
                scene.add_mesh(&self.thigh, &(place * aim(hip, knee, Vec3::Z)), finish);
                scene.add_mesh(&self.shin, &(place * aim(knee, foot, Vec3::Z)), finish);
            }
        }
    }
}
