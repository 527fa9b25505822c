//! Stalactites, stalagmites and columns. All keep clear of the way, and of the camera's.

use alloc::vec::Vec;

use glam::Vec3;
use sim_kit::{Rng, math};

use super::hollow::{CHASM_HALF_LENGTH, Hollow, Slice};
use super::solids::{add_pipe, add_turned};
use crate::generate::sheet::DRIPSTONE;
use crate::heading::{above, facing};
use crate::{Mesh, Sight};

/// Nothing hangs lower than this where the camera may pass.
const HEADROOM: f32 = 4.7;
const MOUND: [[f32; 2]; 4] = [[0.0, 2.1], [0.27, 0.95], [0.88, 0.28], [1.0, 0.0]];
const COLUMN: [f32; 9] = [2.6, 1.45, 0.95, 0.7, 0.62, 0.75, 1.1, 1.7, 2.9];

pub(super) fn grow(mesh: &mut Mesh, hollow: &Hollow, exit: f32, rng: &mut Rng) {
    let mut z = 2.0;
    while z < exit - 2.0 {
        let slice = hollow.slice(z);
        z += rng.between(1.8, 6.0) / slice.half_width;
        let place = slice.middle + Vec3::X * (slice.half_width * rng.between(-1.0, 1.0));
        let Some([floor, roof]) = hollow.floor_and_roof(place) else { continue };
        let is_aside = is_out_of_the_way(&slice, place);
        let luck = rng.unit();
        if is_aside && luck < 0.09 && roof.y - floor.y > 5.0 {
            add_column(mesh, [floor, roof], rng.between(0.45, 0.95), rng);
        } else if is_aside && luck < 0.5 {
            let height = (roof.y - floor.y).min(9.0) * rng.between(0.12, 0.55);
            let ends = [above(floor, -0.3), above(floor, height)];
            add_turned::<6>(mesh, ends, &MOUND, 0.14 + 0.11 * height, any_way(rng), DRIPSTONE);
        }
        let lowest = slice.middle.y + if is_aside { 2.8 } else { HEADROOM };
        let length = (roof.y - lowest).min(6.0) * (0.2 + 0.8 * luck * rng.unit());
        if length > 0.6 && !is_under_a_hole(&slice, place) && is_level_round(hollow, roof) {
            // It flares into the roof, and so takes the roof's shade there.
            let girth = 0.12 + 0.08 * length;
            let line = [(0.9, 0.7 + 3.0 * girth), (-0.22 * length, girth), (-length, 0.0)];
            add_pipe::<5>(
                mesh,
                &line.map(|(up, radius)| (above(roof, up), radius)),
                any_way(rng),
                DRIPSTONE,
            );
        }
    }
}

pub(super) fn any_way(rng: &mut Rng) -> Vec3 {
    facing(rng.between(0.0, core::f32::consts::TAU))
}

pub(super) fn add_column(mesh: &mut Mesh, [floor, roof]: [Vec3; 2], girth: f32, rng: &mut Rng) {
    let (foot, top) = (above(floor, -0.4), above(roof, 1.2));
    let ring = |(index, radius): (usize, &f32)| {
        let middle = foot + (top - foot) * (index as f32 / (COLUMN.len() - 1) as f32);
        (middle + any_way(rng) * (0.14 * girth), radius * girth * rng.between(0.85, 1.15))
    };
    let line: Vec<_> = COLUMN.iter().enumerate().map(ring).collect();
    add_pipe::<8>(mesh, &line, any_way(rng), DRIPSTONE);
}

/// Whether a stalactite's flare would be buried on every side.
fn is_level_round(hollow: &Hollow, roof: Vec3) -> bool {
    [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].into_iter().all(|way| {
        let (rim, slice) = (above(roof + way * 1.2, 0.9), hollow.slice(roof.z + 1.2 * way.z));
        slice.air(rim, slice.middle.y) < 0.1
    })
}

fn is_under_a_hole(slice: &Slice, place: Vec3) -> bool {
    slice.chamber.is_some_and(|chamber| {
        matches!(chamber.sight, Sight::Daylight | Sight::Waterfall)
            && (place - chamber.focus()).with_y(0.0).length() < 4.0
    })
}

fn is_out_of_the_way(slice: &Slice, place: Vec3) -> bool {
    let clear = slice.chamber.map_or(3.6, |chamber| {
        let offset = place - chamber.centre;
        if chamber.sight == Sight::Bridge && offset.z.abs() < CHASM_HALF_LENGTH + 3.0 {
            f32::MAX
        } else if offset.x * chamber.side < 0.0 {
            let stance = chamber.sight.stance();
            (math::sin(stance.aside) * stance.distance + 2.0).max(5.4)
        } else {
            5.4
        }
    });
    slice.branch.is_none() && slice.aside(place.x) > clear && !is_under_a_hole(slice, place)
}
