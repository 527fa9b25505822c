//! What every film format does.

use std::io;

use raster::Image;

/// Writes frames as they come.
pub(super) trait Encoder {
    fn frame(&mut self, image: &Image) -> io::Result<()>;
    fn finish(self: Box<Self>) -> io::Result<()>;
}
