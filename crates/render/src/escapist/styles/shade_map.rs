//! How a palette is spread over a picture.

use std::f32::consts::TAU;

use glam::Vec2;
use sim_kit::{Rng, math};

use crate::escapist::geometry::any_direction;

/// A shade for every place: one sweep across the picture, bent by a few waves. Styles take their
/// colours from it, which is what gives runners' scribbles a composition.
#[derive(Clone, Debug)]
pub(in crate::escapist) struct ShadeMap {
    sweep: Vec2,
    /// Each wave's turns across the picture, and its phase.
    waves: [(Vec2, f32); 3],
}

impl ShadeMap {
    pub(in crate::escapist) fn new(rng: &mut Rng) -> Self {
        let sweep = any_direction(rng);
        let wave = |turns: f32| (any_direction(rng) * turns * TAU, rng.between(0.0, TAU));
        Self { sweep: sweep / (sweep.x.abs() + sweep.y.abs()), waves: [0.7, 1.2, 2.1].map(wave) }
    }

    /// The shade, mostly from 0 to 1, at a place given as shares of the width and the height.
    /// A growing `drift` moves the waves.
    pub(super) fn at(&self, place: Vec2, drift: f32) -> f32 {
        let mut shade = 0.46 + 0.85 * self.sweep.dot(place - 0.5);
        for ((wave, phase), height) in self.waves.into_iter().zip([0.15, 0.09, 0.04]) {
            shade += height * math::sin(wave.dot(place) + phase + drift);
        }
        shade
    }
}
