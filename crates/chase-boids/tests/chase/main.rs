//! The game as a caller sees it.

mod invariants;
mod neighbours;
mod original;
mod pace;
mod pointer;
mod repeatable;
mod rules;
mod swimming;

use chase_boids::{Chase, Config, Input};
use proptest::test_runner::{Config as ProptestConfig, RngSeed};
use sim_kit::settings::Settings;

const MINUTE: u64 = 3600;

/// A config from settings such as `"runners=5 tag=on"`.
fn config(settings: &str) -> Config {
    let mut config = Config::default();
    for (key, value) in settings.split_whitespace().map(|pair| pair.split_once('=').unwrap()) {
        config.set(key, value).unwrap();
    }
    config
}

fn game(settings: &str, seed: u64) -> Chase {
    Chase::new(&config(settings), seed).unwrap()
}

/// Steps unattended, and shows the game after each tick.
fn watch(chase: &mut Chase, ticks: u64, mut look: impl FnMut(&Chase)) {
    for _ in 0..ticks {
        chase.step(&Input::default());
        look(chase);
    }
}

fn cases(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(2009);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}
