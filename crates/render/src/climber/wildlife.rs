//! What flies beyond the crag: birds that circle, and now and then geese or a shooting star.

use glam::Vec2;
use raster::colour::{Colour, WHITE, from_tone};
use raster::noise::speckle;
use sim_kit::math::{ease, sin, sin_cos};

use super::camera::Lens;
use super::site::Site;
use super::sketch::Sketch;

/// The ticks that a skein takes to cross the view, and that a shooting star lasts.
const CROSSING: f32 = 1700.0;
const FLASH: f32 = 50.0;

/// `sketch` has the lens `far`, with y = 0 at the middle of the frame. `ticks` count from the start
/// of the crag.
pub(super) fn draw(sketch: &mut Sketch, site: &Site, far: &Lens, ticks: u64) {
    if far.view.is_coarse() || !sketch.is_fine() {
        return;
    }
    // Wings beat at 15 frames a second.
    let (ticks, half_width) = ((ticks / 4 * 4) as f32, far.origin / far.scale);
    let open = |share: f32, y: f32| Vec2::new(site.open_side * half_width * share, y);
    let mut dice = site.dice(31, 0, 0);
    let since = ticks - dice.between(900.0, 9000.0);
    if site.light.is_night {
        let age = since.rem_euclid(2600.0) / FLASH;
        let start = open(0.6 + 0.5 * speckle((since / 2600.0) as i32, 3), 235.0);
        let at = |age: f32| start + Vec2::new(-site.open_side * 130.0, -62.0) * age.max(0.0);
        sketch.begin_group();
        for tail in [0.08, 0.2, 0.4].into_iter().filter(|_| age < 1.0) {
            sketch.haze([at(age - tail), at(age)], 0.45, 0.0, WHITE, 0.45 * ease(3.0 - 3.0 * age));
        }
        return;
    }
    let (colour, time) = (from_tone(site.light.hills), ticks / 60.0);
    for bird in 0..2 {
        let (across, depth) = sin_cos(time * dice.between(0.13, 0.22) + dice.between(0.0, 6.0));
        let centre =
            open(0.55, dice.between(-10.0, 120.0)) + Vec2::new(110.0 * across, 16.0 * depth);
        let flapping = ease(3.0 * sin(time * 0.6 + bird as f32 * 2.0) - 1.4);
        wings(
            sketch,
            centre,
            5.5 + 1.4 * depth,
            [0.25 + 0.5 * flapping * sin(time * 13.0), 0.3 * across],
            colour,
        );
    }
    let leader = open(1.05 - 2.4 * since / CROSSING, dice.between(110.0, 190.0));
    for goose in (0..13).filter(|_| (0.0..CROSSING).contains(&since)) {
        let (rank, arm) = (((goose + 1) / 2) as f32, if goose % 2 == 0 { 0.55 } else { -0.3 });
        let place = Vec2::new(
            site.open_side * rank * 11.0,
            rank * 9.0 * arm + 2.0 * sin(time * 0.7 + rank),
        );
        wings(sketch, leader + place, 3.4, [0.15 + 0.55 * sin(time * 8.0 - rank), 0.0], colour);
    }
}

fn wings(sketch: &mut Sketch, centre: Vec2, size: f32, [lift, bank]: [f32; 2], colour: Colour) {
    sketch.begin_group();
    for outward in [-1.0, 1.0] {
        let wrist =
            centre + Vec2::new(0.5 * outward, 0.6 * lift + 0.5 * bank * outward + 0.08) * size;
        let tip = centre + Vec2::new(1.15 * outward, lift + bank * outward - 0.12) * size;
        sketch.haze([centre, wrist], 0.13 * size, 0.0, colour, 0.9);
        sketch.haze([wrist, tip], 0.07 * size, 0.0, colour, 0.9);
    }
}
