//! The figure being edited, and its thumbnails, in the modern look.

use glam::Vec2;
use raster::colour::{self, BLACK, WHITE, hex};
use raster::two_d::{Coat, Streak};
use raster::{Canvas, Colour, Frame, Rect};
use render::blitzman::{Camera, Puppet, in_frame};
use skeleton_tree::{Dancer, Editing};

use crate::palette::Palette;
use crate::screen::Screen;
use crate::widgets::{MOST_HANDLES, SELECTION, handle};

const ONION_SKIN: Colour = hex(0x44_5478);

pub(super) fn draw(
    lead: &Dancer<'_>,
    editing: Editing,
    screen: &Screen,
    hovered_joint: Option<usize>,
    frame: &mut Frame,
) {
    let (area, coarse) = (screen.layout.figure_area, screen.layout.view.is_coarse());
    let canvas = &mut frame.canvas().within(area);
    draw_grid(lead, screen, canvas);
    let before = editing.frame_before.filter(|_| !editing.playing);
    if let Some(before) = before {
        in_frame(lead, before, |ghost| {
            Puppet::new(ghost, screen.camera).draw(Some(ONION_SKIN), canvas);
        });
    }
    let puppet = Puppet::new(lead, screen.camera);
    puppet.draw(None, canvas);
    if editing.playing {
        return;
    }
    let size = 0.42 * screen.layout.em as f32;
    let [start, end] = puppet.ends(editing.selected);
    canvas.draw(Streak::even(start, end, (0.4 * size).max(0.5)), Coat::paint(SELECTION, 1.0));
    let count = lead.joints.len();
    let plain = (0..count).filter(|_| count <= MOST_HANDLES).map(|joint| (joint, WHITE, 1.0));
    let hovered = hovered_joint
        .filter(|&joint| joint < count)
        .map(|joint| (joint, screen.colours().accent, 1.5));
    for (joint, colour, growth) in plain.chain(hovered).chain([(editing.selected, SELECTION, 1.5)])
    {
        handle(puppet.ends(joint)[1], (size, growth), colour, coarse, canvas);
    }
}

/// A grid, and the floor.
fn draw_grid(lead: &Dancer<'_>, screen: &Screen, canvas: &mut Canvas<'_>) {
    let (area, &Palette { paper, faint, .. }) = (screen.layout.figure_area, screen.colours());
    canvas.fill(area, paper);
    let floor = screen.camera.pixel([0.0, lead.bounds[3]])[1].clamp(-1e6, 1e6).ceil() as i32;
    if !screen.layout.view.is_coarse() {
        let (pitch, line) = (4 * screen.layout.em, colour::mix(paper, WHITE, 0.04));
        for left in (area.left..area.right).step_by(pitch as usize) {
            canvas.fill(Rect { left, right: left + 1, ..area }, line);
        }
        for top in (floor.rem_euclid(pitch)..area.bottom).step_by(pitch as usize) {
            canvas.fill(Rect { top, bottom: top + 1, ..area }, line);
        }
    }
    canvas.fill(Rect { top: floor, ..area }, colour::mix(paper, BLACK, 0.18));
    canvas.fill(Rect { top: floor, bottom: floor + 1, ..area }, faint);
}

pub(super) fn draw_thumbnail(lead: &Dancer<'_>, index: usize, screen: &Screen, frame: &mut Frame) {
    let (area, coarse) = (screen.layout.frame_boxes[index], screen.layout.view.is_coarse());
    let mut camera = Camera::fitting(lead.bounds, area, if coarse { 0.95 } else { 0.76 });
    camera.origin += Vec2::Y * if coarse { 0.0 } else { 0.04 * area.height() as f32 };
    let canvas = &mut frame.canvas().within(area);
    in_frame(lead, index, |posed| Puppet::new(posed, camera).draw(None, canvas));
}
