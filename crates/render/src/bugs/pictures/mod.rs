//! Pictures to eat when the user names none. Each is drawn from the seed, at any size.

mod glass;
mod hills;
mod retro;

use sim_kit::Rng;

use crate::{Image, View};

/// The names of the built-in pictures.
pub const BUILT_IN: &[&str] = &["retro", "hills", "glass"];

/// Draws the picture at this place in [`BUILT_IN`].
pub fn built_in(index: usize, seed: u64, view: View) -> Image {
    let draw = [retro::draw, hills::draw, glass::draw][index];
    draw(view, &mut Rng::new(seed, 1))
}

fn pick<T: Copy>(items: &[T], rng: &mut Rng) -> T {
    items[rng.below(items.len() as u32) as usize]
}
