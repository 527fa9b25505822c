use glam::Vec2;
use serde::Serialize;

use crate::troupe::Performer;
use crate::{Figure, Part};

/// Something that happened during a tick.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// A beat fell: the music's, or the troupe's own when it hears none.
    Beat,
}

/// A view of the troupe. What it serializes is about the first dancer.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct State<'a> {
    /// Steps taken so far.
    pub tick: u64,
    /// Each segment's end, with the root's start at (0, 0).
    pub joints: &'a [[f32; 2]],
    /// Each segment's angle to its parent, in 256ths of a turn.
    pub angles: &'a [f32],
    /// The frame on show, or last passed while playing, counted from 0.
    pub frame: usize,
    /// The tempo being kept, in beats a minute.
    pub bpm: f32,
    /// Whole beats danced. Four make a bar.
    #[serde(skip)]
    pub beats: u64,
    /// How much of the present beat has gone, from 0 to 1.
    #[serde(skip)]
    pub beat_phase: f32,
    /// How large the loudness makes the moves, from 0 to 1.
    #[serde(skip)]
    pub vigour: f32,
    /// The editor, in [`Mode::Edit`](crate::Mode::Edit).
    #[serde(skip)]
    pub editing: Option<Editing>,
    #[serde(skip)]
    pub(crate) performers: &'a [Performer],
}

impl<'a> State<'a> {
    /// The first dancer, who is the one edited.
    pub fn lead(&self) -> Dancer<'a> {
        self.performers[0].view()
    }

    /// Everyone on stage, the lead first. All share one origin: spacing them is up to the caller.
    pub fn dancers(&self) -> impl ExactSizeIterator<Item = Dancer<'a>> + use<'a> {
        self.performers.iter().map(Performer::view)
    }
}

/// One figure as it stands now. All is in that figure's units.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Dancer<'a> {
    /// Its segments and frames.
    pub figure: &'a Figure,
    /// What each segment was taken for, going by the first frame in use.
    pub parts: &'a [Part],
    /// Each segment's end, from the root's start.
    pub joints: &'a [[f32; 2]],
    /// The same at rest, which is in the first frame in use.
    pub rest: &'a [[f32; 2]],
    /// Where the root starts.
    pub shift: [f32; 2],
    /// The left, top, right and bottom of the first frame in a boogie, and otherwise of all
    /// frames in use. The bottom is the floor.
    pub bounds: [f32; 4],
}

impl Dancer<'_> {
    /// The segment that ends nearest to a point, and how far away. The first wins a tie. As in a
    /// [`Command`](crate::Command), a segment ends at its joint plus `shift`.
    pub fn nearest_joint(&self, point: [f32; 2]) -> (usize, f32) {
        let point = Vec2::from(point) - Vec2::from(self.shift);
        let distances = self.joints.iter().map(|&joint| point.distance(joint.into())).enumerate();
        distances.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((0, 0.0))
    }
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
