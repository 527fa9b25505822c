//! Caverns: chambers with a set piece each, joined by passages that bend, climb and branch.

mod course;
mod dripstone;
mod hollow;
mod net;
mod set_pieces;
mod solids;

use alloc::vec::Vec;

use glam::Vec3;
use sim_kit::Rng;

use self::course::{Branch, Chamber, Course};
use self::hollow::{CHASM_HALF_LENGTH, Hollow, WATER_LEVEL};
use super::noise::Noise;
use crate::heading::above;
use crate::rock::{Pit, Rock};
use crate::route::Route;
use crate::set_piece::SidePassage;
use crate::{SetPiece, Sight, Tunnel};

/// The metres of rock that lie before the start, and after the exit.
const OVERHANG: f32 = 4.0;

pub(super) fn generate(length: u32, has_logs: bool, rng: &mut Rng) -> Tunnel {
    let course = Course::new(length as f32, rng);
    let hollow = Hollow { course: &course, noise: Noise(rng.next_u32()) };
    let mut way = way(&hollow, length);
    let exit = way[way.len() - 1].z;

    let mut mesh = net::surface(&hollow, -OVERHANG..exit + OVERHANG);
    dripstone::grow(&mut mesh, &hollow, exit, rng);
    for chamber in &course.chambers {
        set_pieces::build(&mut mesh, &hollow, chamber, rng);
    }
    if has_logs {
        set_pieces::lay_logs(&mut mesh, &hollow, rng);
    }
    // No one projection suits rock that faces every way.
    mesh.texture_points = Vec::new();

    let mut rock = Rock::new(&mesh, 2, -Tunnel::SEAL_DISTANCE);
    rock.pits = course.chambers.iter().filter_map(pit).collect();
    for point in &mut way {
        point.y = rock.floor(above(*point, 0.2), 0.4).map_or(point.y, |(floor, _)| floor);
    }
    let at = |place: Vec3| way.partition_point(|point| point.z < place.z) as f32 * Route::SPACING;
    let set_piece = |chamber: &Chamber| SetPiece {
        sight: chamber.sight,
        at: at(chamber.centre),
        focus: chamber.focus().into(),
        water: chamber.is_flooded.then_some(chamber.centre.y + WATER_LEVEL),
    };
    let side_passage = |branch: &Branch| SidePassage { at: at(branch.mouth), end: branch.end };
    let set_pieces = course.chambers.iter().map(set_piece).collect();
    let side_passages = course.branches.iter().map(side_passage).collect();
    Tunnel::generated(mesh, rock, Route::new(way)).of_caverns(set_pieces, side_passages)
}

/// The middle of the floor, at the route's spacing.
fn way(hollow: &Hollow, length: u32) -> Vec<Vec3> {
    let mut z = 0.0;
    let point = |_| {
        let slice = hollow.slice(z);
        z += Route::SPACING * hollow.course.squeeze(z + 0.5 * Route::SPACING);
        // Over a chasm the way keeps to the bridge.
        slice.middle.with_y(slice.ground(slice.middle.x))
    };
    (0..=(length as f32 / Route::SPACING) as usize).map(point).collect()
}

fn pit(chamber: &Chamber) -> Option<Pit> {
    let (centre, reach) = (chamber.centre, CHASM_HALF_LENGTH + 4.0);
    let along = centre.z - reach..centre.z + reach;
    (chamber.sight == Sight::Bridge).then_some(Pit { along, rim: centre.y })
}
