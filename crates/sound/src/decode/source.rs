//! What the decoders of all formats share.

/// A left and a right sample.
pub type Frame = [i16; 2];

pub(super) const MODULE_RATE: u32 = 48_000;
/// How many frames a module's player, or a silence, yields at a time.
pub(super) const BLOCK_FRAMES: usize = 800;

/// One format's decoder. Errors are reasons, fit to follow "cannot be played: ".
pub(super) trait Source: Send {
    fn rate(&self) -> u32;
    /// Appends the next few frames, or none at the end.
    fn read(&mut self, frames: &mut Vec<Frame>) -> Result<(), String>;
    fn rewind(&mut self) -> Result<(), String>;
}
