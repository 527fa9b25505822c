use serde::Serialize;

use crate::dancer::DancerState;
use crate::ensemble::Performer;
use crate::{Dancer, Editing, Mode, Phrase, Studio};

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
    /// The place in its bar of the last beat that fell, from 1 at the downbeat.
    pub in_bar: u8,
    /// What a [`Dance::Ensemble`](crate::Dance::Ensemble) is dancing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phrase: Option<Phrase>,
    /// What the figures are doing.
    #[serde(skip)]
    pub mode: Mode,
    /// Whole beats danced. `in_bar` has their place in the bar.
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
    /// The rest of it, in [`EditorKind::Studio`](crate::EditorKind::Studio). The lead is then the
    /// selected actor.
    #[serde(skip)]
    pub studio: Option<Studio<'a>>,
    #[serde(skip)]
    pub(crate) dancers: &'a [DancerState],
    #[serde(skip)]
    pub(crate) performers: &'a [Performer],
}

impl<'a> State<'a> {
    /// The first dancer, who is the one edited.
    pub fn lead(&self) -> Dancer<'a> {
        self.dancers[0].view(self.performers.first())
    }

    /// Everyone on stage, the lead first. Their joints share one origin, so unless they are
    /// [on a floor](Dancer::on_floor), spacing them is up to the caller.
    pub fn dancers(&self) -> impl ExactSizeIterator<Item = Dancer<'a>> + use<'a> {
        let performers = self.performers;
        self.dancers.iter().enumerate().map(move |(place, it)| it.view(performers.get(place)))
    }
}
