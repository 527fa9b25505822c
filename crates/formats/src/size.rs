//! The size of a frame, where it is asked for by number.

use raster::{Quality, View};
use stage::Error;

/// Checks the size of a frame against the limits.
pub fn check(width: u64, height: u64) -> Result<[u32; 2], Error> {
    View::check_size(width, height).map_err(Error::input)
}

/// Reads `WxH`.
pub fn parse(text: &str) -> Result<[u32; 2], Error> {
    let number = |digits: &str| digits.trim().parse().ok();
    let sides = text.split_once(['x', 'X', '×']).and_then(|(w, h)| Some((number(w)?, number(h)?)));
    let (width, height) =
        sides.ok_or_else(|| Error::input("expected WIDTHxHEIGHT, such as 1280x720"))?;
    check(width, height)
}

/// The view of a run that nobody is watching: in full detail, or as a terminal's half blocks.
pub fn view([width, height]: [u32; 2], coarse: bool) -> View {
    View::new(width, height, if coarse { Quality::Coarse } else { Quality::Full })
}
