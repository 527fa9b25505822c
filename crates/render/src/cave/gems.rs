//! Gems, and the sparks that fly when one is taken.

use cave_walk::State;
use glam::Vec3;
use raster::colour::WHITE;
use raster::three_d::{Finish, Halo, Mesh, PointLight, Textures};
use sim_kit::{Rng, math};

use super::scene::Scene;
use super::shapes::{faceted, shining, spindle};
use super::space::{Ball, scale, scattered, shift, yaw};
use crate::cycle::{turning, wave};
use crate::daylight::LAMPLIGHT;

const BURST_TICKS: u64 = 70;

/// A long diamond, whose facets take turns to be bright.
pub(super) fn cut() -> Mesh {
    let cut = faceted(&spindle(&[[-0.19, 0.0], [0.03, 0.115], [0.17, 0.0]], 5, WHITE));
    shining(cut, |it| {
        1.0 + 0.4 * math::sin(5.0 * it.normal.x + 3.0 * it.normal.z) + 0.5 * it.normal.y
    })
}

pub(super) fn draw(scene: &mut Scene, state: &State, cut: &Mesh, size: f32) {
    let mut lights = 0;
    for (index, gem) in state.gems.iter().enumerate().filter(|(_, gem)| !gem.taken) {
        let centre =
            Vec3::from(gem.position) + Vec3::Y * 0.05 * wave(state.tick, 190, index as f32);
        if !scene.may_show(Ball { centre, radius: 2.6 }) {
            continue;
        }
        let place = shift(centre) * yaw(turning(state.tick, 300)) * scale(size);
        let finish = Finish { tint: Vec3::ZERO, glow: LAMPLIGHT * 1.2, ..Textures::WHITE.into() };
        scene.mesh(cut, place, Ball { centre, radius: 0.4 }, finish);
        scene.halo(centre, 0.65, LAMPLIGHT * 0.22);
        let glint = (wave(state.tick, 170, 2.0 * index as f32) * 4.0 - 3.0).max(0.0);
        let centre = centre + (scene.eye - centre).normalize_or_zero() * 0.25 + Vec3::Y * 0.05;
        for radii in [[0.45 * glint, 0.035 * glint], [0.035 * glint, 0.45 * glint]] {
            scene.raster.add_halo(&Halo { centre, radii, colour: Vec3::ONE });
        }
        if !state.autopilot && state.gem_in_reach == Some(index) {
            let radii = [0.36 + 0.03 * wave(state.tick, 30, 0.0); 2];
            scene.raster.add_ring(&Halo { centre, radii, colour: Vec3::ONE });
        }
        // A hoard would cost too much to light gem by gem.
        if lights < 4 && gem.at > state.progress - 8.0 {
            lights += 1;
            let (position, colour) = (gem.position.into(), LAMPLIGHT * 0.45);
            scene.raster.add_light(&PointLight { position, colour, falloff: 0.4, range: 2.6 });
        }
    }
}

/// Sparks that rise from one place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Burst {
    pub(super) centre: Vec3,
    pub(super) tick: u64,
}

impl Burst {
    pub(super) fn draw(&self, scene: &mut Scene) {
        let age = scene.tick.abs_diff(self.tick) as f32 / BURST_TICKS as f32;
        if age >= 1.0 {
            return;
        }
        let (left, rng) = (1.0 - age, &mut Rng::new(self.tick, 3));
        scene.halo(self.centre, 0.6 + age, LAMPLIGHT * (0.6 * left * left));
        for _ in 0..18 {
            let way = scattered(rng) * 0.7 * (1.0 - left * left) + Vec3::Y * (0.9 * age);
            scene.halo(self.centre + way, 0.06, LAMPLIGHT * (2.5 * left));
        }
    }
}
