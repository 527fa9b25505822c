//! Pictures to eat when the user names none. Each is drawn from the seed, at any size.
//!
//! They are food, so a pixel that changes by one level changes a hash.

mod glass;
mod hills;
mod meadow;
mod pick;
mod retro;

pub use meadow::meadow;
use raster::Image;
use sim_kit::Rng;

/// The names of the built-in pictures.
pub const BUILT_IN: &[&str] = &["retro", "hills", "glass"];

/// Draws the picture at this place in [`BUILT_IN`]. A `coarse` one has no fine detail.
pub fn built_in(index: usize, seed: u64, size: [u32; 2], coarse: bool) -> Image {
    let rng = &mut Rng::new(seed, 1);
    match BUILT_IN[index] {
        "retro" => retro::draw(size, coarse, rng),
        "hills" => hills::draw(size, rng),
        _ => glass::draw(size, coarse, rng),
    }
}
