//! The ways in which a terminal can show a picture.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Medium {
    Cells(CellStyle),
    Pixels(Protocol),
}

/// A way to draw with characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CellStyle {
    /// Colour and Unicode: a cell is two pixels.
    HalfBlocks(Depth),
    /// Colour alone: a cell is one patch of it.
    Spaces(Depth),
    /// Unicode alone: shaded blocks.
    Shades,
    /// Neither.
    Ascii,
}

/// How many colours characters can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Depth {
    /// 24 bits.
    True,
    /// xterm's 256.
    Indexed,
    Sixteen,
}

/// A way to send real pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Protocol {
    Kitty,
    /// With the most colours and the greatest width of one image.
    Sixel {
        colours: u32,
        widest: u32,
    },
}
