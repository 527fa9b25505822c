//! From the floor to the frame. The eye is low, so that the dancers stand against the sky.

use glam::{Vec2, Vec3};
use raster::View;
use skeleton_tree::{Dancer, State};

/// The room that each of a row of flat figures has, in heights.
const FLAT_PITCH: f32 = 1.15;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Lens {
    /// The pixel straight ahead of the eye, which is on the horizon.
    pub(super) centre: Vec2,
    /// The pixels to a dancer's height, in the middle of the floor.
    pub(super) scale: f32,
    eye_height: f32,
    distance: f32,
}

impl Lens {
    pub(super) fn new(state: &State<'_>, view: View) -> Self {
        let (count, [width, height]) = (state.dancers().len(), view.size().map(|side| side as f32));
        let row = row_of(count);
        let flat = [0.5 * FLAT_PITCH * (row as f32 + 0.4), if count > 6 { 2.0 } else { 0.0 }];
        let [reach, depth] = state.phrase.map_or(flat, |phrase| phrase.floor);
        // A terminal has few pixels to spare, so there a dancer at the side may lose a hand.
        let (tallest, margin, floor) =
            if view.is_coarse() { (0.5, 0.92, 0.86) } else { (0.35, 1.0, 0.8) };
        let scale = (tallest * height).min(width / (2.0 * margin * reach));
        let eye_height = if depth > 1.5 { 0.72 } else { 0.24 };
        let floor = (floor * height).min(0.55 * height + 1.3 * scale);
        let centre = Vec2::new(width / 2.0, (floor - eye_height * scale).round().max(1.0));
        Self { centre, scale, eye_height, distance: 3.5 + 1.5 * reach }
    }

    /// A point's pixel, and the pixels to a dancer's height there.
    pub(super) fn project(&self, point: Vec3) -> (Vec2, f32) {
        let scale = self.scale * self.distance / (self.distance - point.z).max(1.0);
        (self.centre + Vec2::new(point.x, self.eye_height - point.y) * scale, scale)
    }
}

/// How many of so many dancers stand side by side.
fn row_of(count: usize) -> usize {
    if count > 6 { count.div_ceil(2) } else { count }
}

/// Where the origin of a flat figure goes, and the heights to its unit. The lead is in the middle.
pub(super) fn flat_place(dancer: &Dancer<'_>, place: usize, count: usize) -> (Vec3, f32) {
    let [left, top, right, bottom] = dancer.bounds;
    if dancer.is_placed {
        let room = FLAT_PITCH * row_of(count) as f32;
        let scale = 1.0 / ((bottom - top) / 1.1).max((right - left) / room).max(1e-3);
        let depth = 0.02 * (place + 1) as f32 - 0.02 * count as f32;
        return (Vec3::new(-(left + right) / 2.0 * scale, bottom * scale, depth), scale);
    }
    let rest_height = dancer.rest.iter().fold(0.0, |most: f32, joint| most.max(bottom - joint[1]));
    let size = (1.1 * rest_height).max(0.72 * (bottom - top)).max((right - left) / 1.05);
    let scale = 1.0 / size.max(1e-3);
    let rank = place.div_ceil(2) as f32 * if place % 2 == 1 { 1.0 } else { -1.0 };
    let slot = rank - if count.is_multiple_of(2) { 0.5 } else { 0.0 };
    let (pitch, behind) = if count > 6 { (0.5 * FLAT_PITCH, 1.7) } else { (FLAT_PITCH, 0.35) };
    let depth = if place.div_ceil(2) % 2 == 1 { -behind } else { 0.0 };
    (Vec3::new(slot * pitch - (left + right) / 2.0 * scale, bottom * scale, depth), scale)
}
