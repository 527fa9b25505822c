//! Loose pads and petals. They drift, and the fish push them about.

use chase_boids::State;
use glam::Vec2;
use raster::colour::{from_tone, hex};
use raster::two_d::{Coat, Haze, Limb, Lit};
use sim_kit::Rng;

use super::pads::{PadPictures, RADII};
use super::surface::Surface;
use crate::cycle::wave;
use crate::daylight::DAY;
use crate::escapist::geometry::{any_direction, direction, place};

const PETALS: usize = 9;
/// Petals leave the world by this share of it before they come in on the other side.
const MARGIN: f32 = 0.02;

#[derive(Clone, Copy)]
pub(super) struct Floater {
    /// In shares of the world, as is the place that a pad is rooted at.
    pub(super) at: Vec2,
    root: Option<Vec2>,
    /// In units of the classic world.
    motion: Vec2,
    radius: f32,
    angle: f32,
    spin: f32,
}

/// The pads come first.
pub(super) struct Afloat(pub(super) Vec<Floater>);

impl Afloat {
    pub(super) fn new(rng: &mut Rng) -> Self {
        let start = any_direction(rng);
        let floaters = (0..RADII.len() + PETALS).map(|number| {
            let pad = RADII.get(number);
            // In pairs, in the open water.
            let around = direction([0.0, 0.22, 2.3, 2.5, 4.3][number % 5]).rotate(start);
            let root = pad.map(|_| 0.5 + around * rng.between(0.27, 0.33));
            let (at, angle) = (Vec2::new(rng.unit(), rng.unit()), rng.between(0.0, 6.0));
            let radius = pad.copied().unwrap_or(rng.between(4.5, 6.5));
            Floater { at: root.unwrap_or(at), root, motion: Vec2::ZERO, radius, angle, spin: 0.0 }
        });
        Self(floaters.collect())
    }

    pub(super) fn advance(&mut self, state: &State<'_>) {
        let world = Vec2::from(state.world);
        let zoom = (world.element_product() / (1280.0 * 720.0)).sqrt();
        for (number, it) in self.0.iter_mut().enumerate() {
            let eddy = Vec2::new(
                wave(state.tick, 1700, number as f32),
                wave(state.tick, 1130, 2.0 * number as f32),
            );
            // The roots wander too, so that nothing burns in.
            let wander = Vec2::new(wave(state.tick, 50_000, 0.0), wave(state.tick, 31_000, 0.0));
            let (mut push, lightness) = match it.root {
                Some(root) => (
                    (root + 0.05 * wander - it.at) * world / zoom * 0.0005 + eddy * 0.003,
                    0.2 / it.radius,
                ),
                None => ((Vec2::new(0.11, 0.04) + eddy * 0.07) * 0.035, 0.022),
            };
            for runner in state.runners {
                let away = (it.at * world - place(runner)) / zoom;
                let nearness = 1.0 - away.length() / (it.radius + 3.0 * runner.radius / zoom);
                if nearness > 0.0 {
                    let velocity = Vec2::from(runner.velocity).clamp_length_max(6.0);
                    let aside = away.normalize_or_zero();
                    push += (velocity + aside * velocity.length()) * nearness * lightness;
                    it.spin += 0.002 * nearness * aside.perp_dot(velocity);
                }
            }
            it.motion = (it.motion * 0.965 + push).clamp_length_max(2.5);
            it.spin = 0.97 * it.spin + 0.0001 * eddy.x;
            it.angle = (it.angle + it.spin) % std::f32::consts::TAU;
            it.at += it.motion * zoom / world;
            it.at = (it.at + MARGIN).rem_euclid(Vec2::splat(1.0 + 2.0 * MARGIN)) - MARGIN;
        }
    }

    /// The pads' shadows, which go under the fish.
    pub(super) fn draw_shadows(&self, surface: &mut Surface<'_>) {
        for pad in &self.0[..RADII.len()] {
            let (centre, radius) = (
                pixel(pad, surface) + surface.shadows * 13.0 * surface.unit,
                pad.radius * surface.unit,
            );
            let shadow = Limb::new([centre; 2], [radius; 5], [radius; 2], 9.0 * surface.unit);
            surface.draw(Haze(shadow), Coat::paint(from_tone(DAY[5].zenith * 0.6), 0.5));
        }
    }

    pub(super) fn draw(&self, pads: &PadPictures, surface: &mut Surface<'_>) {
        for (number, it) in self.0.iter().enumerate().rev() {
            let (centre, size) = (pixel(it, surface), it.radius * surface.unit);
            let coat = Coat::paint(hex(0xb8_9cc8), 1.0);
            if it.root.is_some() {
                surface.draw(pads.at(number, centre), coat);
                continue;
            }
            let half = direction(it.angle) * 0.6 * size;
            let radii = [0.12, 0.34, 0.48, 0.55, 0.5].map(|share| share * size);
            let petal =
                Limb::new([centre - half, centre + half], radii, [0.3 * size, 0.45 * size], 1.2);
            surface.draw(Lit::new(petal, -0.8 * surface.shadows, hex(0x64_5090)), coat);
        }
    }
}

fn pixel(floater: &Floater, surface: &Surface<'_>) -> Vec2 {
    floater.at * Vec2::new(surface.view.width as f32, surface.view.height as f32)
}
