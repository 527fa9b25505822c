use serde::Serialize;

/// Something that happened during a tick.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// The hero grabbed a gem.
    #[non_exhaustive]
    Gem {
        /// Its index in [`State::gems`](crate::State::gems).
        gem: usize,
    },
    /// A monster was kicked for the last time.
    #[non_exhaustive]
    MonsterDown {
        /// Its index in [`State::monsters`](crate::State::monsters).
        monster: usize,
    },
    /// A monster bit the hero.
    Hurt,
    /// The hero reached Alice.
    Rescued,
    /// The hero reached daylight.
    #[non_exhaustive]
    Escaped {
        /// Whether Alice came too.
        with_alice: bool,
        /// How many gems he carries.
        gems: u32,
        /// How long the game took, in whole seconds.
        seconds: u32,
        /// The final [score](crate::State::score).
        #[serde(skip_serializing_if = "Option::is_none")]
        score: Option<u32>,
    },
    /// The hero ran out of health.
    Died,
    /// Another game began, with the hero and the camera at the start of its tunnel.
    NewGame,
}
