//! What a caller sees of an ensemble.

use serde::Serialize;

/// A way of dancing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Style {
    /// Upright, with pointing arms and swinging hips.
    Disco,
    /// Low and long, with a deep bounce.
    Street,
    /// On the toes, with round arms, high legs and turns.
    Ballet,
    /// Kicks, with the arms swung against them.
    Charleston,
    /// An arched back, arms that curl overhead, stamps and dead stops.
    Flamenco,
    /// Slow rocking, while there is no beat to be found.
    Sway,
}

/// What the music is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Passage {
    /// Well below its usual level.
    Quiet,
    /// Going along.
    Steady,
    /// Growing bar by bar.
    Build,
    /// It has just come in at full strength.
    Drop,
}

/// The four bars that are being danced.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Phrase {
    /// How they are danced.
    pub style: Style,
    /// What the music is doing.
    pub passage: Passage,
    /// Which bar it is, from 1.
    pub bar: u8,
    /// Who has the floor, by place among the dancers.
    pub soloist: Option<usize>,
    /// How far the dance ever reaches to either side, and to the back and the front.
    #[serde(skip)]
    pub floor: [f32; 2],
}

/// A dancer on the floor that all share. Lengths are in heights of a dancer, from the floor's
/// middle: x points right, y up, and z to the audience.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct OnFloor<'a> {
    /// Where each segment starts and ends. An arm or a leg starts at its shoulder or hip, a little
    /// to the side of its parent's end.
    pub bones: &'a [[[f32; 3]; 2]],
    /// The floor's lengths in one of the figure's units.
    #[serde(skip)]
    pub scale: f32,
    /// The direction that its chest faces, or for a figure that is no person, its flat side.
    pub facing: [f32; 3],
    /// For each leg, the point that it stands on, or `None` while it is in the air.
    #[serde(serialize_with = "only_down")]
    pub feet: &'a [Option<[f32; 3]>],
}

/// With each one's number, so that a report has no nulls.
fn only_down<S: serde::Serializer>(feet: &[Option<[f32; 3]>], out: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Down {
        leg: usize,
        at: [f32; 3],
    }
    out.collect_seq(feet.iter().enumerate().filter_map(|(leg, at)| Some(Down { leg, at: (*at)? })))
}
