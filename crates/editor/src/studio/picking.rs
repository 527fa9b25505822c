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
    /// Where joints lie on each other, as legs do in passing, the selected limb stays in hand, and
    /// otherwise the one in front wins.
    fn joint_near(&self, pixel: [f32; 2], seen: Seen<'_>) -> Option<Target> {
        let point = Vec2::from(self.camera.point(pixel));
        let (reach, in_hand) = (self.layout.reach() / self.camera.scale, limb_in_hand(seen));
        let mut best: Option<((f32, usize, i32), Target)> = None;
        for (place, (actor, pose)) in seen.animation.actors().iter().zip(seen.poses()).enumerate() {
            let (joints, usual) = (actor.joints(&pose), actor.usual_thickness());
            for (index, (segment, stroke)) in actor.segments.iter().zip(&actor.strokes).enumerate()
            {
                let start = Vec2::from(segment.parent.map_or(pose.shift, |parent| joints[parent]));
                let end = Vec2::from(joints[index]);
                let off_ink = match segment.length {
                    radius @ ..0.0 => point.distance(end) + radius,
                    _ => {
                        distance_to_line(point, start, end)
                            - stroke.thickness.unwrap_or(usual) / 2.0
                    }
                };
                let distance = match point.distance(end) {
                    near if near <= reach => near,
                    _ if off_ink <= 0.3 * reach => 2.0 * reach + off_ink.max(0.0),
                    _ => continue,
                };
                let favours =
                    [true, in_hand.get(index) == Some(&true), index == seen.editing.selected];
                let favour = favours.iter().filter(|&&has| has && place == seen.actor).count();
                // Nearness counts in steps, so that a hair's breadth does not decide.
                let nearness = favour as f32 - (distance / (0.06 * reach)).round();
                let rank = (nearness, place, stroke.layer);
                if best.is_none_or(|best| rank >= best.0) {
                    best = Some((rank, Target::Joint(place, index, joints[index])));
                }
            }
        }
        best.map(|best| best.1)
    }

    /// The next of the selected figure's joints that lie on the selected one, if there is another.
    pub(super) fn joint_beneath(&self, seen: Seen<'_>) -> Option<usize> {
        let (joints, selected) = (seen.joints(), seen.editing.selected);
        let near = 0.2 * self.layout.reach() / self.camera.scale;
        let mut others = (selected + 1..joints.len()).chain(0..selected);
        others.find(|&other| joints[other].distance(joints[selected]) <= near)
    }
}

/// For each segment, whether it leads to the selected one or hangs from it. The root has no limb.
fn limb_in_hand(seen: Seen<'_>) -> Vec<bool> {
    let (segments, selected) = (&seen.figure().segments, seen.editing.selected);
    let mut in_hand = vec![false; segments.len()];
    in_hand[selected] = true;
    for index in (selected..segments.len()).filter(|_| selected > 0) {
        in_hand[index] |= segments[index].parent.is_some_and(|parent| in_hand[parent]);
    }
    std::iter::successors(Some(selected), |&it| segments[it].parent)
        .for_each(|it| in_hand[it] = true);
    in_hand
}

fn distance_to_line(point: Vec2, start: Vec2, end: Vec2) -> f32 {
    let share = (point - start).dot(end - start) / (end - start).length_squared().max(1e-12);
    point.distance(start.lerp(end, share.clamp(0.0, 1.0)))
}
