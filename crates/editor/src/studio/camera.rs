//! Fitting and zooming the view.

use glam::Vec2;
use raster::Rect;
use render::blitzman::{Camera, Sticks};
use skeleton_tree::Animation;

/// Of a long animation, about this many frames are looked at.
const MOST_FRAMES: usize = 100;

/// The box round two others.
pub(super) fn joined(a: [f32; 4], b: [f32; 4]) -> [f32; 4] {
    [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]
}

/// The box round some figures, down to the floor. A lone point has room to become a person.
pub(super) fn bounds_of(sticks: &Sticks, animation: &Animation) -> [f32; 4] {
    let floor = animation.floor();
    let bounds @ [left, top, ..] = sticks.bounds().unwrap_or([0.0; 4]);
    let is_bare = animation.actors().iter().flat_map(|it| &it.segments).all(|it| it.length == 0.0);
    let headroom = if is_bare { 1.2 * (floor - top).abs() } else { 0.0 };
    joined(bounds, [left, floor.min(top - headroom), left, floor])
}

/// A camera that shows the whole animation, with room to pose it.
pub(super) fn fit(animation: &Animation, picked: usize, area: Rect, is_coarse: bool) -> Camera {
    let sampled = animation.frames().step_by(animation.frames().len().div_ceil(MOST_FRAMES));
    let each = (sampled.chain(animation.frame(picked)))
        .map(|frame| bounds_of(&Sticks::new(animation.actors(), &frame.poses), animation));
    let share = if is_coarse { 0.88 } else { 0.76 };
    let mut camera = Camera::fitting(each.reduce(joined).unwrap_or_default(), area, share);
    camera.origin.y += 0.03 * area.height() as f32;
    camera
}

/// Closer by a factor, with what is at a pixel staying there.
pub(super) fn zoomed(camera: Camera, factor: f32, about: Vec2) -> Camera {
    let scale = (camera.scale * factor).clamp(camera.scale.min(1e-3), camera.scale.max(1e3));
    Camera { origin: about + (camera.origin - about) * (scale / camera.scale), scale }
}

pub(super) fn middle(area: Rect) -> Vec2 {
    Vec2::new((area.left + area.right) as f32, (area.top + area.bottom) as f32) / 2.0
}
