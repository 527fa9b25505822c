//! What the decoders of all formats share.

use crate::Frame;

pub(super) const MODULE_RATE: u32 = 48_000;
/// How many frames a module's player, or a silence, yields at a time.
pub(super) const BLOCK_FRAMES: usize = 800;

/// A quarter of an hour: among other files, a module whose loop never ends is left after this.
pub(super) const MOST_MODULE_BLOCKS: u32 = 15 * 60 * 60;

/// Counts a block off, if they are counted, and returns whether there were none left.
pub(super) fn is_spent(blocks_left: &mut Option<u32>) -> bool {
    let Some(left) = blocks_left else { return false };
    *left = left.saturating_sub(1);
    *left == 0
}

/// How a file is played.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Manner {
    /// By itself, so that a module follows its own loop.
    Alone,
    /// Once, among others.
    InTurn,
    /// Alone, and only as far as its first header says, with its channels simply added.
    AsFirstRelease,
}

/// One format's decoder. Errors are reasons, fit to follow "cannot be played: ".
pub(super) trait Source: Send {
    /// That of the frames that were last read.
    fn rate(&self) -> u32;
    /// Appends the next few frames, or none at the end.
    fn read(&mut self, frames: &mut Vec<Frame>) -> Result<(), String>;
    fn rewind(&mut self) -> Result<(), String>;
}

/// A decoder that trips over a damaged file must not take the saver down with it.
pub(super) fn guarded<T>(work: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err("it is damaged".into()))
}
