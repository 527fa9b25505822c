use serde::Serialize;

use crate::{Alice, Camera, Controls, Gem, Hero, Lamp, Monster, Phase, SetPiece, Tunnel};

/// A read-only view of the cave.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct State<'a> {
    /// Steps taken so far.
    pub tick: u64,
    /// Which game this is, from 0. Only with it can the tunnel change.
    pub game: u32,
    /// The hero.
    pub hero: Hero,
    /// The camera.
    pub camera: Camera,
    /// How far along the tunnel the hero is.
    pub progress: f32,
    /// How far along the tunnel the exit is.
    pub length: f32,
    /// The lamps, in order along the tunnel.
    pub lamps: &'a [Lamp],
    /// A lamp is on exactly when `|at - progress| <= lamp_range`.
    pub lamp_range: f32,
    /// How many gems the hero has grabbed in this game.
    #[serde(rename = "gems")]
    pub gems_taken: u32,
    /// How many more bites would end the game. A gem gives one back.
    pub health: u32,
    /// The health that a game starts with, which is the most there can be.
    #[serde(skip)]
    pub full_health: u32,
    /// Alice. If she is not [present](Alice::present), she is not serialized.
    #[serde(skip_serializing_if = "Alice::is_absent")]
    pub alice: Alice,
    /// The part of the game that is being played.
    pub phase: Phase,
    /// The ticks that this phase has lasted.
    #[serde(skip)]
    pub phase_ticks: u32,
    /// The `phase_ticks` at which this phase ends by itself. Only [`Phase::Exploring`] has none.
    #[serde(skip)]
    pub phase_duration: Option<u32>,
    /// The `phase_ticks` of [`Phase::Opening`] between which rock lands behind the hero, if the
    /// tunnel [is generated](Tunnel::is_generated). This is for show: the way back is never open.
    #[serde(skip)]
    pub rockfall_ticks: [u32; 2],
    /// Whether the autopilot has the controls.
    pub autopilot: bool,
    /// With [`Controls::Assisted`], 100 for a gem, 150 for a monster and 500 for Alice. Getting
    /// out adds 500, 50 for each bite to spare, and 5 for each second under one a metre.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<u32>,
    /// The whole seconds that this game has taken. They stop when it ends.
    #[serde(skip)]
    pub seconds: u32,
    /// The index of the gem that a grab would take now.
    #[serde(skip)]
    pub gem_in_reach: Option<usize>,
    /// The index of a monster that a kick would hit if it landed now.
    #[serde(skip)]
    pub monster_in_reach: Option<usize>,
    /// The set pieces of this game, in order along the tunnel.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub set_pieces: &'a [SetPiece],
    /// Which controls work.
    #[serde(skip)]
    pub controls: Controls,
    /// Every gem of this game, taken or not, in order along the tunnel.
    #[serde(skip)]
    pub gems: &'a [Gem],
    /// Every monster of this game.
    #[serde(skip)]
    pub monsters: &'a [Monster],
    /// The tunnel of this game.
    #[serde(skip)]
    pub tunnel: &'a Tunnel,
}
