//! A full colony on a picture of noise, at one move a tick.

use pixel_bugs::{Colony, Config, Input, Picture};
use sim_kit::Rng;

/// The size of one measurement.
#[derive(Clone, Copy)]
pub struct Workload {
    /// The picture's width and height.
    pub size: [u32; 2],
    /// The bugs at the start, which is also the most allowed.
    pub bugs: u32,
    /// The ticks to run.
    pub ticks: u32,
    /// What a move costs.
    pub sustenance: u32,
}

/// A thousand, a hundred thousand and a million bugs.
pub const WORKLOADS: [Workload; 3] = [
    Workload { size: [1920, 1080], bugs: 1000, ticks: 3000, sustenance: 64 },
    Workload { size: [3840, 2160], bugs: 100_000, ticks: 200, sustenance: 16 },
    Workload { size: [7680, 4320], bugs: 1_000_000, ticks: 60, sustenance: 16 },
];

impl Workload {
    /// The colony before its first tick.
    pub fn colony(&self) -> Colony {
        let mut rng = Rng::new(1, 1);
        let noise = |_, _| raster::colour::channels(raster::colour::hex(rng.next_u32()));
        let mut config = Config::default();
        config.picture = Picture::from_fn(self.size[0], self.size[1], noise).expect("a valid size");
        (config.start_bugs, config.max_bugs) = (self.bugs, self.bugs);
        (config.sustenance, config.speed) = (self.sustenance, Some(1.0));
        Colony::new(&config, 1).expect("a valid config")
    }

    /// Runs the ticks, and returns the moves made.
    pub fn run(&self, colony: &mut Colony) -> u64 {
        (0..self.ticks).for_each(|_| colony.step(&Input::default()));
        colony.state().moves
    }
}
