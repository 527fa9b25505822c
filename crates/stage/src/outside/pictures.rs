use raster::Image;

use super::nowhere::{Nowhere, unavailable};
use crate::Error;

/// Where pictures come from.
pub trait Pictures {
    /// The picture in a file, upright and scaled to cover `size`. For a folder, `turn` counts
    /// through its readable pictures, round and round.
    fn picture(&mut self, path: &str, _turn: u32, _size: [u32; 2]) -> Result<Image, Error> {
        Err(unavailable(path))
    }

    /// What was on the screen before a saver started. It is handed out once.
    fn desktop(&mut self) -> Option<Image> {
        None
    }
}

impl Pictures for Nowhere {}
