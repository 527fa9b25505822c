use glam::Vec3;
use serde::Serialize;

/// What a chamber is remembered for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Sight {
    /// Still water from wall to wall.
    Lake,
    /// Pines under a hole in the roof.
    Daylight,
    /// An arch of stone over a chasm.
    Bridge,
    /// A low roof full of small lights.
    GlowWorms,
    /// Crystals that are taller than the hero.
    Crystals,
    /// A forest of columns.
    Pillars,
    /// A stream that falls from the roof.
    Waterfall,
    /// Luminous toadstools as large as trees.
    Toadstools,
    /// A colonnade, and arches over the way.
    Ruins,
    /// The ribs of a huge animal.
    Bones,
}

/// A chamber of [`Generator::Caverns`](crate::Generator::Caverns). What is solid in it is part of
/// the tunnel's mesh. Water and light are left to whoever draws it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SetPiece {
    /// What is in it.
    pub sight: Sight,
    /// How far along the tunnel its middle is. The way runs level and along z there.
    pub at: f32,
    /// The place on the floor that its sight is gathered round.
    #[serde(skip)]
    pub focus: [f32; 3],
    /// The height of its water, if it is flooded. That is shin deep, and all other floor within
    /// 25 m lies higher.
    #[serde(skip)]
    pub water: Option<f32>,
}

/// Where the calm camera stands in a chamber, which is kept bare for it.
#[derive(Clone, Copy)]
pub(crate) struct Stance {
    /// The radians that it goes round, away from the sight, and up.
    pub(crate) aside: f32,
    pub(crate) rise: f32,
    pub(crate) distance: f32,
}

impl Sight {
    pub(crate) fn stance(self) -> Stance {
        let [aside, rise, distance] = match self {
            Self::Bridge => [1.05, 0.08, 11.0],
            Self::Lake => [0.95, -0.06, 12.0],
            Self::GlowWorms => [0.6, -0.08, 10.0],
            Self::Daylight | Self::Waterfall => [0.12, -0.05, 11.0],
            Self::Crystals => [0.2, -0.03, 8.5],
            Self::Pillars | Self::Toadstools => [-0.1, -0.06, 11.0],
            Self::Ruins | Self::Bones => [-0.12, -0.03, 8.5],
        };
        Stance { aside, rise, distance }
    }
}

/// A short, straight dead end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SidePassage {
    /// How far along the tunnel it branches off.
    pub(crate) at: f32,
    /// The middle of the floor of the room that it ends in.
    pub(crate) end: Vec3,
}
