//! Making a cave from a seed: a rough arch and a floor, swept along a winding course.

mod noise;
mod plan;
mod props;

use alloc::vec::Vec;
use core::f32::consts::PI;

use glam::Vec3;
use sim_kit::{Rng, math};

use self::noise::Noise;
use self::plan::Section;
use crate::compass::above;
use crate::rock::Rock;
use crate::route::Route;
use crate::{Mesh, Tunnel};

// The numbers of the materials, as `Mesh::materials` promises them.
const WALL: u16 = 0;
const FLOOR: u16 = 1;
const DRIPSTONE: u16 = 2;
const TIMBER: u16 = 3;

const FLOOR_POINTS: usize = 9;
const ARCH_POINTS: usize = 25;
/// The sections that lie before the start, and after the exit.
const OVERHANG: usize = 7;
/// The metres that a texture covers.
const TEXTURE_SIZE: f32 = 4.0;

/// A cave whose exit is `length` metres from its start.
pub(crate) fn generate(length: u32, rng: &mut Rng) -> Tunnel {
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
    props::furnish(&mut mesh, &sections, &arches, rng);

    let middle = floors[OVERHANG..][..walked].iter().map(|floor| floor[FLOOR_POINTS / 2]);
    let rock = Rock::new(&mesh, 2, -Tunnel::SEAL_DISTANCE);
    Tunnel::generated(mesh, rock, Route::new(middle.collect()))
}

/// The floor of a section, from right to left.
fn floor(section: &Section, noise: Noise) -> [Vec3; FLOOR_POINTS] {
    core::array::from_fn(|index| {
        let across = 2.0 * index as f32 / (FLOOR_POINTS - 1) as f32 - 1.0;
        let edge = section.centre + section.left() * (section.half_width * across.signum());
        let ragged = 0.9 + 0.1 * noise.at(edge * 0.5);
        let point = section.centre + section.left() * (section.half_width * across * ragged);
        let bank = across * across * across * across;
        let bumps = noise.at(point * 0.35) * 0.09 + noise.at(point * 1.1) * (0.025 + 0.12 * bank);
        above(point, bumps + 0.22 * bank)
    })
}

/// The walls and roof of a section, from left to right.
fn arch(section: &Section, floor: &[Vec3; FLOOR_POINTS], noise: Noise) -> [Vec3; ARCH_POINTS] {
    let mut arch = core::array::from_fn(|index| {
        let (sin, cos) = math::sin_cos(PI * index as f32 / (ARCH_POINTS - 1) as f32);
        let across = cos * (1.0 + 0.42 * sin * sin);
        let point = section.centre + section.left() * (section.half_width * across);
        let point = above(point, 0.22 + (section.height - 0.22) * sin);
        let outward = (section.left() * cos).with_y(sin);
        let swell = noise.at(point * 0.3) * 0.17 * section.half_width;
        let crags = 0.5 - noise.at(point * 0.75 + 9.0).abs() * 1.3;
        let ledges = noise.at(point * Vec3::new(0.25, 1.7, 0.25)) * cos.abs();
        let roughness = 0.1 + 0.055 * section.half_width;
        let offset = swell + (crags + ledges + 0.4 * noise.at(point * 1.9)) * roughness;
        point + outward * (offset * (0.3 + 2.0 * sin).min(1.0))
    });
    (arch[0], arch[ARCH_POINTS - 1]) = (floor[FLOOR_POINTS - 1], floor[0]);
    arch
}

/// Joins rows of points into a surface. It faces the side from which rows run up the page and
/// their points run to the left.
fn add_sheet<const POINTS: usize>(
    mesh: &mut Mesh,
    rows: &[[Vec3; POINTS]],
    material: u16,
    texture_point: impl Fn(usize, usize) -> [f32; 2],
) {
    for (row, points) in rows.iter().enumerate() {
        for (column, &point) in points.iter().enumerate() {
            let here = mesh.positions.len() as u32;
            mesh.positions.push(point.into());
            mesh.texture_points.push(texture_point(row, column));
            if row > 0 && column > 0 {
                let (right, behind) = (here - 1, here - POINTS as u32);
                mesh.triangles.extend(match (row + column) % 2 {
                    0 => [[behind - 1, right, here], [behind - 1, here, behind]],
                    _ => [[behind - 1, right, behind], [right, here, behind]],
                });
                mesh.materials.extend([material; 2]);
            }
        }
    }
}
