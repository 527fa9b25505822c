//! Asking the terminal what it can do.

use crate::input::Reply;

/// Every terminal answers this, so it goes last and marks the end of the answers.
pub(crate) const ASK_ATTRIBUTES: &str = "\x1b[c";
pub(crate) const ASK_CELL_SIZE: &str = "\x1b[16t";
/// Kitty's keyboard protocol, synchronized output, and the pointer's place in pixels.
pub(crate) const ASK_MODES: &str = "\x1b[?u\x1b[?2026$p\x1b[?1016$p";
/// A one-pixel image that is not kept, then sixel's number of colours and largest image.
pub(crate) const ASK_GRAPHICS: &str =
    "\x1b_Gi=1,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\\x1b[?1;1;0S\x1b[?2;1;0S";

/// What the terminal has answered so far.
#[derive(Clone, Debug, Default)]
pub(crate) struct Capabilities {
    pub(crate) kitty: bool,
    pub(crate) sixel: bool,
    pub(crate) sixel_colours: Option<u32>,
    pub(crate) sixel_width: Option<u32>,
    /// A character cell's width and height in pixels.
    pub(crate) cell: Option<[u32; 2]>,
    pub(crate) key_releases: bool,
    pub(crate) synchronized: bool,
    pub(crate) pixel_pointer: bool,
}

impl Capabilities {
    pub(crate) fn note_reply(&mut self, reply: Reply) {
        match reply {
            Reply::Attributes { sixel } => self.sixel = sixel,
            Reply::KittyGraphics => self.kitty = true,
            Reply::SixelColours(count) => self.sixel_colours = Some(count),
            Reply::SixelWidth(width) => self.sixel_width = Some(width),
            Reply::CellSize(size) => self.cell = Some(size),
            // Releases, and of every key.
            Reply::KeyboardFlags(flags) => self.key_releases = flags & 0b1010 == 0b1010,
            Reply::HasMode(2026) => self.synchronized = true,
            Reply::HasMode(1016) => self.pixel_pointer = true,
            Reply::HasMode(_) | Reply::Receipt => {}
        }
    }
}
