//! Silk and mandala: strands trail a runner on springs of graded stiffness, so that they fan out
//! in each turn and gather again on the straight.

use std::f32::consts::TAU;

use glam::Vec2;
use raster::two_d::{Coat, Thread};
use sim_kit::{Rng, math};

use super::follower::Follower;
use super::style::{PaintContext, Style};
use crate::escapist::geometry::direction;

struct Skein<const STRANDS: usize>([Follower; STRANDS]);

impl<const STRANDS: usize> Skein<STRANDS> {
    fn new() -> Self {
        Self([Follower::default(); STRANDS])
    }

    /// Pulls the strands toward `target`. Each tells `lay` its piece of this tick, and where it
    /// lies in the skein, from 0 to 1.
    fn pull(
        &mut self,
        target: Vec2,
        rates: [f32; 2],
        age: u32,
        mut lay: impl FnMut(Vec2, Vec2, f32),
    ) {
        if age == 0 {
            self.0.fill(Follower::resting(target));
        }
        for (number, strand) in self.0.iter_mut().enumerate() {
            let (from, across) = (strand.at, number as f32 / (STRANDS - 1) as f32);
            strand.follow(target, math::lerp(rates[0], rates[1], across), 0.3);
            lay(from, strand.at, across);
        }
    }
}

pub(super) struct Silk([Skein<72>; 2]);

impl Silk {
    pub(super) fn new() -> Self {
        Self([Skein::new(), Skein::new()])
    }
}

impl Style for Silk {
    fn paint(&mut self, context: &mut PaintContext<'_>) {
        let scheme = context.scheme;
        let strength = 0.2 * (1.0 - 0.6 * context.progress);
        for (number, (skein, brush)) in self.0.iter_mut().zip(context.brushes).enumerate() {
            let slowest = [0.009, 0.012][number];
            let shade = scheme.shade(skein.0[36].at);
            skein.pull(brush.at, [slowest, slowest * 1.55], context.age, |from, to, across| {
                let colour = scheme.palette.at(0.8 * shade + 0.3 * (across - 0.5));
                let thread = Thread::new(from, to, 0.9 * scheme.unit);
                context.canvas.draw(thread, Coat::light(colour, strength));
            });
        }
    }
}

pub(super) struct Mandala {
    skein: Skein<16>,
    petals: u32,
    /// The radius at which the colours reach their deepest, as a share of the half diagonal.
    spread: f32,
}

impl Mandala {
    pub(super) fn new(rng: &mut Rng) -> Self {
        Self { skein: Skein::new(), petals: 6 + 2 * rng.below(3), spread: rng.between(0.8, 1.1) }
    }
}

impl Style for Mandala {
    fn paint(&mut self, context: &mut PaintContext<'_>) {
        let (scheme, petals) = (context.scheme, self.petals);
        let (middle, turn) = (scheme.size / 2.0, direction(TAU / petals as f32));
        let strength = 1.5 / petals as f32 * (1.0 - 0.6 * context.progress);
        let reach = middle.length() * self.spread;
        self.skein.pull(
            context.brushes[0].at - middle,
            [0.0075, 0.0086],
            context.age,
            |from, to, across| {
                let colour = scheme.palette.at(0.8 - 1.0 * to.length() / reach + 0.15 * across);
                // Strands crowd together near the middle, and would burn it out.
                let coat = Coat::light(colour, strength * (0.65 + 1.1 * to.length() / reach));
                let (mut from, mut to) = (from, to);
                for _ in 0..petals {
                    for mirror in [Vec2::ONE, Vec2::new(-1.0, 1.0)] {
                        let ends = [from, to].map(|end| middle + end * mirror);
                        context.canvas.draw(Thread::new(ends[0], ends[1], 0.8 * scheme.unit), coat);
                    }
                    (from, to) = (turn.rotate(from), turn.rotate(to));
                }
            },
        );
    }
}
