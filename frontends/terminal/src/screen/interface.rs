//! What screens of cells and of pixels both do.

use raster::Frame;

/// A record of what the terminal shows, and of what it should.
pub(crate) trait Screen {
    /// Takes in what has changed in a frame of the plan's size; the first time, all of it.
    fn take(&mut self, frame: &Frame);

    /// Appends about `room` bytes at most of what the terminal lacks. The rest waits its turn.
    fn write(&mut self, room: usize, out: &mut Vec<u8>);

    /// Whether the terminal has been sent all of the last frame.
    fn is_settled(&self) -> bool;

    /// Stops trusting what the terminal shows.
    fn forget(&mut self);

    /// What takes away anything that text would not write over.
    fn erase_sequence(&self) -> String;
}
