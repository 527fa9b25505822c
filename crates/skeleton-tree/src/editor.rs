//! The editor's commands, and the history that undoes them.

mod draft;

use alloc::collections::VecDeque;
use alloc::sync::Arc;
use alloc::vec::Vec;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use sim_kit::StateHasher;

use self::draft::Draft;
use crate::figure::are_in_range;
use crate::{Figure, Pose};

/// The history is cut short only when its steps times the figure's segments would pass this.
const HISTORY_BUDGET: usize = 1_000_000;

/// One action in the editor, on the selected segment and the picked frame.
///
/// Points are in the figure's units, where a pose's `shift` is the root's start. A command that
/// makes no sense, such as deleting the root or turning by NaN, does nothing. Most others stop
/// the frames from playing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Command {
    /// Selects a segment.
    Select(usize),
    /// Picks a frame. One not in use shows the frame before it, and comes into use when posed.
    PickFrame(usize),
    /// Turns the segment and its children clockwise, in this frame.
    Turn(f32),
    /// Turns the segment towards a point, in this frame.
    Aim([f32; 2]),
    /// Aims the segment at a point, and gives it the length to end there.
    Reach([f32; 2]),
    /// Moves the whole figure by so much, in this frame.
    Move([f32; 2]),
    /// Adds to the segment's length or radius, in all frames. Less than 0 shortens it.
    Lengthen(f32),
    /// Gives the segment a new child, to a point or where there is most room, and selects that.
    AddLimb(Option<[f32; 2]>),
    /// Deletes the segment and all that hangs from it.
    DeleteLimb,
    /// Makes a line a circle, or a circle a line. No joint moves.
    SwitchShape,
    /// Remembers the frame's pose.
    Copy,
    /// Puts the remembered pose in the frame.
    Paste,
    /// Takes the frame out of use, unless it is the only one.
    Clear,
    /// Sets the figure's tempo, in beats a minute.
    Tempo(f32),
    /// Puts another figure in this one's place.
    Replace(Figure),
    /// Starts or stops playing the frames.
    TogglePlay,
    /// Takes back the last edit.
    Undo,
    /// Makes an edit again that was taken back.
    Redo,
    /// Until the drag ends, each edit of the figure replaces the one before.
    BeginDrag,
    /// Keeps the drag's last edit, as one step to undo.
    EndDrag,
    /// Ends a drag as if it had never begun.
    CancelDrag,
    // Binary formats store a command by its place in this list, so a new one goes last.
}

/// How things stand in the editor.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Editing {
    /// The segment that commands act on.
    pub selected: usize,
    /// The frame that commands act on.
    pub picked: usize,
    /// The frame that plays before the picked one, if another is in use.
    pub frame_before: Option<usize>,
    /// Whether the frames are playing.
    pub playing: bool,
    /// Whether there is an edit to take back.
    pub can_undo: bool,
    /// Whether there is an edit to make again.
    pub can_redo: bool,
    /// Whether a pose has been copied.
    pub can_paste: bool,
    /// A number that changes whenever the figure does, and maybe at other times.
    pub revision: u64,
}

/// An edit as undo and redo need it.
#[derive(Clone, Debug)]
struct Step {
    before: Draft,
    after: Draft,
    /// Stands for both in the state hash, which would otherwise read the whole history.
    hash: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Editor {
    pub(crate) draft: Draft,
    pub(crate) playing: bool,
    /// Counts the commands that may have changed the figure.
    pub(crate) revision: u64,
    done: VecDeque<Step>,
    undone: Vec<Step>,
    drag: Option<Draft>,
    copied: Option<(Pose, Arc<Vec<u64>>)>,
    next_id: u64,
}

impl Editor {
    pub(crate) fn new(figure: Figure) -> Self {
        let next_id = figure.segments.len() as u64;
        Self {
            draft: Draft::new(figure, 0),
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
        let Draft { figure, frame, selected, .. } = &self.draft;
        Editing {
            selected: *selected,
            picked: *frame,
            frame_before: Some(figure.before(*frame).0).filter(|before| before != frame),
            playing: self.playing,
            can_undo: !self.done.is_empty(),
            can_redo: !self.undone.is_empty(),
            can_paste: self.copied.is_some(),
            revision: self.revision,
        }
    }

    /// Whether a command can be carried out at all.
    pub(crate) fn accepts(&self, command: &Command) -> bool {
        match *command {
            Command::Select(segment) => segment < self.draft.ids.len(),
            Command::PickFrame(frame) => frame < Figure::FRAMES,
            Command::DeleteLimb => self.draft.selected > 0,
            Command::Turn(by) | Command::Lengthen(by) | Command::Tempo(by) => are_in_range(&[by]),
            Command::Aim(point) | Command::Reach(point) | Command::Move(point) => {
                are_in_range(&point)
            }
            Command::AddLimb(Some(point)) => are_in_range(&point),
            _ => true,
        }
    }

    /// Carries out a command that it [accepts](Self::accepts).
    pub(crate) fn apply(&mut self, command: &Command) {
        let was_playing = self.playing;
        self.playing &= matches!(command, Command::Tempo(_) | Command::EndDrag);
        match *command {
            Command::Select(segment) => {
                self.end_drag();
                self.draft.selected = segment;
            }
            Command::PickFrame(frame) => {
                self.end_drag();
                self.draft.frame = frame;
            }
            Command::Copy => {
                self.copied = Some((self.draft.pose().clone(), self.draft.ids.clone()))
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
            _ => self.edit(command),
        }
    }

    fn show(&mut self, draft: Draft) {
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
        match *command {
            Command::Turn(by) => draft.turn(by),
            Command::Aim(point) => draft.aim(point.into(), false),
            Command::Reach(point) => draft.aim(point.into(), true),
            Command::Move(by) => draft.shift(by),
            Command::Lengthen(by) => draft.resize(draft.length().abs() + by),
            Command::AddLimb(to) => {
                draft.add_limb(to.map(Vec2::from), self.next_id);
                self.next_id += 1;
            }
            Command::DeleteLimb => draft.delete_limb(),
            Command::SwitchShape => draft.switch_shape(),
            Command::Paste => self.copied.iter().for_each(|(pose, ids)| draft.paste(pose, ids)),
            Command::Clear => draft.clear(),
            Command::Tempo(bpm) => {
                draft.figure.tempo = bpm.clamp(*Figure::TEMPOS.start(), *Figure::TEMPOS.end());
            }
            Command::Replace(ref figure) => {
                draft = Draft::new(figure.clone(), self.next_id);
                self.next_id += draft.ids.len() as u64;
            }
            _ => return,
        }
        self.show(draft);
        if self.drag.is_none() {
            self.push_history(before);
        }
    }

    fn push_history(&mut self, before: Draft) {
        if before.figure == self.draft.figure {
            return;
        }
        let mut hasher = StateHasher::new();
        before.hash_into(&mut hasher);
        self.draft.hash_into(&mut hasher);
        let room = HISTORY_BUDGET / before.ids.len();
        self.done.push_back(Step { before, after: self.draft.clone(), hash: hasher.finish() });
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
