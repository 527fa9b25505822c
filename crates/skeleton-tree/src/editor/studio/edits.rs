//! Which change each command makes.

use alloc::sync::Arc;

use glam::Vec2;
use sim_kit::StateHasher;

use super::super::draft::Limbs;
use super::super::history::{Copied, Draft};
use super::sheet::Sheet;
use crate::{Animation, Command, Keyframe, Scope};

/// The history is cut short when it holds more numbers than this, which take about 128 MB.
const HISTORY_BUDGET: usize = 32_000_000;

impl Draft for Sheet {
    fn picked(&self) -> (usize, usize) {
        let count = self.animation.frames.len();
        (self.frame, (self.frame + count - 1) % count)
    }

    fn accepts(&self, command: &Command) -> bool {
        match *command {
            Command::PickFrame(frame) | Command::MoveFrame(frame) => {
                frame < self.animation.frames.len()
            }
            Command::SelectActor(actor) => actor < self.marks.len(),
            _ => true,
        }
    }

    fn pick(&mut self, command: &Command) {
        match *command {
            Command::PickFrame(frame) => self.frame = frame,
            Command::SelectActor(actor) => (self.actor, self.selected) = (actor, 0),
            _ => {}
        }
    }

    fn edit(&mut self, command: &Command, copied: Option<&Copied>, next_id: &mut u64) {
        let selected = Some(self.selected);
        match *command {
            Command::Turn(by) => self.keeping_pins(selected, |sheet| sheet.turn(by)),
            Command::Aim(to) => self.keeping_pins(selected, |sheet| sheet.aim(to.into(), false)),
            Command::Pull(to) => self.keeping_pins(selected, |sheet| sheet.pull(to.into())),
            Command::Move(by) => self.keeping_pins(None, |sheet| sheet.shift(by)),
            Command::Reach(to) => self.aim(to.into(), true),
            Command::Bend => self.bend(),
            Command::Pin => self.pin(),
            Command::Mirror(scope) => self.mirror(scope),
            Command::SwapSides => self.swap_sides(),
            Command::Spin(turns) => self.spin(turns),
            Command::Paste => copied.iter().for_each(|(pose, ids)| self.paste_from_any(pose, ids)),

            Command::Lengthen(by) => self.resize(self.length().abs() + by),
            Command::AddLimb(to) => self.grow(to.map(Vec2::from), next_id),
            Command::TwinLimb => self.twin(next_id),
            Command::DeleteLimb => self.prune(),
            Command::SwitchShape => self.switch_shape(),

            Command::Colour(scope, colour) => self.restyle(scope, |it, _| it.colour = colour),
            Command::Thickness(scope, thickness) => {
                self.restyle(scope, |it, _| it.thickness = thickness.map(|it| it.max(0.0)));
            }
            Command::Fill(scope, filled) => {
                self.restyle(scope, |it, is_circle| it.filled = filled && is_circle);
            }
            Command::ToFront(Scope::Figure) => self.reorder_actor(self.marks.len() - 1),
            Command::ToBack(Scope::Figure) => self.reorder_actor(0),
            Command::ToFront(scope) => self.restack(scope, true),
            Command::ToBack(scope) => self.restack(scope, false),

            Command::AddActor(ref figure) => self.add_figure(figure, next_id),
            Command::DuplicateActor => self.duplicate_actor(next_id),
            Command::DeleteActor => self.delete_actor(),
            Command::MoveActor(by) => self.move_actor(by.into()),

            Command::InsertFrame => self.insert_frame(),
            Command::DuplicateFrame => self.duplicate_frame(),
            Command::Clear => self.delete_frame(),
            Command::MoveFrame(to) => self.move_frame(to),
            Command::Hold(beats) => {
                self.frame_mut().hold = beats.clamp(0.0, Keyframe::LONGEST_HOLD)
            }
            Command::Ease(easing) => self.frame_mut().easing = easing,
            Command::EaseAll(easing) => self.frames_mut().for_each(|frame| frame.easing = easing),

            Command::Tempo(bpm) => {
                let (slowest, fastest) = Animation::TEMPOS.into_inner();
                self.animation.tempo = bpm.clamp(slowest, fastest);
            }
            Command::Floor(y) if y != self.animation.floor => {
                (self.animation.floor, self.animation.is_floor_chosen) = (y, true);
            }
            Command::Replace(ref figure) => *self = Self::new(figure.clone().into(), next_id),
            Command::Open(ref other) | Command::Restore(ref other) => {
                *self = Self::new(other.clone(), next_id);
            }
            _ => {}
        }
    }

    fn is_same(&self, other: &Self) -> bool {
        // A recording does not hold a figure's gaps, so they must not decide anything.
        let other_animation = Animation { gaps: self.animation.gaps, ..other.animation.clone() };
        self.animation == other_animation
            && self
                .marks
                .iter()
                .zip(&other.marks)
                .all(|(ours, theirs)| ours.pinned == theirs.pinned)
    }

    fn cost(&self, before: &Self) -> usize {
        let (frames, old) = (&self.animation.frames, &before.animation.frames);
        // Adding, deleting or moving one frame puts the others a place along.
        let is_new = |(at, frame): &(usize, &Arc<Keyframe>)| {
            let mut near = old.iter().skip(at.saturating_sub(1)).take(3);
            !near.any(|old| Arc::ptr_eq(old, frame) || old == *frame)
        };
        let (new, segments) =
            (frames.iter().enumerate().filter(is_new), self.animation.segment_count());
        new.count() * (segments + 40) + 2 * frames.len() + 24 * segments + 100
    }

    fn room(&self, costs: impl Iterator<Item = usize>) -> usize {
        let sums = costs.scan(0, |sum, cost| {
            *sum += cost;
            Some(*sum)
        });
        sums.take_while(|&sum| sum <= HISTORY_BUDGET).count()
    }

    fn hash_into(&self, hasher: &mut StateHasher) {
        self.animation.hash_into(hasher);
        for place in [self.frame, self.actor, self.selected] {
            hasher.unsigned(place as u64);
        }
        for marks in &self.marks {
            marks.ids.iter().for_each(|&id| hasher.unsigned(id));
            hasher.unsigned(marks.pinned.len() as u64);
            marks.pinned.iter().for_each(|&segment| hasher.unsigned(segment as u64));
        }
    }
}
