//! What the editor can be told, and what it tells.

use serde::{Deserialize, Serialize};

use crate::figure::are_in_range;
use crate::{Animation, Easing, Figure};

/// One action in the editor, on the selected segment and the picked frame.
///
/// Points are in the figure's units, where a pose's `shift` is the root's start. A command that
/// makes no sense, such as deleting the root or turning by NaN, does nothing. Most others stop
/// the frames from playing. Those from [`Open`](Self::Open) on count only in
/// [`EditorKind::Studio`](crate::EditorKind::Studio), where all act on the selected actor.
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
    /// Takes the frame out of use, or in the studio deletes it, unless it is the only one.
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
    /// Starts on another animation, with nothing to undo.
    Open(Animation),
    /// Puts another animation in this one's place, as an edit to undo.
    Restore(Animation),
    /// Puts the floor at this y.
    Floor(f32),
    /// Brings the segment's end towards a point, in this frame. The limb of a hand or foot follows.
    Pull([f32; 2]),
    /// Bends that limb the other way, and leaves its end where it is.
    Bend,
    /// Pins the segment's end, so that it stays put while the rest is posed; or frees it.
    Pin,
    /// Mirrors the limb, or the whole figure, from left to right in this frame.
    Mirror(Scope),
    /// Has each two limbs that are alike and start together trade poses, in this frame.
    SwapSides,
    /// Adds full turns of the segment, clockwise, on the way to the next frame.
    Spin(i8),
    /// Gives the limb a twin, which is its mirror image, and selects that.
    TwinLimb,
    /// Sets the colour.
    Colour(Scope, Option<[u8; 3]>),
    /// Sets the thickness.
    Thickness(Scope, Option<f32>),
    /// Makes circles solid, or hollow.
    Fill(Scope, bool),
    /// Brings part of a figure in front of the rest, or a figure in front of the others.
    ToFront(Scope),
    /// The same, to the back.
    ToBack(Scope),
    /// Selects an actor, and its root.
    SelectActor(usize),
    /// Stands a figure on the floor beside the others, in its first pose, and selects it.
    AddActor(Figure),
    /// The same with a copy of the actor, in all its poses.
    DuplicateActor,
    /// Deletes the actor, unless it is the only one.
    DeleteActor,
    /// Moves the actor by so much, in all frames.
    MoveActor([f32; 2]),
    /// Adds a frame half way to the next, and picks it.
    InsertFrame,
    /// Adds a copy of the frame after it, and picks that.
    DuplicateFrame,
    /// Moves the frame to this place in the order.
    MoveFrame(usize),
    /// Sets the frame's hold, in beats.
    Hold(f32),
    /// Sets the frame's easing.
    Ease(Easing),
    /// Sets the easing of every frame.
    EaseAll(Easing),
    // Binary formats store a command by its place in this list, so a new one goes last.
}

impl Command {
    /// Whether a figure could hold its numbers.
    pub(crate) fn is_in_range(&self) -> bool {
        match *self {
            Self::Turn(number)
            | Self::Lengthen(number)
            | Self::Tempo(number)
            | Self::Floor(number)
            | Self::Hold(number)
            | Self::Thickness(_, Some(number)) => are_in_range(&[number]),
            Self::Aim(point)
            | Self::Reach(point)
            | Self::Move(point)
            | Self::AddLimb(Some(point))
            | Self::Pull(point)
            | Self::MoveActor(point) => are_in_range(&point),
            _ => true,
        }
    }
}

/// How much of a figure a command is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Scope {
    /// The selected segment.
    #[default]
    Segment,
    /// That and all that hangs from it.
    Limb,
    /// The whole figure.
    Figure,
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

/// What the studio has besides.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Studio<'a> {
    /// What is being edited.
    pub animation: &'a Animation,
    /// The actor that commands act on.
    pub actor: usize,
    /// That actor's pinned segments.
    pub pinned: &'a [usize],
    /// The time on show, for [`Animation::poses_at`]. At rest, it is the picked frame's.
    pub seconds: f64,
}
