//! From square cells to the round bites of something gnawed. No two are alike.

use glam::Vec2;
use pixel_bugs::State;
use raster::curves::{square, unit};
use raster::noise::speckle;
use raster::{Rect, View};

use super::wear::{Mark, Wear, every};
use crate::bugs::divided_picture::{Placement, cell_of, place_of};

/// In cells: the least radius that leaves nothing between four bites, how much more one may have,
/// and how far it may be off its cell's middle along each axis. A glint may be further.
const RADIUS: f32 = 0.71;
const GREED: f32 = 0.5;
const STRAY: f32 = 0.14;
const GLINT_STRAY: f32 = 0.56;
/// In cells: how far into the sheet the light at an edge gets, and the radius of a seed.
const RIM: f32 = 0.5;
const SEED: f32 = 0.26;

/// A disc in pixels, and its heat from 0 to about 1.
#[derive(Clone, Copy)]
pub(super) struct Bite {
    pub(super) centre: Vec2,
    pub(super) radius: f32,
    pub(super) heat: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Bites {
    placement: Placement,
    /// From 0 to 1. Small cells have no room to differ.
    pub(super) roughness: f32,
    /// In pixels: the least radius, how far light gets into the sheet, and how far from its middle
    /// a cell can make a difference.
    least: f32,
    pub(super) rim: f32,
    reach: f32,
}

impl Bites {
    pub(super) fn new(placement: Placement, wear: &Wear, view: View) -> Self {
        let (cell, roughness) = (placement.cell, unit((placement.cell - 2.0) / 3.0));
        // In a terminal, a lone pixel looks like a fault.
        let least = if view.is_coarse() && !wear.is_endless { 2.0 } else { 0.0 };
        // Seeds are seen by their rims' light, so there must be some however small they are.
        let rim = RIM * roughness * cell + if wear.is_endless { 1.5 } else { 0.5 };
        let largest = ((RADIUS + (GREED + 1.4 * STRAY) * roughness) * cell + 0.5).max(least);
        let reach = largest + STRAY * roughness * cell + rim + 0.5;
        Self { placement, roughness, least, rim, reach }
    }

    /// The pixels that may change with a cell.
    pub(super) fn area_of(&self, cell: [u32; 2]) -> Rect {
        let largest =
            Bite { centre: self.centre(cell, STRAY), radius: self.radius(cell), heat: 0.0 };
        // Its glint or its seed lies within that.
        self.area_lit_by(largest)
    }

    /// The pixels that a bite makes a difference to.
    #[inline]
    pub(super) fn area_lit_by(&self, bite: Bite) -> Rect {
        around(bite.centre, bite.radius + self.rim + 0.5)
    }

    /// The cells that may make a difference to an area.
    #[inline]
    pub(super) fn cells_near(
        &self,
        area: Rect,
        wear: &Wear,
    ) -> impl Iterator<Item = [u32; 2]> + use<> {
        let corners = [(area.left, area.top, -self.reach), (area.right, area.bottom, self.reach)];
        let [first, last] = corners.map(|(x, y, beyond)| {
            let place = self.placement.place(Vec2::new(x as f32, y as f32) + beyond);
            cell_of(place.min(place_of(wear.size) - 1.0))
        });
        every(first, last.map(|it| it + 1))
    }

    fn centre(&self, cell: [u32; 2], stray: f32) -> Vec2 {
        let off = Vec2::new(chance(cell, 1), chance(cell, 2)) * 2.0 * stray * self.roughness;
        self.placement.pixel(place_of(cell) + off)
    }

    #[inline]
    fn radius(&self, cell: [u32; 2]) -> f32 {
        ((RADIUS + greed(cell) * self.roughness) * self.placement.cell + 0.5).max(self.least)
    }

    /// What has been taken out of the sheet at a cell.
    #[inline]
    pub(super) fn bite(&self, cell: [u32; 2], state: &State<'_>, wear: &Wear) -> Option<Bite> {
        let (stray, radius, least_heat) = match wear.mark(state, cell) {
            Mark::Whole => return None,
            // It is all lit edge, and no hole.
            Mark::Glint => (GLINT_STRAY, -0.4, 0.5 * greed(cell)),
            Mark::Gone => (STRAY, self.radius(cell), 0.0),
        };
        Some(Bite {
            centre: self.centre(cell, stray),
            radius,
            heat: wear.heat_at(cell).max(least_heat),
        })
    }

    /// What is left of a cell of food, however its neighbours are bitten.
    #[inline]
    pub(super) fn seed(&self, cell: [u32; 2], state: &State<'_>, wear: &Wear) -> Option<Bite> {
        let radius = (SEED * self.placement.cell).max(0.8).min(0.42 * self.placement.cell);
        wear.shows(state, cell).then(|| Bite {
            centre: self.centre(cell, 2.0 * STRAY),
            radius,
            heat: 0.0,
        })
    }
}

/// From -0.5 to 0.5.
fn chance([column, row]: [u32; 2], kind: i32) -> f32 {
    speckle(column as i32 + 4099 * kind, row as i32)
}

/// How much more than the least radius a cell's bite has.
fn greed(cell: [u32; 2]) -> f32 {
    square(chance(cell, 0) + 0.5) * GREED + 1.4 * STRAY
}

/// The pixels whose centres may be within reach, once it is cut to the frame. [`Rect::around`] has
/// a wider margin and rounds slowly, which tells over so many small bites.
#[inline]
fn around(centre: Vec2, reach: f32) -> Rect {
    let [[left, top], [right, bottom]] =
        [centre - reach, centre + reach + 1.0].map(|corner| corner.to_array().map(|it| it as i32));
    Rect { left, top, right, bottom }
}
