//! Making a tunnel of somebody's model: standing it upright, sizing it, and finding the way.

mod explore;
mod extent;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use glam::Vec3;

use self::extent::{Extent, Scope, surfaces};
use crate::{Mesh, Tunnel, Up};

/// No side of a scaled model may be longer than this, in metres.
const LARGEST: f32 = 5000.0;
/// Further from the origin than this, an `f32` is too coarse for collision.
const FURTHEST: f32 = 8000.0;
/// A model with this much headroom is taken to be in metres already.
const LIKELY_HEADROOM: core::ops::Range<f32> = 2.0..12.0;
/// Any other is scaled to have this much.
const FITTED_HEADROOM: f32 = 4.0;

/// The tunnel in `model`, or why there is none.
pub(crate) fn survey(model: &Mesh, scale: Option<f32>, up: Up) -> Result<Tunnel, String> {
    if model.triangles.is_empty() {
        return Err("there is nowhere to walk: it has no faces".into());
    }
    model.check()?;
    let mut mesh = model.clone();
    if up == Up::Z {
        mesh.positions.iter_mut().for_each(|point| *point = [point[0], point[2], -point[1]]);
    }
    // The whole comes first, so that the way through a model that has one stays as it is.
    survey_in(Scope::Whole, mesh.clone(), scale)
        .or_else(|why| survey_in(Scope::UnderRoof, mesh, scale).or(Err(why)))
}

fn survey_in(scope: Scope, mut mesh: Mesh, scale: Option<f32>) -> Result<Tunnel, String> {
    let scale = scale.or_else(|| fitting_scale(&mesh, scope)).ok_or(
        "there is nowhere to walk: no part of it has a floor with a roof above, as a tunnel has \
         (if it lies on its side, set model_up)",
    )?;
    mesh.positions.as_flattened_mut().iter_mut().for_each(|coordinate| *coordinate *= scale);

    let extent = Extent::of(&mesh);
    let Vec3 { x, y, z } = extent.size();
    let size = format!("at scale {scale} it is {x:.1} by {z:.1} m, and {y:.1} m high");
    if extent.size().max_element() > LARGEST {
        return Err(format!("{size}, but the limit is {LARGEST} m: lower model_scale"));
    }
    if extent.low.abs().max(extent.high.abs()).max_element() > FURTHEST {
        return Err(format!("at scale {scale} it lies over {FURTHEST} m from the origin: move it"));
    }
    let extent = scope.extent(&mesh);
    let rock = extent.sealed_rock(&mesh);
    let route =
        explore::find_route(&rock, &extent, scope).map_err(|why| format!("{why} ({size})"))?;
    Ok(Tunnel::new(mesh, rock, route))
}

/// The scale that suits the hero, going by the usual headroom along the model.
fn fitting_scale(mesh: &Mesh, scope: Scope) -> Option<f32> {
    const SLICES: u8 = 15;
    const COLUMNS: u8 = 200;
    // Measuring is done on a copy of a known size, whatever the model's units.
    let original = Extent::of(mesh);
    let zoom = Some(100.0 / original.size().max_element()).filter(|zoom| zoom.is_finite())?;
    let resized = |point: &[f32; 3]| ((Vec3::from(*point) - original.low) * zoom).into();
    let positions = mesh.positions.iter().map(resized).collect();
    let copy = Mesh { positions, triangles: mesh.triangles.clone(), ..Mesh::default() };
    let extent = scope.extent(&copy);
    let rock = extent.sealed_rock(&copy);

    let headroom = |slice: u8, column: u8| {
        let mut place = extent.size();
        place[extent.axis] *= (f32::from(slice) + 0.5) / f32::from(SLICES);
        place[extent.across()] *= (f32::from(column) + 0.5) / f32::from(COLUMNS);
        let surfaces = surfaces(&rock, &extent, extent.low + place);
        surfaces.windows(2).map(|pair| pair[0] - pair[1]).fold(0.0, f32::max)
    };
    let tallest = |slice| (0..COLUMNS).map(|column| headroom(slice, column)).fold(0.0, f32::max);
    let mut heights: Vec<f32> = (0..SLICES).map(tallest).filter(|&height| height > 0.0).collect();
    heights.sort_by(f32::total_cmp);
    let usual = heights.get(heights.len() / 2)? / zoom;
    Some(if LIKELY_HEADROOM.contains(&(usual + 0.001)) { 1.0 } else { FITTED_HEADROOM / usual })
}
