//! Pebbles: runners drop discs, each as large as the gap that it falls into allows.

use glam::Vec2;
use sim_kit::math;

use super::{Easel, Style};
use crate::colour::{self, WHITE};
use crate::raster2d::{Coat, Disc, Glow, Ring};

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

    fn drop(&mut self, centre: Vec2, sizes: [f32; 2], easel: &mut Easel<'_>) {
        let (scheme, unit) = (easel.scheme, easel.scheme.unit);
        let on_canvas = centre.cmpge(Vec2::ZERO).all() && centre.cmple(scheme.size).all();
        if !on_canvas || self.0.len() == MOST_PEBBLES {
            return;
        }
        let Some(radius) = self.room(centre, sizes.map(|size| size * unit), GAP * unit) else {
            return;
        };
        let disc = Disc { centre, radius };
        self.0.push(disc);

        let (tone, night) = (scheme.tone(centre) + easel.jitter(0.2), scheme.palette.night);
        let paint = colour::mix(scheme.palette.at(tone), night, easel.jitter(0.5).max(0.0));
        easel.canvas.draw(disc, Coat::paint(paint, 1.0));
        if scheme.coarse {
            return;
        }
        if radius > 13.0 * unit && easel.rng.chance(0.45) {
            // An agate, cut open.
            let bands = (radius / (7.0 * unit)) as u32 + 1;
            for band in 1..bands {
                let (radius, inward) = (radius * (bands - band) as f32 / bands as f32, band as f32);
                let paint = scheme.palette.at(tone + (0.6 - tone).signum() * 0.09 * inward);
                easel.canvas.draw(Disc { centre, radius }, Coat::paint(paint, 1.0));
                easel.canvas.draw(Ring { centre, radius, width: unit }, Coat::paint(night, 0.55));
            }
        }
        let sheen = Disc { centre: centre - Vec2::new(0.14, 0.2) * radius, radius: 0.8 * radius };
        easel.canvas.draw(Glow(sheen), Coat::paint(WHITE, 0.13));
    }
}

impl Style for Pebbles {
    fn paint(&mut self, easel: &mut Easel<'_>) {
        // Small ones come late, or they would leave no room for the large.
        let least = math::lerp(SMALLEST, 13.0, math::exp(-7.0 * easel.progress));
        for _ in 0..DROPS_PER_TICK {
            let at = easel.spatter(60.0 + 1100.0 * easel.progress.min(0.4)).at;
            let luck = easel.rng.unit();
            self.drop(at, [least, least + 48.0 * luck * luck * luck], easel);
        }
    }
}
