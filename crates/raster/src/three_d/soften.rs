//! Work on a finished band of the picture, which goes by the triangle that owns each pixel.
//!
//! Where two neighbours have different owners and clearly different colours, the edge between
//! them is found exactly, and the pixel that it cuts takes its share of the other's colour. This
//! is Persson's geometry buffer anti-aliasing. It costs by the length of the edges.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::u32x8;
use glam::{Vec2, Vec3};
use sim_kit::math;

use super::geometry::{Geometry, Triangle};
use super::projection::{Projection, SUBPIXEL_BITS};
use super::tile::NO_OWNER;
use crate::colour::{self, Colour, eight};
use crate::wide::LANES;

/// A step of fewer levels than this, in every channel, shows no stairs.
const FAINTEST_EDGE: u8 = 9;

/// Where an edge passes between two pixels, as a share of the step from the first.
#[derive(Clone, Copy)]
struct Cut {
    share: f32,
    /// An edge that runs more along the step than across it is left to the other pass.
    is_across: bool,
}

/// Whole rows of the picture.
pub(super) struct Band<'a> {
    /// The number of the first.
    pub(super) top: usize,
    pub(super) pixels: &'a mut [Colour],
    pub(super) owners: &'a [u32],
    pub(super) geometry: &'a Geometry,
    pub(super) projection: &'a Projection,
}

impl Band<'_> {
    #[inline(always)]
    pub(super) fn smooth_edges<S: Simd>(&mut self, simd: S) {
        let rows = self.pixels.len() / self.projection.size[0] as usize;
        for y in 0..rows {
            for axis in 0..if y + 1 < rows { 2 } else { 1 } {
                self.smooth_row(simd, y, axis);
            }
        }
    }

    /// Smooths between each pixel of a row and the next along an axis.
    #[inline(always)]
    pub(super) fn smooth_row<S: Simd>(&mut self, simd: S, y: usize, axis: usize) {
        let width = self.projection.size[0] as usize;
        let (step, count) = ([1, width][axis], width + axis - 1);
        for start in (0..count).step_by(64) {
            let mut edges = self.edges(simd, y * width + start, step, (count - start).min(64));
            while edges != 0 {
                self.smooth([start + edges.trailing_zeros() as usize, y], axis);
                edges &= edges - 1;
            }
        }
    }

    /// A bit for each of up to 64 pixels that has another owner than the one `step` on, and clearly
    /// another colour.
    #[inline(always)]
    fn edges<S: Simd>(&self, simd: S, first: usize, step: usize, count: usize) -> u64 {
        let (words, lanes): (&[u32], _) = (bytemuck::must_cast_slice(self.pixels), S::u32s::LEN);
        let (here, there) = (first..first + count, first + step..first + step + count);
        let [colours, owners] =
            [words, self.owners].map(|all| [&all[here.clone()], &all[there.clone()]]);
        let mut edges = 0;
        for start in (0..count / lanes).map(|index| index * lanes) {
            let part = start..start + lanes;
            let here = S::u32s::from_slice(simd, &colours[0][part.clone()]).to_bytes();
            let there = S::u32s::from_slice(simd, &colours[1][part.clone()]).to_bytes();
            let excess = (here.max(there) - here.min(there)).saturating_sub(FAINTEST_EDGE);
            let own = S::u32s::from_slice(simd, &owners[0][part.clone()]);
            let is_border = own.simd_ne(S::u32s::from_slice(simd, &owners[1][part]));
            edges |= (excess.bitcast::<S::u32s>().simd_ne(0) & is_border).to_bitmask() << start;
        }
        for index in count / lanes * lanes..count {
            let [here, there] = colours.map(|words| words[index].to_le_bytes());
            let differs = here.iter().zip(there).any(|(a, b)| a.abs_diff(b) > FAINTEST_EDGE);
            edges |= u64::from(differs && owners[0][index] != owners[1][index]) << index;
        }
        edges
    }

    fn smooth(&mut self, [x, y]: [usize; 2], axis: usize) {
        let width = self.projection.size[0] as usize;
        let (here, there) = (y * width + x, (y + axis) * width + x + 1 - axis);
        let start = Vec2::new(x as i32 as f32, (self.top + y) as i32 as f32) + 0.5;
        let step = Vec2::AXES[axis];
        let owners = [self.owners[here] as usize, self.owners[there] as usize];
        let [first, second] =
            [self.geometry.triangles.get(owners[0]), self.geometry.triangles.get(owners[1])];
        let leaves = |is_first: bool| match is_first {
            true => self.outline(owners, start, step),
            false => self
                .outline([owners[1], owners[0]], start + step, -step)
                .map(|it| Cut { share: 1.0 - it.share, ..it }),
        };
        let nearness = |triangle: Option<&Triangle>| triangle.map_or(0.0, |it| it.most_nearness);
        let is_first_nearer = nearness(first) >= nearness(second);
        let cut = leaves(is_first_nearer).or_else(|| leaves(!is_first_nearer));
        let Some(cut) = cut.or_else(|| Some(self.meeting([first?, second?], start, step))) else {
            return;
        };
        if cut.is_across {
            let (to, from) = if cut.share < 0.5 { (here, there) } else { (there, here) };
            self.pixels[to] =
                colour::mix(self.pixels[to], self.pixels[from], (cut.share - 0.5).abs().min(0.5));
        }
    }

    /// Where a step leaves the first of two owners' surface. Round a thin limb, that goes on in
    /// slivers that own no pixel, and that were added just before or after.
    fn outline(&self, [owner, other]: [usize; 2], start: Vec2, step: Vec2) -> Option<Cut> {
        let triangles = &self.geometry.triangles;
        let own = triangles.get(owner)?;
        let mut cut = passage(own, start, step).1?;
        if own.is_curved && owner.abs_diff(other) > 3 {
            for index in [1, -1, 2, -2, 3, -3].map(|offset| owner.wrapping_add_signed(offset)) {
                let is_joined =
                    |it: &&Triangle| it.corners.iter().any(|corner| own.corners.contains(corner));
                if let Some((enters, Some(leaves))) =
                    triangles.get(index).filter(is_joined).map(|it| passage(it, start, step))
                    && enters <= cut.share + 0.01
                    && leaves.share > cut.share
                {
                    cut = leaves;
                }
            }
        }
        Some(cut)
    }

    /// Where two triangles pass through each other.
    fn meeting(&self, triangles: [&Triangle; 2], start: Vec2, step: Vec2) -> Cut {
        let [first, second] = triangles.map(|triangle| {
            let [a, b, c] = triangle.corners.map(|it| self.geometry.corners[it as usize].position);
            let normal = (b - a).cross(c - a);
            normal / normal.dot(a)
        });
        let lead: Vec3 = first - second;
        let ray = (start - self.projection.middle).extend(self.projection.focal_length);
        let (along, across) = (lead.truncate().dot(step), lead.truncate().perp_dot(step));
        let share = -lead.dot(ray) / along;
        Cut { share, is_across: along.abs() >= across.abs() && (0.0..=1.0).contains(&share) }
    }

    /// Shifts each row a little to and fro, where the triangles from `mirrored` on own it. `up` is
    /// in view space.
    #[inline(always)]
    pub(super) fn ripple<S: Simd>(
        &mut self,
        simd: S,
        mirrored: u32,
        up: Vec3,
        phase: f32,
        row: &mut Vec<Colour>,
    ) {
        let (projection, width) = (self.projection, self.projection.size[0] as usize);
        let rows = self.pixels.chunks_exact_mut(width).zip(self.owners.chunks_exact(width));
        for (y, (pixels, owners)) in rows.enumerate() {
            let down =
                ((self.top + y) as f32 + 0.5 - projection.middle.y) / projection.focal_length;
            let dip = -Vec3::new(0.0, down, 1.0).dot(up);
            let is_dry = || {
                owners.iter().fold(true, |dry, owner| dry & !(mirrored..NO_OWNER).contains(owner))
            };
            if dip <= 0.0 || is_dry() {
                continue;
            }
            // Waves of one size look smaller and closer together far away.
            let distance = 1.0 / (dip + 0.25);
            let swell =
                math::sin(47.0 * distance + 3.0 * phase) + math::sin(29.0 * distance - 2.0 * phase);
            let shift = swell * (0.0006 + 0.0045 * dip) * projection.focal_length;
            let (whole, margin) = (math::floor(shift), shift.abs() as usize + 2);
            let weight = u32x8::splat(simd, ((shift - whole) * 256.0) as u32);
            row.clear();
            row.extend_from_slice(pixels);
            let is_water = |x: usize| {
                let owners = u32x8::from_slice(simd, &owners[x..x + LANES]);
                owners.simd_ge(mirrored) & owners.simd_lt(NO_OWNER)
            };
            for x in (margin..width.saturating_sub(margin + LANES)).step_by(LANES) {
                let from = x.wrapping_add_signed(whole as isize);
                let moves = is_water(x) & is_water(from) & is_water(from + 1);
                let moved = eight::blend(
                    eight::read(simd, &row[from..]),
                    eight::read(simd, &row[from + 1..]),
                    weight,
                );
                eight::write(moves.select(moved, eight::read(simd, &row[x..])), &mut pixels[x..]);
            }
        }
    }
}

/// Where a step from a pixel's middle enters a triangle, and where it leaves, if it does.
#[inline(always)]
fn passage(triangle: &Triangle, start: Vec2, step: Vec2) -> (f32, Option<Cut>) {
    let scale = 1.0 / (1 << SUBPIXEL_BITS) as f32;
    let corner = |index: usize| {
        Vec2::new(triangle.points[index][0] as f32, triangle.points[index][1] as f32) * scale
            - start
    };
    let (a, b, c) = (corner(0), corner(1), corner(2));
    let (mut enters, mut leaves) = (0.0_f32, Cut { share: 1.0, is_across: false });
    for (from, to) in [(a, b), (b, c), (c, a)] {
        let closing = step.perp_dot(to - from);
        let share = from.perp_dot(to) / closing;
        let is_first_out = (closing > 0.0) & (share < leaves.share);
        let cut = Cut { share, is_across: closing >= step.dot(to - from).abs() };
        enters = select_unpredictable((closing < 0.0) & (share > enters), share, enters);
        leaves = select_unpredictable(is_first_out, cut, leaves);
    }
    (enters, (leaves.share < 1.0).then_some(leaves))
}
