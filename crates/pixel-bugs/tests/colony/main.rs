//! The colony, seen from outside.

mod evolution;
mod original;
mod pace;
mod pointer;
mod properties;
mod rules;
mod switches;

use pixel_bugs::{After, Colony, Config, Input, Picture};
use sim_kit::Rng;

/// One move a tick on this picture, for one round.
fn config(width: u32, height: u32, colour: impl FnMut(u32, u32) -> [u8; 3]) -> Config {
    let mut config = Config::default();
    config.picture = Picture::from_fn(width, height, colour).unwrap();
    (config.speed, config.after) = (Some(1.0), After::Blank);
    config
}

/// Random colours, with this share of the cells black.
fn noise(cells: u32, black: f32, seed: u64) -> Vec<[u8; 3]> {
    let mut rng = Rng::new(seed, 9);
    let colour =
        |_| if rng.chance(black) { [0; 3] } else { [(); 3].map(|()| rng.below(256) as u8) };
    (0..cells).map(colour).collect()
}

fn run(colony: &mut Colony, ticks: u32) {
    (0..ticks).for_each(|_| colony.step(&Input::default()));
}
