//! Places, directions and sizes, in the world and in pixels.

use std::f32::consts::TAU;

use chase_boids::{Runner, State};
use glam::Vec2;
use raster::View;
use sim_kit::{Rng, math};

pub(super) fn place(runner: &Runner) -> Vec2 {
    Vec2::from(runner.position)
}

/// Pixels to a unit of the world, across and down.
pub(super) fn scale(state: &State<'_>, view: View) -> Vec2 {
    Vec2::new(view.width as f32, view.height as f32) / Vec2::from(state.world)
}

/// Pixels to a unit of the classic world, which is what decoration is measured in.
pub(super) fn true_unit(view: View) -> f32 {
    (view.width as f32 * view.height as f32 / (1280.0 * 720.0)).sqrt()
}

/// The same for strokes, which are bolder among a terminal's few pixels.
pub(super) fn unit(view: View) -> f32 {
    true_unit(view).max(if view.is_coarse() { 0.3 } else { 0.15 })
}

/// The direction at an angle, at length 1.
pub(super) fn direction(angle: f32) -> Vec2 {
    let (sin, cos) = math::sin_cos(angle);
    Vec2::new(cos, sin)
}

pub(super) fn any_direction(rng: &mut Rng) -> Vec2 {
    direction(rng.between(0.0, TAU))
}
