//! Posing the hero and Alice from what the rules say that they are doing.

use std::f32::consts::{FRAC_PI_2, TAU};

use cave_walk::{Action, Event, Hero, Phase, State};
use glam::Vec3;
use raster::three_d::{Rasterizer, Shadow};
use sim_kit::math;

use super::assets::Assets;
use super::pose::Pose;
use super::space::{pitch, scale, shift, yaw};
use super::station::room;
use crate::Look;
use crate::cycle::wave;

/// Alice's height, as a share of the hero's.
const ALICE_SIZE: f32 = 0.9;
/// A figure whose head is closer to the camera than this would fill the picture.
const TOO_CLOSE: f32 = 0.62;

/// How far each pose has taken over, so that none snaps in. All go from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct People {
    striding: f32,
    leaping: f32,
    alice_striding: f32,
    /// Jumps to 1 at a bite, and fades.
    pub(super) pain: f32,
}

fn approach(value: &mut f32, wanted: bool, step: f32) {
    *value = (*value + if wanted { step } else { -step }).clamp(0.0, 1.0);
}

impl People {
    pub(super) fn advance(&mut self, state: &State, events: &[Event]) {
        approach(&mut self.striding, state.hero.walking, 0.16);
        approach(&mut self.leaping, state.hero.action == Action::Jump, 0.13);
        approach(&mut self.alice_striding, state.alice.speed > 0.2, 0.12);
        self.pain = if events.contains(&Event::Hurt) { 1.0 } else { (self.pain - 0.04).max(0.0) };
    }

    pub(super) fn draw(&self, scene: &mut Rasterizer, state: &State, assets: &Assets) {
        let eye = Vec3::from(state.camera.position);
        let (hero, feet) = (&state.hero, Vec3::from(state.hero.position));
        let flip = if hero.action == Action::Flip { math::ease(hero.stunt * 1.1) } else { 0.0 };
        let fall = since(state, Phase::Died, 35.0);
        let place = shift(feet + Vec3::Y * 0.15 * fall)
            * yaw(hero.heading)
            * pitch(-FRAC_PI_2 * fall * fall);
        let place = place * shift([0.0, 1.05, 0.0]) * pitch(-TAU * flip) * shift([0.0, -1.05, 0.0]);
        let inside = eye.distance(feet + Vec3::Y * Hero::EYE_HEIGHT) < TOO_CLOSE;
        let glow = Vec3::ONE + Vec3::new(9.0, 0.5, 0.0) * self.pain;
        assets.hero.draw(scene, &self.hero_pose(state), place, glow, inside);
        cast_shadow(scene, state, feet, assets.look);

        let feet = Vec3::from(state.alice.position);
        if state.alice.present
            && scene.may_show(feet + Vec3::Y, 1.3)
            && eye.distance(feet + Vec3::Y * 1.3) > TOO_CLOSE
        {
            let place = shift(feet) * yaw(state.alice.heading) * scale(ALICE_SIZE);
            assets.alice.draw(scene, &self.alice_pose(state), place, Vec3::splat(1.4), false);
            cast_shadow(scene, state, feet, assets.look);
        }
    }

    fn hero_pose(&self, state: &State) -> Pose {
        let hero = &state.hero;
        let stunt = math::ease(hero.stunt * 6.0) * math::ease((1.0 - hero.stunt) * 4.0);
        let stunt_pose =
            if hero.action == Action::Kick { Pose::kicking(hero.stunt) } else { Pose::tucked() };
        let mut pose = Pose::standing(wave(state.tick, 200, 0.0))
            .toward(Pose::striding(hero.stride, hero.stride_length, hero.running), self.striding)
            .toward(Pose::leaping(), math::ease(self.leaping))
            .toward(stunt_pose, stunt)
            .toward(Pose::cheering(wave(state.tick, 40, 0.0)), since(state, Phase::Escaped, 30.0));
        pose.lean -= 0.3 * self.pain;
        pose.toward(pose.grabbing(), math::ease(hero.reach))
    }

    fn alice_pose(&self, state: &State) -> Pose {
        let (alice, standing) = (&state.alice, Pose::standing(wave(state.tick, 170, 0.0)));
        if !alice.following {
            return standing.waving(wave(state.tick, 36, 0.0));
        }
        let striding =
            Pose::striding(alice.stride, alice.stride_length / ALICE_SIZE, alice.running);
        standing
            .toward(Pose::cheering(wave(state.tick, 40, 2.0)), since(state, Phase::Escaped, 50.0))
            .toward(striding, self.alice_striding)
    }
}

/// Eases from 0 to 1 over the first `ticks` of a phase, and is 0 in any other.
fn since(state: &State, phase: Phase, ticks: f32) -> f32 {
    if state.phase == phase { math::ease(state.phase_ticks as f32 / ticks) } else { 0.0 }
}

fn cast_shadow(scene: &mut Rasterizer, state: &State, feet: Vec3, look: Look) {
    if look == Look::Original {
        return;
    }
    let height = room(state.tunnel, feet + Vec3::Y * 0.3, Vec3::NEG_Y, 4.0) - 0.3;
    let (centre, darkness) = (feet - Vec3::Y * height, 0.72 / (1.0 + height.max(0.0)));
    scene.add_shadow(&Shadow { centre, radius: 0.72 + 0.2 * height, darkness });
}
