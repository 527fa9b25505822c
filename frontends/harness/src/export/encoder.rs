//! What every film format does.

use std::io;

use host::Gif;
use raster::Image;

/// Writes frames as they come.
pub(super) trait Encoder {
    fn frame(&mut self, image: &Image) -> io::Result<()>;
    fn finish(self: Box<Self>) -> io::Result<()>;
}

impl<W: io::Write> Encoder for Gif<W> {
    fn frame(&mut self, image: &Image) -> io::Result<()> {
        Gif::frame(self, image)
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        Gif::finish(*self)
    }
}
