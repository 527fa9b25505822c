//! Gems, and the sparks that fly when one is taken.

use cave_walk::State;
use glam::Vec3;
use raster::colour::{Colour, WHITE, hexes};
use raster::three_d::{Finish, Halo, Mesh, PointLight, Rasterizer, Textures};
use sim_kit::{Rng, math};

use super::shapes::{faceted, shining, spindle};
use super::space::{roll, scale, shift, yaw};
use crate::cycle::{turning, wave};

const COLOURS: [Colour; 4] = hexes([0xff3058, 0x30f070, 0xffc020, 0xff50e0]);
const BURST_TICKS: u64 = 45;

pub(super) fn colour_of(gem: usize) -> Colour {
    COLOURS[gem % COLOURS.len()]
}

/// A brilliant cut, whose facets take turns to be bright.
pub(super) fn cut() -> Mesh {
    let cut = faceted(&spindle(&[[-0.2, 0.0], [0.04, 0.18], [0.13, 0.11], [0.13, 0.0]], 8, WHITE));
    shining(cut, |vertex| {
        let Vec3 { x, y, z } = vertex.normal;
        0.8 + 0.42 * math::sin(7.0 * x + 4.0 * z + 3.0 * y) + 0.25 * y + 2.0 * vertex.position.y
    })
}

pub(super) fn draw(scene: &mut Rasterizer, state: &State, cut: &Mesh, size: f32) {
    let mut lights = 0;
    for (index, gem) in state.gems.iter().enumerate().filter(|(_, gem)| !gem.taken) {
        let (colour, phase) = (colour_of(index).tone(), index as f32);
        let centre = Vec3::from(gem.position) + Vec3::Y * 0.06 * wave(state.tick, 150, phase);
        if !scene.may_show(centre, 3.0) {
            continue;
        }
        let place = shift(centre) * yaw(turning(state.tick, 220)) * roll(0.2) * scale(size);
        let finish = Finish {
            tint: colour * 0.3 + 0.05,
            glow: colour * colour * 1.2 + 0.04,
            ..Textures::WHITE.into()
        };
        scene.add_mesh(cut, &place, finish);
        scene.add_halo(&Halo { centre, radii: [0.7; 2], colour: colour * 0.2 });
        let glint = (wave(state.tick, 110, 2.0 * phase) * 4.0 - 3.0).max(0.0);
        let toward_eye = (Vec3::from(state.camera.position) - centre).normalize_or_zero();
        star(
            scene,
            centre + toward_eye * 0.25 + Vec3::new(0.05, 0.08, 0.0),
            0.5 * glint,
            Vec3::splat(1.6),
        );
        // A hoard would cost too much to light gem by gem.
        if lights < 6 && gem.at > state.progress - 8.0 {
            lights += 1;
            scene.add_light(&PointLight {
                position: centre,
                colour: colour * 1.3,
                falloff: 0.6,
                range: 3.0,
            });
        }
    }
}

fn star(scene: &mut Rasterizer, centre: Vec3, size: f32, colour: Vec3) {
    for radii in [[size, 0.09 * size], [0.09 * size, size]] {
        scene.add_halo(&Halo { centre, radii, colour });
    }
}

/// Sparks that fly from one place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Burst {
    pub(super) centre: Vec3,
    pub(super) colour: Colour,
    pub(super) tick: u64,
}

impl Burst {
    pub(super) fn draw(&self, scene: &mut Rasterizer, tick: u64) {
        let age = tick.abs_diff(self.tick) as f32 / BURST_TICKS as f32;
        if age >= 1.0 {
            return;
        }
        let (left, colour, mut rng) = (1.0 - age, self.colour.tone(), Rng::new(self.tick, 3));
        scene.add_light(&PointLight {
            position: self.centre,
            colour: colour * 3.0 * left * left,
            falloff: 0.5,
            range: 4.0,
        });
        for _ in 0..16 {
            let way =
                Vec3::new(rng.between(-1.0, 1.0), rng.between(-0.2, 1.4), rng.between(-1.0, 1.0));
            let centre = self.centre + way * (1.0 - left * left) - Vec3::Y * (0.6 * age * age);
            star(scene, centre, 0.22 * left, colour * 1.4 + 0.5);
        }
    }
}
