//! Carries out commands, and keeps the history that undoes them.

use alloc::collections::VecDeque;
use alloc::sync::Arc;
use alloc::vec::Vec;

use sim_kit::StateHasher;

use super::draft::Limbs;
use crate::{Command, Editing, Pose};

/// A pose, and the ids of the segments that it is of.
pub(crate) type Copied = (Pose, Arc<Vec<u64>>);

/// All that undo brings back.
pub(crate) trait Draft: Limbs + Clone {
    /// The picked frame, and the one that plays before it.
    fn picked(&self) -> (usize, usize);

    /// Whether it knows a command, and the frame or actor that it names.
    fn accepts(&self, command: &Command) -> bool;

    /// Carries out a command that picks a frame or an actor.
    fn pick(&mut self, command: &Command);

    /// Carries out an edit. New segments take their ids from `next_id` on.
    fn edit(&mut self, command: &Command, copied: Option<&Copied>, next_id: &mut u64);

    /// Whether going from one to the other would be nothing to undo.
    fn is_same(&self, other: &Self) -> bool;

    /// About how many numbers it holds that it does not share with the draft before.
    fn cost(&self, _before: &Self) -> usize {
        0
    }

    /// How many of the latest steps are kept, given their costs from the latest back.
    fn room(&self, costs: impl Iterator<Item = usize>) -> usize;

    fn hash_into(&self, hasher: &mut StateHasher);
}

/// An edit as undo and redo need it.
#[derive(Clone, Debug)]
struct Step<D> {
    before: D,
    after: D,
    /// Stands for both in the state hash, which would otherwise read the whole history.
    hash: u64,
    cost: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Editor<D> {
    pub(crate) draft: D,
    pub(crate) playing: bool,
    /// Counts the commands that may have changed the figure.
    pub(crate) revision: u64,
    done: VecDeque<Step<D>>,
    undone: Vec<Step<D>>,
    drag: Option<D>,
    copied: Option<Copied>,
    next_id: u64,
}

impl<D: Draft> Editor<D> {
    /// `first` makes the draft, and takes the ids that it needs.
    pub(crate) fn new(first: impl FnOnce(&mut u64) -> D) -> Self {
        let mut next_id = 0;
        Self {
            draft: first(&mut next_id),
            playing: false,
            revision: 0,
            done: VecDeque::new(),
            undone: Vec::new(),
            drag: None,
            copied: None,
            next_id,
        }
    }

    pub(crate) fn view(&self) -> Editing {
        let (picked, before) = self.draft.picked();
        Editing {
            selected: self.draft.selected(),
            picked,
            frame_before: Some(before).filter(|&before| before != picked),
            playing: self.playing,
            can_undo: !self.done.is_empty(),
            can_redo: !self.undone.is_empty(),
            can_paste: self.copied.is_some(),
            revision: self.revision,
        }
    }

    /// Carries out a command, and says whether that could be done at all.
    pub(crate) fn obey(&mut self, command: &Command) -> bool {
        let is_accepted = match *command {
            Command::Select(segment) => segment < self.draft.ids().len(),
            Command::DeleteLimb => self.draft.selected() > 0,
            _ => command.is_in_range() && self.draft.accepts(command),
        };
        if is_accepted {
            self.apply(command);
        }
        is_accepted
    }

    fn apply(&mut self, command: &Command) {
        use Command::{Ease, EaseAll, EndDrag, Hold, Tempo};
        let was_playing = self.playing;
        // Timing is judged best in motion.
        self.playing &= matches!(command, Tempo(_) | EndDrag | Hold(_) | Ease(_) | EaseAll(_));
        match *command {
            Command::Select(segment) => {
                self.end_drag();
                self.draft.select(segment);
            }
            Command::PickFrame(_) | Command::SelectActor(_) => {
                self.end_drag();
                self.draft.pick(command);
            }
            Command::Copy => {
                self.copied = Some((self.draft.pose().clone(), self.draft.ids().clone()))
            }
            Command::TogglePlay => {
                self.end_drag();
                self.playing = !was_playing;
            }
            Command::Undo => {
                self.end_drag();
                if let Some(step) = self.done.pop_back() {
                    self.show(step.before.clone());
                    self.undone.push(step);
                }
            }
            Command::Redo => {
                self.end_drag();
                if let Some(step) = self.undone.pop() {
                    self.show(step.after.clone());
                    self.done.push_back(step);
                }
            }
            Command::BeginDrag => {
                self.end_drag();
                self.drag = Some(self.draft.clone());
            }
            Command::EndDrag => self.end_drag(),
            Command::CancelDrag => {
                if let Some(before) = self.drag.take() {
                    self.show(before);
                }
            }
            Command::Open(_) => {
                self.drag = None;
                self.edit(command);
                self.done.clear();
                self.undone.clear();
            }
            _ => self.edit(command),
        }
    }

    fn show(&mut self, draft: D) {
        self.draft = draft;
        self.revision += 1;
    }

    fn end_drag(&mut self) {
        if let Some(before) = self.drag.take() {
            self.push_history(before);
        }
    }

    fn edit(&mut self, command: &Command) {
        let before = self.drag.as_ref().unwrap_or(&self.draft).clone();
        let mut draft = before.clone();
        draft.edit(command, self.copied.as_ref(), &mut self.next_id);
        self.show(draft);
        if self.drag.is_none() {
            self.push_history(before);
        }
    }

    fn push_history(&mut self, before: D) {
        if before.is_same(&self.draft) {
            return;
        }
        let mut hasher = StateHasher::new();
        before.hash_into(&mut hasher);
        self.draft.hash_into(&mut hasher);
        let cost = self.draft.cost(&before);
        let room = before.room([cost].into_iter().chain(self.done.iter().rev().map(|it| it.cost)));
        self.done.push_back(Step {
            before,
            after: self.draft.clone(),
            hash: hasher.finish(),
            cost,
        });
        self.done.drain(..self.done.len().saturating_sub(room));
        self.undone.clear();
    }

    pub(crate) fn hash_into(&self, hasher: &mut StateHasher) {
        self.draft.hash_into(hasher);
        hasher.unsigned(self.playing);
        hasher.unsigned(self.next_id);
        hasher.unsigned(self.done.len() as u64);
        hasher.unsigned(self.undone.len() as u64);
        self.done.iter().chain(&self.undone).for_each(|step| hasher.unsigned(step.hash));
        hasher.unsigned(self.drag.is_some());
        self.drag.iter().for_each(|before| before.hash_into(hasher));
        if let Some((pose, ids)) = &self.copied {
            hasher.floats(&pose.angles);
            hasher.floats(&pose.shift);
            ids.iter().for_each(|&id| hasher.unsigned(id));
        }
    }
}
