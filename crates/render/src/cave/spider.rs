//! What a monster looks like.

use std::f32::consts::{PI, TAU};

use cave_walk::{Monster, Mood};
use glam::Vec3;
use raster::colour::tone;
use raster::three_d::Mesh;
use sim_kit::math;

use super::flesh::Flesh;
use super::scene::Scene;
use super::space::{Ball, pitch, reach, roll, scale, shift, yaw};
use crate::Look;
use crate::cycle::wave;

const BONE: f32 = 0.56;
/// The metres that it covers while each leg takes one step.
const STRIDE_LENGTH: f32 = 0.8;
const HIDE: Vec3 = tone(0x2c2438);

/// Draws it in a `mesh` that is scratch space, as lit from a place.
pub(super) fn draw(scene: &mut Scene, monster: &Monster, mesh: &mut Mesh, light: Vec3) {
    let (feet, tick) = (Vec3::from(monster.position), scene.tick);
    if !scene.may_show(Ball { centre: feet, radius: 3.0 }) {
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

    // A felled one shrivels away.
    let size = if mood == Mood::Down { 1.0 - over(110.0, 90.0) } else { 1.0 };
    if size < 0.02 {
        return;
    }
    let place = shift(feet) * yaw(monster.heading) * scale(size);
    let breath = 0.015 * wave(tick, 70, 0.0) * (1.0 - felled);
    let centre = Vec3::new(0.0, 0.5 + 0.25 * rearing + breath - 0.22 * felled, 0.5 * lunge);
    let body = shift(centre) * roll(PI * felled) * pitch(-0.75 * rearing - 0.25 * felled);
    let eyes = scene.palette.glow.lerp(Vec3::ONE, 0.3) * (2.2 - 2.2 * felled);
    for (across, up, size) in [(0.05, 0.04, 0.07), (0.11, 0.09, 0.04)] {
        for side in [-1.0, 1.0] {
            scene.halo(
                (place * body).transform_point3(Vec3::new(side * across, up, 0.39)),
                size,
                eyes,
            );
        }
    }
    let fill = if scene.look == Look::Original {
        Vec3::splat(2.0)
    } else {
        scene.palette.haze() * 1.3 + 0.3
    };
    let mut flesh = Flesh::new(scene, mesh, place, light, fill + 4.0 * flash);
    let (thorax, abdomen) =
        (body.transform_point3(Vec3::Z * 0.13), body.transform_point3(Vec3::new(0.0, 0.13, -0.36)));
    flesh.egg(thorax, body.z_axis * 0.24, [0.21, 0.17], body.x_axis, HIDE);
    flesh.egg(abdomen, (thorax - abdomen) * 0.72, [0.32, 0.29], body.x_axis, HIDE);
    flesh.shadow([thorax, abdomen], 0.19);
    for (side, half_step) in [(1.0, 0.0), (-1.0, 0.5)] {
        for (leg, bearing) in [0.5, 1.15, 1.85, 2.5].into_iter().enumerate() {
            let out = Vec3::new(side * math::sin(bearing), 0.0, math::cos(bearing));
            let phase = TAU * (monster.travelled / STRIDE_LENGTH + half_step + 0.5 * leg as f32);
            let step = Vec3::new(0.0, 0.14 * math::cos(phase).max(0.0), 0.2 * math::sin(phase));
            let raised = if leg == 0 { Vec3::new(0.0, 1.45, 0.1) * rearing } else { Vec3::ZERO };
            let twitch = 0.06 * wave(tick, 23, bearing * 3.0) * (1.0 - over(60.0, 120.0));
            let curled = body.transform_point3((out * 0.3).with_y(-0.3 + twitch));
            let foot = (out * 0.82 + step + raised).lerp(curled, felled);
            let hip = body.transform_point3(out * 0.12 + Vec3::Z * 0.1);
            let bone = BONE * (1.0 - 0.45 * felled);
            let (knee, foot) = reach(hip, foot, bone, Vec3::Y.lerp(out, felled));
            let shin = knee.lerp(foot, 0.45) + out * 0.07;
            let rings = [(hip, 0.055), (knee, 0.046), (shin, 0.034), (foot, 0.01)];
            flesh
                .tube(&rings.map(|(joint, radius)| (joint, [radius; 2], HIDE)), out.cross(Vec3::Y));
            if leg < 2 {
                flesh.shadow([knee, foot], 0.03);
            }
        }
    }
    flesh.draw();
}
