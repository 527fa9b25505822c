use cave_walk::{Cave, Config, Input};
use raster::{Frame, Image, View};

use super::{CavePainter, Looks};
use crate::Painter;

fn cave(length: u32, seed: u64) -> Cave {
    let mut config = Config::default();
    config.length = length;
    let mut cave = Cave::new(&config, seed).unwrap();
    (0..300).for_each(|_| cave.step(&Input::default()));
    cave
}

fn picture(painter: &CavePainter, cave: &Cave) -> Image {
    let mut frame = Frame::new(View::full(96, 54));
    painter.draw(cave, &mut frame);
    frame.image
}

#[test]
fn a_painter_draws_the_tunnel_that_it_is_handed() {
    let [long, short] = [cave(90, 1), cave(60, 2)];
    let [used, unused] = [&long, &short]
        .map(|cave| CavePainter::new(&Looks::default(), cave, 1, View::full(96, 54)));
    assert_ne!(picture(&used, &long), picture(&unused, &short));
    assert_eq!(picture(&used, &short), picture(&unused, &short));
}
