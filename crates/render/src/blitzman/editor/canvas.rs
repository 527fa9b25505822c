//! The figure being edited, and its thumbnails.

use glam::Vec2;
use skeleton_tree::{Dancer, Editing};

use super::super::brush::{Brush, Stroke};
use super::super::costume::{Costume, INK};
use super::super::face::Mood;
use super::super::puppet::Puppet;
use super::{ACCENT, Desk, FAINT, PAPER, layout};
use crate::colour::{self, WHITE};
use crate::{Frame, Rect};

const ONION_SKIN: u32 = 0x44_5478;
const SELECTION: u32 = 0xff_3d7f;
/// With more joints than this, their handles would hide the figure.
const MOST_HANDLES: usize = 500;

pub(super) fn draw(lead: &Dancer<'_>, editing: Editing, desk: &Desk, frame: &mut Frame) {
    let (area, coarse) = (desk.layout.canvas, desk.layout.view.coarse);
    draw_paper(lead, desk, frame);
    let mut brush = Brush::new(&mut frame.image, &mut frame.damage, area);
    let mut pieces = Vec::new();
    let before = editing.frame_before.filter(|_| !editing.playing);
    if let Some(before) = before {
        in_frame(lead, before, |ghost| {
            Puppet::new(ghost, desk.camera, coarse).draw_ghost(ONION_SKIN, &mut brush, &mut pieces);
        });
    }
    let puppet = Puppet::new(lead, desk.camera, coarse);
    puppet.draw(&Costume::new(lead, &desk.title, 0), Mood::default(), &mut brush, &mut pieces);
    if editing.playing {
        return;
    }
    let size = 0.42 * desk.layout.em as f32;
    let [start, end] = puppet.ends(editing.selected);
    brush.paint(Stroke::line(start, end, (0.4 * size).max(0.5)), SELECTION);
    let count = lead.joints.len();
    let plain = (0..count).filter(|_| count <= MOST_HANDLES).map(|joint| (joint, WHITE, 1.0));
    let hovered =
        desk.hovered_joint.filter(|&joint| joint < count).map(|joint| (joint, ACCENT, 1.5));
    for (joint, colour, growth) in plain.chain(hovered).chain([(editing.selected, SELECTION, 1.5)])
    {
        let at = puppet.ends(joint)[1];
        if coarse {
            brush.paint(Stroke::disc(at.floor() + 0.5, 0.6 * growth), colour);
        } else {
            brush.paint(Stroke::disc(at, size * (growth + 0.35)), INK);
            brush.paint(Stroke::disc(at, size * growth), colour);
        }
    }
}

/// A grid, and the floor.
fn draw_paper(lead: &Dancer<'_>, desk: &Desk, frame: &mut Frame) {
    let area = desk.layout.canvas;
    frame.damage.add(area);
    let mut fill = |part: Rect, colour| frame.image.fill(part.intersect(area), colour);
    fill(area, PAPER);
    let floor = desk.camera.pixel([0.0, lead.bounds[3]])[1].clamp(-1e6, 1e6).ceil() as i32;
    if !desk.layout.view.coarse {
        let (pitch, line) = (4 * desk.layout.em, colour::mix(PAPER, WHITE, 0.04));
        for left in (area.left..area.right).step_by(pitch as usize) {
            fill(Rect { left, right: left + 1, ..area }, line);
        }
        for top in (floor.rem_euclid(pitch)..area.bottom).step_by(pitch as usize) {
            fill(Rect { top, bottom: top + 1, ..area }, line);
        }
    }
    fill(Rect { top: floor, ..area }, colour::mix(PAPER, 0, 0.18));
    fill(Rect { top: floor, bottom: floor + 1, ..area }, FAINT);
}

/// Shows the lead in another frame's pose, if that frame is in use.
fn in_frame(lead: &Dancer<'_>, frame: usize, show: impl FnOnce(&Dancer<'_>)) {
    if let (Some(pose), Some(joints)) = (lead.figure.frame(frame), lead.figure.joints(frame)) {
        let mut posed = *lead;
        (posed.joints, posed.shift) = (&joints, pose.shift);
        show(&posed);
    }
}

pub(super) fn draw_thumbnail(lead: &Dancer<'_>, index: usize, desk: &Desk, frame: &mut Frame) {
    let (area, coarse) = (desk.layout.frame_boxes[index], desk.layout.view.coarse);
    let mut camera = layout::fit(lead.bounds, area, if coarse { 0.95 } else { 0.76 });
    camera.origin += Vec2::Y * if coarse { 0.0 } else { 0.04 * area.height() as f32 };
    let mut brush = Brush::new(&mut frame.image, &mut frame.damage, area);
    in_frame(lead, index, |posed| {
        let costume = Costume::new(lead, &desk.title, 0);
        Puppet::new(posed, camera, true).draw(
            &costume,
            Mood::default(),
            &mut brush,
            &mut Vec::new(),
        );
    });
}
