//! What the pointer is over.

use glam::Vec2;

use super::buttons::Button;
use super::layout::holds;
use super::seen::Seen;
use super::state::Studio;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Target {
    Button(Button),
    /// A figure, one of its segments, and where that ends.
    Joint(usize, usize, [f32; 2]),
    Floor,
    Background,
    /// A frame's thumbnail, or the cell after the last.
    Cell(usize),
    ScrollBar,
}

impl Studio {
    /// What a press would act on. It is worked out afresh, and so is no part of the controls.
    pub(super) fn target(&self, seen: Seen<'_>) -> Option<Target> {
        let (pixel, layout) = (self.controls.pointer?, &self.layout);
        let is_shown =
            |button| self.offers_work() || !matches!(button, Button::Restore | Button::Discard);
        let mut buttons = layout.buttons.iter().filter(|entry| is_shown(entry.0));
        if let Some(&(button, _)) = buttons.find(|entry| holds(entry.1, pixel)) {
            return Some(Target::Button(button));
        }
        if holds(layout.scroll_bar, pixel) && self.last_first(seen) > 0 {
            return Some(Target::ScrollBar);
        }
        if holds(layout.strip, pixel) {
            let cell = self.controls.first + layout.cell_at(pixel[0]);
            return (cell <= seen.frames()).then_some(Target::Cell(cell));
        }
        let floor = self.camera.pixel([0.0, seen.animation.floor()])[1];
        let is_on_floor = (pixel[1] - floor).abs() <= (0.3 * layout.reach()).max(1.0);
        let behind = if is_on_floor { Target::Floor } else { Target::Background };
        holds(layout.stage, pixel).then(|| self.joint_near(pixel, seen).unwrap_or(behind))
    }

    /// The nearest joint within reach, or else the end of the segment that the pointer is on.
    fn joint_near(&self, pixel: [f32; 2], seen: Seen<'_>) -> Option<Target> {
        let (point, reach) =
            (Vec2::from(self.camera.point(pixel)), self.layout.reach() / self.camera.scale);
        let mut best: Option<(f32, Target)> = None;
        for (place, (actor, pose)) in seen.animation.actors().iter().zip(seen.poses()).enumerate() {
            let (joints, usual) = (actor.joints(&pose), actor.usual_thickness());
            for (index, segment) in actor.segments.iter().enumerate() {
                let start = Vec2::from(segment.parent.map_or(pose.shift, |parent| joints[parent]));
                let (end, half) = (
                    Vec2::from(joints[index]),
                    actor.strokes[index].thickness.unwrap_or(usual) / 2.0,
                );
                let off_ink = match segment.length {
                    radius @ ..0.0 => point.distance(end) + radius,
                    _ => distance_to_line(point, start, end) - half,
                };
                let distance = match point.distance(end) {
                    near if near <= reach => near,
                    _ if off_ink <= 0.3 * reach => 2.0 * reach + off_ink.max(0.0),
                    _ => continue,
                };
                // Where joints lie on each other, as legs do in passing, the selected one stays in hand.
                let is_own = place == seen.actor;
                let favour = u8::from(is_own) + u8::from(is_own && index == seen.editing.selected);
                let distance = distance - 0.06 * reach * f32::from(favour);
                if best.is_none_or(|best| distance <= best.0) {
                    best = Some((distance, Target::Joint(place, index, joints[index])));
                }
            }
        }
        best.map(|best| best.1)
    }
}

fn distance_to_line(point: Vec2, start: Vec2, end: Vec2) -> f32 {
    let share = (point - start).dot(end - start) / (end - start).length_squared().max(1e-12);
    point.distance(start.lerp(end, share.clamp(0.0, 1.0)))
}
