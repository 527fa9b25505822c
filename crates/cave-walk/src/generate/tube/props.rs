//! The solid things that stand in a generated cave: dripstone, pit props and fallen logs.

use core::f32::consts::TAU;

use glam::Vec3;
use sim_kit::{Rng, math};

use super::outline::ARCH_POINTS;
use super::plan::{Section, Stretch};
use crate::Mesh;
use crate::generate::sheet::{DRIPSTONE, TIMBER, add_sheet};
use crate::heading::{above, facing, level};

/// Nothing stands within this many sections of either end.
const BARE_ENDS: usize = 24;
/// Nothing hangs lower than this, so the camera passes under.
const HEADROOM: f32 = 2.9;
const SPIKE: [f32; 6] = [1.5, 0.85, 0.62, 0.4, 0.24, 0.0];
const MOUND: [f32; 10] = [2.0, 1.2, 0.9, 0.82, 0.6, 0.56, 0.4, 0.33, 0.22, 0.0];
const COLUMN: [f32; 9] = [1.7, 1.05, 0.8, 0.62, 0.5, 0.6, 0.8, 1.1, 1.8];

pub(super) fn add_props(
    mesh: &mut Mesh,
    sections: &[Section],
    arches: &[[Vec3; ARCH_POINTS]],
    has_logs: bool,
    rng: &mut Rng,
) {
    let mut next_log = BARE_ENDS + 10 + rng.below(30) as usize;
    let mut next_stalagmite = 0;
    for index in BARE_ENDS..sections.len() - BARE_ENDS {
        let (section, arch) = (&sections[index], &arches[index]);
        let roomy = section.half_width > 3.6;
        if rng.chance(if roomy { 0.9 } else { 0.45 }) {
            hang_stalactite(mesh, section, arch[6 + rng.below(13) as usize], rng);
        }
        if section.stretch == Stretch::Narrows && section.half_width < 1.8 && index % 7 == 0 {
            add_pit_prop(mesh, section, rng);
        } else if has_logs && index >= next_log && (2.0..3.0).contains(&section.half_width) {
            add_log(mesh, section, rng);
            next_log = index + 70 + rng.below(70) as usize;
        } else if index >= next_stalagmite && roomy {
            raise_stalagmite(mesh, section, rng);
            next_stalagmite = index + 3 + rng.below(3) as usize;
        }
    }
}

fn hang_stalactite(mesh: &mut Mesh, section: &Section, roof: Vec3, rng: &mut Rng) {
    let length = (roof.y - section.centre.y - HEADROOM) * rng.between(0.35, 1.0);
    let length = length.min(2.8);
    if length > 0.35 {
        let girth = 0.09 + 0.11 * length;
        add_shaft::<7, 6>(mesh, [above(roof, 0.35), above(roof, -length)], SPIKE, girth, rng);
    }
}

fn raise_stalagmite(mesh: &mut Mesh, section: &Section, rng: &mut Rng) {
    let side = if rng.chance(0.5) { 1.0 } else { -1.0 };
    let offset = rng.between(2.3, section.half_width - 1.2);
    let foot = above(section.centre + section.left() * (side * offset), -0.2);
    if rng.chance(0.3) {
        let ends = [foot, above(foot, section.height + 1.2)];
        add_shaft::<10, 9>(mesh, ends, COLUMN, rng.between(0.4, 0.6), rng);
    } else {
        let height = rng.between(1.5, 3.0);
        add_shaft::<10, 10>(mesh, [foot, above(foot, height)], MOUND, 0.16 + 0.11 * height, rng);
    }
}

/// Two posts and a lintel.
fn add_pit_prop(mesh: &mut Mesh, section: &Section, rng: &mut Rng) {
    let at = |across: f32, height| above(section.centre + section.left() * across, height);
    let (reach, top) = (section.half_width - 0.25, 2.75);
    for side in [-1.0, 1.0] {
        let lean = rng.between(0.08, 0.2);
        add_timber::<7>(mesh, [at(side * reach, -0.2), at(side * (reach - lean), top)], 0.11);
    }
    let tilt = rng.between(-0.08, 0.08);
    add_timber::<7>(mesh, [at(-reach - 1.0, top - tilt), at(reach + 1.0, top + tilt)], 0.13);
}

/// A log from wall to wall, too high to step over.
fn add_log(mesh: &mut Mesh, section: &Section, rng: &mut Rng) {
    let across = section.left() + facing(section.heading) * rng.between(-0.12, 0.12);
    let (centre, half) = (above(section.centre, 0.27), level(across) * (section.half_width + 0.9));
    add_timber::<11>(mesh, [centre - half, centre + half], 0.31);
}

/// `POINTS` points round the line between `ends`, the last one on the first.
fn ring<const POINTS: usize>(ends: [Vec3; 2], share: f32, radius: f32) -> [Vec3; POINTS] {
    let axis = (ends[1] - ends[0]).normalize();
    let first = axis.cross(if axis.y.abs() > 0.7 { Vec3::X } else { Vec3::Y }).normalize();
    core::array::from_fn(|index| {
        let (sin, cos) = math::sin_cos(TAU * (index % (POINTS - 1)) as f32 / (POINTS - 1) as f32);
        ends[0] + (ends[1] - ends[0]) * share + (first * cos + first.cross(axis) * sin) * radius
    })
}

fn add_timber<const POINTS: usize>(mesh: &mut Mesh, ends: [Vec3; 2], radius: f32) {
    let rings = [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| ring::<POINTS>(ends, share, radius));
    let length = ends[0].distance(ends[1]);
    add_sheet(mesh, &rings, TIMBER, |row, point| {
        [point as f32 / (POINTS - 1) as f32, row as f32 * length / 8.0]
    });
}

/// A lumpy shaft of dripstone whose radii are `profile` times `girth`.
fn add_shaft<const POINTS: usize, const RINGS: usize>(
    mesh: &mut Mesh,
    ends: [Vec3; 2],
    profile: [f32; RINGS],
    girth: f32,
    rng: &mut Rng,
) {
    let rings: [_; RINGS] = core::array::from_fn(|row| {
        let radius = profile[row] * girth * rng.between(0.85, 1.15);
        let stray = Vec3::new(rng.between(-0.16, 0.16), 0.0, rng.between(-0.16, 0.16)) * radius;
        ring::<POINTS>(ends.map(|end| end + stray), row as f32 / (RINGS - 1) as f32, radius)
    });
    let rise = ends[0].distance(ends[1]) / (RINGS - 1) as f32;
    add_sheet(mesh, &rings, DRIPSTONE, |row, point| {
        [point as f32 / (POINTS - 1) as f32, row as f32 * rise / 2.5]
    });
}
