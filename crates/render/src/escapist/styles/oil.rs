//! Oil: short, bristly strokes along a swirling grain. Each catch lights a star for them to circle.

use glam::Vec2;
use raster::colour::{self, WHITE};
use raster::two_d::{Coat, Disc, Streak};
use sim_kit::math;

use super::scheme::Scheme;
use super::style::{PaintContext, Style};
use crate::escapist::geometry::direction;

const MOST_STARS: usize = 7;
/// The usual radius of a star's light, in units.
const HALO: f32 = 75.0;
const STROKES_PER_TICK: u32 = 4;

pub(super) struct Oil {
    /// Each with the radius of its light.
    stars: Vec<Disc>,
}

impl Oil {
    pub(super) fn new() -> Self {
        Self { stars: Vec::with_capacity(MOST_STARS) }
    }

    /// The direction of strokes at a place, and how much starlight falls there.
    fn grain(&self, at: Vec2, scheme: &Scheme) -> (Vec2, f32) {
        let wave = at / scheme.unit / 150.0;
        let bend = 0.6 * math::sin(wave.x + 0.6 * wave.y) + 2.0 * (scheme.shade(at) - 0.5);
        let (mut grain, mut light) = (direction(0.8 * bend), 0.0_f32);
        for star in &self.stars {
            let offset = (at - star.centre) / star.radius;
            let far = offset.length_squared();
            grain += offset.perp() * (9.0 / (0.05 + far * far));
            light = light.max(1.0 - offset.length() / 1.3);
        }
        (grain.normalize_or(Vec2::X), light)
    }

    fn stroke(&self, at: Vec2, context: &mut PaintContext<'_>) {
        let scheme = context.scheme;
        let (grain, light) = self.grain(at, scheme);
        let shade = 0.7 * scheme.shade(at) - 0.05 + context.jitter(0.22);
        let shade = math::lerp(shade, 1.0 + context.jitter(0.25), math::ease(1.3 * light));
        let depth = (0.3 - shade + context.jitter(0.3)).clamp(0.0, 0.7);
        let paint = colour::mix(scheme.palette.at(shade), scheme.palette.night, depth);

        // A bent spine, from the grain at its middle and toward either end.
        let reach = context.rng.between(10.0, 22.0) * (1.0 - 0.6 * light) * scheme.unit;
        let slip = direction(context.jitter(0.2));
        let end = |way: f32| {
            at + slip.rotate(self.grain(at + grain * (way * reach / 2.0), scheme).0) * (way * reach)
        };
        let spine = [end(-1.0), at, end(1.0)];
        let half_width = context.rng.between(2.4, 4.2) * scheme.unit;
        let mut bristle = |offset: Vec2, radius: f32, coat: Coat| {
            let disc =
                |at: Vec2, size: f32| Disc { centre: at + offset * size, radius: radius * size };
            let (middle, ends) = (disc(spine[1], 1.0), [disc(spine[0], 0.8), disc(spine[2], 0.45)]);
            ends.into_iter().for_each(|end| context.canvas.draw(Streak::new(middle, end), coat));
        };
        if scheme.coarse {
            return bristle(Vec2::ZERO, half_width, Coat::paint(paint, 1.0));
        }
        let shadow = Coat::paint(colour::mix(paint, scheme.palette.night, 0.6), 0.45);
        bristle(Vec2::new(0.5, 1.0) * scheme.unit, half_width, shadow);
        bristle(Vec2::ZERO, half_width, Coat::paint(paint, 1.0));
        for (side, tint, share) in
            [(-0.55, WHITE, 0.2), (0.05, scheme.palette.night, 0.13), (0.5, WHITE, 0.08)]
        {
            let ridge = Coat::paint(colour::mix(paint, tint, share), 1.0);
            bristle(grain.perp() * (side * half_width), 0.16 * half_width, ridge);
        }
    }
}

impl Style for Oil {
    fn paint(&mut self, context: &mut PaintContext<'_>) {
        for _ in 0..STROKES_PER_TICK {
            let at = context.spatter(120.0 + 900.0 * context.progress.min(0.4)).at;
            self.stroke(at, context);
        }
        if let Some(&star) = self.stars.get(context.age as usize % (2 * MOST_STARS)) {
            let offset = Vec2::new(context.jitter(1.6), context.jitter(1.6)) * star.radius;
            self.stroke(star.centre + offset, context);
        }
    }

    fn mark_catch(&mut self, at: Vec2, context: &mut PaintContext<'_>) {
        let room = 3.6 * HALO * context.scheme.unit;
        if self.stars.len() < MOST_STARS
            && self.stars.iter().all(|star| star.centre.distance(at) > room)
        {
            let radius = HALO * context.scheme.unit * context.rng.between(0.55, 1.15);
            self.stars.push(Disc { centre: at, radius });
        }
    }
}
