//! The cave game, at moments spread over one playthrough.

use cave_walk::{Cave, Config, Input, Pilot};
use raster::{Frame, View};
use render::Painter;
use render::cave::{CavePainter, Looks};

/// One game, stopped every 10 seconds from the walk in.
pub struct Film {
    moments: Vec<Cave>,
    painter: CavePainter,
    frame: Frame,
}

impl Film {
    /// How many moments there are.
    pub const MOMENTS: usize = 20;

    /// A film at this size, in full detail.
    pub fn new(width: u32, height: u32) -> Self {
        let mut cave = Cave::new(&Config::modern(), 1).expect("the edition is valid");
        let moment = |index| {
            (0..if index == 0 { 60 } else { 600 }).for_each(|_| cave.step(&Input::default()));
            cave.clone()
        };
        let moments = (0..Self::MOMENTS).map(moment).collect();
        let painter =
            CavePainter::with_materials(&Looks::default(), None, View::full(width, height));
        let mut film = Self { moments, painter, frame: Frame::new(View::full(width, height)) };
        film.show(0);
        film
    }

    /// Steps once and draws, as a viewer does for each frame.
    pub fn show(&mut self, moment: usize) {
        let mut cave = self.moments[moment].clone();
        cave.step(&Input::default());
        self.painter.advance(&cave);
        self.painter.draw(&cave, &mut self.frame);
    }
}

/// A cave with nothing in it but lamps, whose hero stands a few metres in.
pub fn empty_cave(length: u32, lamps: u32) -> Cave {
    let mut config = Config::default();
    (config.pilot, config.gems, config.monsters) = (Pilot::Manual, 0, 0);
    (config.length, config.lamps) = (length, Some(lamps));
    let mut cave = Cave::new(&config, 1).expect("the settings are in range");
    (0..240).for_each(|_| cave.step(&Input::default()));
    cave
}

/// The ticks that [`scrape_along`] takes.
pub const SCRAPING_TICKS: u32 = 600;

/// Runs and jumps from wall to wall, to and fro.
pub fn scrape_along(cave: &mut Cave) {
    let mut input = Input::default();
    for tick in 0..SCRAPING_TICKS {
        (input.forward, input.fast) = (true, true);
        (input.left, input.jump) = (tick % 100 < 40, tick % 150 == 0);
        cave.step(&input);
    }
}
