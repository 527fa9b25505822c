//! The rough outline of one section of a cave.

use core::f32::consts::PI;

use glam::Vec3;
use sim_kit::math;

use super::plan::Section;
use crate::generate::noise::Noise;
use crate::heading::above;

pub(super) const FLOOR_POINTS: usize = 9;
pub(super) const ARCH_POINTS: usize = 25;

/// The floor of a section, from right to left.
pub(super) fn floor(section: &Section, noise: Noise) -> [Vec3; FLOOR_POINTS] {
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
pub(super) fn arch(
    section: &Section,
    floor: &[Vec3; FLOOR_POINTS],
    noise: Noise,
) -> [Vec3; ARCH_POINTS] {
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
