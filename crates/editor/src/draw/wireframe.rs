//! The figure being edited, and its thumbnails, in the original look.

use raster::{Frame, Rect};
use render::blitzman::{Camera, Wireframe, in_frame};
use skeleton_tree::{Dancer, Editing};

use crate::screen::Screen;
use crate::widgets::MOST_HANDLES;

pub(super) fn draw(
    lead: &Dancer<'_>,
    editing: Editing,
    screen: &Screen,
    hovered_joint: Option<usize>,
    frame: &mut Frame,
) {
    let (area, camera, colours) = (screen.layout.figure_area, screen.camera, screen.colours());
    let pixel = Wireframe::pixel_in(screen.layout.view);
    let pen = |colour| Wireframe { pixel, colour };
    let canvas = &mut frame.canvas().within(area);
    canvas.fill(area, colours.paper);
    if let Some(before) = editing.frame_before.filter(|_| !editing.playing) {
        in_frame(lead, before, |ghost| pen(colours.faint).draw(ghost, camera, canvas));
    }
    pen(colours.text).draw(lead, camera, canvas);
    if editing.playing {
        return;
    }
    pen(colours.accent).draw_segment(lead, editing.selected, camera, canvas);
    // A terminal has no room for a handle on every joint.
    let (count, is_coarse) = (lead.joints.len(), screen.layout.view.is_coarse());
    let plain = (0..count)
        .filter(|_| count <= MOST_HANDLES && !is_coarse)
        .map(|joint| (joint, colours.text));
    let chosen = hovered_joint.filter(|&joint| joint < count).into_iter().chain([editing.selected]);
    for (joint, colour) in plain.chain(chosen.map(|joint| (joint, colours.accent))) {
        let at = camera.pixel([0, 1].map(|axis| lead.joints[joint][axis] + lead.shift[axis]));
        let [left, top] =
            at.map(|edge| (edge.clamp(-1e6, 1e6) as i32).div_euclid(pixel as i32) * pixel as i32);
        let rim = if is_coarse { 0 } else { pixel as i32 };
        canvas.fill(Rect::new(left, top, pixel, pixel).inset(-rim, -rim), colour);
    }
}

pub(super) fn draw_thumbnail(lead: &Dancer<'_>, index: usize, screen: &Screen, frame: &mut Frame) {
    let (area, view) = (screen.layout.frame_boxes[index], screen.layout.view);
    let camera = Camera::fitting(lead.bounds, area, if view.is_coarse() { 0.95 } else { 0.7 });
    let pen =
        Wireframe { pixel: Wireframe::pixel_in(view).div_ceil(2), colour: screen.colours().text };
    in_frame(lead, index, |posed| pen.draw(posed, camera, &mut frame.canvas().within(area)));
}
