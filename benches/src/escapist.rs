//! Points to find neighbours among, discs to draw, and whole chases.

use chase_boids::{Chase, Config, Input, Preset};
use glam::Vec2;
use raster::two_d::{Bands, Coat, Disc};
use raster::{Colour, Frame, Image, View, colour};
use render::Painter;
use render::escapist::{EscapistPainter, Looks};
use sim_kit::Rng;

/// The size of every frame.
pub const SCREEN: [u32; 2] = [1920, 1080];
/// How many discs, and of what radius.
pub const DISCS: [(usize, f32); 2] = [(2000, 10.0), (100_000, 2.0)];

/// Points over a wide screen. If `clustered`, 90% of them lie in a round pile, densest in its
/// middle, that is a twentieth of the height across.
pub fn points(count: usize, clustered: bool, seed: u64) -> Vec<[f32; 2]> {
    let mut rng = Rng::new(seed, 0);
    let point = |_| {
        if clustered && rng.chance(0.9) {
            [1200.0, 400.0]
                .map(|middle| middle + (0..3).map(|_| rng.between(-9.0, 9.0)).sum::<f32>())
        } else {
            SCREEN.map(|side| rng.between(0.0, side as f32))
        }
    };
    (0..count).map(point).collect()
}

/// Discs all over the screen, each with a colour.
pub fn coloured_discs(count: usize, radius: f32) -> Vec<(Disc, Colour)> {
    let mut rng = Rng::new(1, 1);
    let disc = |centre| (Disc { centre: Vec2::from(centre), radius }, colour::hex(rng.next_u32()));
    points(count, false, 1).into_iter().map(disc).collect()
}

/// Clears an image to black, and draws solid discs on it.
pub fn draw_discs(bands: &mut Bands<Disc>, image: &mut Image, all: &[(Disc, Colour)]) {
    let discs = all.iter().map(|&(disc, colour)| (disc, Coat::paint(colour, 1.0)));
    bands.draw(image, |image, area| image.fill(area, colour::BLACK), discs);
}

/// A swarm of this many runners, after some ticks.
pub fn swarm(runners: u32, ticks: u32) -> Chase {
    let mut config = Config::default();
    (config.preset, config.runners) = (Preset::Swarm, Some(runners));
    let mut chase = Chase::new(&config, 1).expect("a valid config");
    (0..ticks).for_each(|_| chase.step(&Input::default()));
    chase
}

/// A chase on screen.
pub struct Show {
    chase: Chase,
    painter: EscapistPainter,
    frame: Frame,
}

impl Show {
    /// Shows a chase as it is now.
    pub fn new(chase: Chase, looks: &Looks) -> Self {
        let view = View::full(SCREEN[0], SCREEN[1]);
        let painter = EscapistPainter::new(looks, &chase, 1, view);
        Self { chase, painter, frame: Frame::new(view) }
    }

    /// Steps and draws.
    pub fn tick(&mut self) {
        self.chase.step(&Input::default());
        self.painter.advance(&self.chase);
        self.painter.draw(&self.chase, &mut self.frame);
    }
}
