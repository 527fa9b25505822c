//! What a run takes from this computer, as a recording needs it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use stage::outside::{LiveSound, Tracking};

/// What a run has taken so far.
#[derive(Default)]
pub(crate) struct Taken {
    /// The files that it depends on, but for `photos`.
    pub(crate) files: BTreeSet<PathBuf>,
    /// The file and its hash, for each round that had a picture from a folder.
    pub(crate) photos: BTreeMap<u32, (PathBuf, u64)>,
    /// Text that is carried whole, by name.
    pub(crate) texts: BTreeMap<String, String>,
    /// What it listens to.
    pub(crate) live_sound: Option<(LiveSound, Tracking)>,
    /// Whether files are read as the first release read them.
    pub(crate) as_first_release: bool,
}

/// What a recording says that its run took.
#[derive(Default)]
pub(crate) struct Replay {
    pub(crate) texts: BTreeMap<String, String>,
    pub(crate) photos: BTreeMap<u32, PathBuf>,
    /// Version 1 names no rounds, but its runs took their files in order, round and round.
    pub(crate) photos_in_turn: Vec<PathBuf>,
    pub(crate) as_first_release: bool,
}

impl Replay {
    pub(crate) fn photo(&self, round: u32) -> Option<&PathBuf> {
        let turn = (round as usize).checked_rem(self.photos_in_turn.len());
        self.photos.get(&round).or(turn.map(|turn| &self.photos_in_turn[turn]))
    }
}
