//! Pebbles: runners drop discs, each as large as the gap that it falls into allows.

use glam::Vec2;
use raster::colour::{self, WHITE};
use raster::two_d::{Coat, Disc, Glow, Ring};
use sim_kit::math;

use super::style::{PaintContext, Style};

const MOST_PEBBLES: usize = 6000;
const DROPS_PER_TICK: u32 = 3;
/// The gap between pebbles and the least radius, in units.
const GAP: f32 = 2.0;
const SMALLEST: f32 = 2.2;

pub(super) struct Pebbles(Vec<Disc>);

impl Pebbles {
    pub(super) fn new() -> Self {
        Self(Vec::with_capacity(MOST_PEBBLES))
    }

    /// The radius that fits at a place, up to `wanted`, unless that is less than `least`.
    fn room(&self, at: Vec2, [least, wanted]: [f32; 2], gap: f32) -> Option<f32> {
        self.0.iter().try_fold(wanted, |room, other| {
            let (squared, clear) = (other.centre.distance_squared(at), other.radius + gap);
            if squared >= (clear + room) * (clear + room) {
                return Some(room);
            }
            Some(squared.sqrt() - clear).filter(|&room| room >= least)
        })
    }

    fn drop(&mut self, centre: Vec2, sizes: [f32; 2], context: &mut PaintContext<'_>) {
        let (scheme, unit) = (context.scheme, context.scheme.unit);
        let on_canvas = centre.cmpge(Vec2::ZERO).all() && centre.cmple(scheme.size).all();
        if !on_canvas || self.0.len() == MOST_PEBBLES {
            return;
        }
        let Some(radius) = self.room(centre, sizes.map(|size| size * unit), GAP * unit) else {
            return;
        };
        let disc = Disc { centre, radius };
        self.0.push(disc);

        let (shade, night) = (scheme.shade(centre) + context.jitter(0.2), scheme.palette.night);
        let paint = colour::mix(scheme.palette.at(shade), night, context.jitter(0.5).max(0.0));
        context.canvas.draw(disc, Coat::paint(paint, 1.0));
        if scheme.coarse {
            return;
        }
        if radius > 13.0 * unit && context.rng.chance(0.45) {
            // An agate, cut open.
            let bands = (radius / (7.0 * unit)) as u32 + 1;
            for band in 1..bands {
                let (radius, inward) = (radius * (bands - band) as f32 / bands as f32, band as f32);
                let paint = scheme.palette.at(shade + (0.6 - shade).signum() * 0.09 * inward);
                context.canvas.draw(Disc { centre, radius }, Coat::paint(paint, 1.0));
                context.canvas.draw(Ring { centre, radius, width: unit }, Coat::paint(night, 0.55));
            }
        }
        let sheen = Disc { centre: centre - Vec2::new(0.14, 0.2) * radius, radius: 0.8 * radius };
        context.canvas.draw(Glow(sheen), Coat::paint(WHITE, 0.13));
    }
}

impl Style for Pebbles {
    fn paint(&mut self, context: &mut PaintContext<'_>) {
        // Small ones come late, or they would leave no room for the large.
        let least = math::lerp(SMALLEST, 13.0, math::exp(-7.0 * context.progress));
        for _ in 0..DROPS_PER_TICK {
            let at = context.spatter(60.0 + 1100.0 * context.progress.min(0.4)).at;
            let luck = context.rng.unit();
            self.drop(at, [least, least + 48.0 * luck * luck * luck], context);
        }
    }
}
