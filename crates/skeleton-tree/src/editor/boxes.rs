//! What the classic editor works on: one figure, with sixteen boxes for its frames.

use alloc::sync::Arc;
use alloc::vec::Vec;

use glam::Vec2;
use sim_kit::StateHasher;

use super::draft::{Limbs, take_ids};
use super::history::{Copied, Draft};
use crate::{Command, Figure, Pose, Segment};

/// The history is cut short only when its steps times the figure's segments would pass this.
const HISTORY_BUDGET: usize = 1_000_000;

#[derive(Clone, Debug)]
pub(crate) struct Boxes {
    pub(crate) figure: Figure,
    pub(crate) frame: usize,
    selected: usize,
    ids: Arc<Vec<u64>>,
}

impl Boxes {
    pub(crate) fn new(figure: Figure, next_id: &mut u64) -> Self {
        let ids = take_ids(next_id, figure.segments.len());
        Self { frame: figure.first().0, selected: 0, figure, ids }
    }

    fn clear(&mut self) {
        if self.figure.frames_in_use().any(|(frame, _)| frame != self.frame) {
            self.figure.frames[self.frame] = None;
        }
    }
}

impl Limbs for Boxes {
    fn segments(&self) -> &[Segment] {
        &self.figure.segments
    }

    fn segments_mut(&mut self) -> &mut Vec<Segment> {
        Arc::make_mut(&mut self.figure.segments)
    }

    fn ids(&self) -> &Arc<Vec<u64>> {
        &self.ids
    }

    fn ids_mut(&mut self) -> &mut Vec<u64> {
        Arc::make_mut(&mut self.ids)
    }

    fn selected(&self) -> usize {
        self.selected
    }

    fn select(&mut self, segment: usize) {
        self.selected = segment;
    }

    fn pose(&self) -> &Pose {
        self.figure.frame(self.frame).unwrap_or_else(|| self.figure.before(self.frame).1)
    }

    fn pose_mut(&mut self) -> &mut Pose {
        let shown = self.pose().clone();
        Arc::make_mut(self.figure.frames[self.frame].get_or_insert_with(|| Arc::new(shown)))
    }

    fn poses_mut(&mut self) -> impl Iterator<Item = &mut Pose> {
        self.figure.frames.iter_mut().flatten().map(Arc::make_mut)
    }
}

impl Draft for Boxes {
    fn picked(&self) -> (usize, usize) {
        (self.frame, self.figure.before(self.frame).0)
    }

    fn accepts(&self, command: &Command) -> bool {
        use Command::*;
        match *command {
            PickFrame(frame) => frame < Figure::FRAMES,
            Turn(_) | Aim(_) | Reach(_) | Move(_) | Lengthen(_) | AddLimb(_) | SwitchShape => true,
            Copy | Paste | Clear | Tempo(_) | Replace(_) | TogglePlay | Undo | Redo => true,
            BeginDrag | EndDrag | CancelDrag => true,
            _ => false,
        }
    }

    fn pick(&mut self, command: &Command) {
        if let Command::PickFrame(frame) = *command {
            self.frame = frame;
        }
    }

    fn edit(&mut self, command: &Command, copied: Option<&Copied>, next_id: &mut u64) {
        match *command {
            Command::Turn(by) => self.turn(by),
            Command::Aim(point) => self.aim(point.into(), false),
            Command::Reach(point) => self.aim(point.into(), true),
            Command::Move(by) => self.shift(by),
            Command::Lengthen(by) => self.resize(self.length().abs() + by),
            Command::AddLimb(to) => self.add_limb(to.map(Vec2::from), take_ids(next_id, 1)[0]),
            Command::DeleteLimb => drop(self.delete_limb()),
            Command::SwitchShape => self.switch_shape(),
            Command::Paste => copied.iter().for_each(|(pose, ids)| self.paste(pose, ids)),
            Command::Clear => self.clear(),
            Command::Tempo(bpm) => {
                self.figure.tempo = bpm.clamp(*Figure::TEMPOS.start(), *Figure::TEMPOS.end());
            }
            Command::Replace(ref figure) => *self = Self::new(figure.clone(), next_id),
            _ => {}
        }
    }

    fn is_same(&self, other: &Self) -> bool {
        self.figure == other.figure
    }

    fn room(&self, _: impl Iterator<Item = usize>) -> usize {
        HISTORY_BUDGET / self.ids.len()
    }

    fn hash_into(&self, hasher: &mut StateHasher) {
        self.figure.hash_into(hasher);
        // Here names count, since a figure that differs only by them is an edit to undo.
        self.figure.segments.iter().for_each(|segment| hasher.bytes(segment.name.as_bytes()));
        hasher.unsigned(self.frame as u64);
        hasher.unsigned(self.selected as u64);
        self.ids.iter().for_each(|&id| hasher.unsigned(id));
    }
}
