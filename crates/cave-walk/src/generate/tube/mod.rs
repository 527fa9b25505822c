//! A tube: a rough arch and a floor, swept along a winding course.

mod outline;
mod plan;
mod props;

use alloc::vec::Vec;

use glam::Vec3;
use sim_kit::Rng;

use self::outline::{ARCH_POINTS, FLOOR_POINTS, arch, floor};
use super::noise::Noise;
use super::sheet::{FLOOR, WALL, add_sheet};
use crate::rock::Rock;
use crate::route::Route;
use crate::{Mesh, Tunnel};

/// The sections that lie before the start, and after the exit.
const OVERHANG: usize = 7;
/// The metres that a texture covers.
const TEXTURE_SIZE: f32 = 4.0;

/// A cave whose exit is `length` metres from its start.
pub(super) fn generate(length: u32, has_logs: bool, rng: &mut Rng) -> Tunnel {
    let walked = (length as f32 / Route::SPACING) as usize + 1;
    let mouth = Vec3::NEG_Z * (OVERHANG as f32 * Route::SPACING);
    let sections = plan::plan(walked + 2 * OVERHANG, mouth, rng);
    let noise = Noise(rng.next_u32());
    let floors: Vec<_> = sections.iter().map(|section| floor(section, noise)).collect();
    let arch_of = |(section, floor)| arch(section, floor, noise);
    let arches: Vec<_> = sections.iter().zip(&floors).map(arch_of).collect();

    let mut mesh = Mesh::default();
    let along = |index: usize| index as f32 * Route::SPACING / TEXTURE_SIZE;
    add_sheet(&mut mesh, &floors, FLOOR, |index, point| {
        let across = (floors[index][point] - sections[index].centre).dot(sections[index].left());
        [along(index), across / TEXTURE_SIZE]
    });
    add_sheet(&mut mesh, &arches, WALL, |index, point| {
        // Measured up from the nearer foot of the arch, so that the strata lie level.
        let side = if point <= ARCH_POINTS / 2 { 0..point + 1 } else { point..ARCH_POINTS };
        let up: f32 = arches[index][side].windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        [along(index), -up / TEXTURE_SIZE]
    });
    props::add_props(&mut mesh, &sections, &arches, has_logs, rng);

    let middle = floors[OVERHANG..][..walked].iter().map(|floor| floor[FLOOR_POINTS / 2]);
    let rock = Rock::new(&mesh, 2, -Tunnel::SEAL_DISTANCE);
    Tunnel::generated(mesh, rock, Route::new(middle.collect()))
}
