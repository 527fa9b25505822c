use serde::Serialize;

/// Something that happened to the whole colony.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// The colony was crowded, and those that ate least died.
    #[non_exhaustive]
    Cull {
        /// The population before.
        before: u32,
        /// How many died.
        killed: u32,
    },
    /// The last bug died, and a new one appeared.
    #[non_exhaustive]
    Reseed {
        /// What a move costs from now on.
        sustenance: u32,
    },
    /// The picture has faded to black. If another round follows, the state is already its start.
    RoundEnd,
}
