use crate::{Image, View};

/// The names of the built-in pictures.
pub const BUILT_IN: &[&str] = &["windows", "hills", "glass"];

/// Draws the picture at this place in [`BUILT_IN`].
pub fn built_in(index: usize, seed: u64, view: View) -> Image {
    Image::from_fn(view.width, view.height, |x, y| {
        0x80_8080 ^ (x + y * 256 + index as u32 + seed as u32 % 9)
    })
}
