//! The runners as koi: how each holds itself, what it wears, and the light that it gives.

use chase_boids::{Event, Role, Runner, State};
use glam::Vec2;
use raster::colour::{Tone, from_tone, mix_tones, tone};
use raster::two_d::Coat;
use raster::{Quality, View};
use sim_kit::math;

use super::koi::{Koi, MOST_BEND, Markings, Pose};
use super::surface::Surface;
use crate::cycle::wave;
use crate::daylight::{ACCENT, DAY, LAMPLIGHT};
use crate::escapist::crowd::MOST_IN_DETAIL;
use crate::escapist::geometry::{direction, place, scale, true_unit};
use crate::escapist::pond::PondLight;

/// Their grounds and patches. All are cool, so that the escapist alone is warm.
const BREEDS: [[u32; 2]; 6] = [
    [0xe4_e0d0, 0x18_2030],
    [0x90_b8c0, 0xd8_e4dc],
    [0xdc_dcd4, 0x48_6890],
    [0xc8_d0d0, 0x38_4860],
    [0xc8_dcd4, 0x20_6068],
    [0xb8_bcc8, 0xe8_e4dc],
];
/// A body is narrower than the radius that it is drawn with, so this makes it fill its disc.
const SIZE: f32 = 1.18;
/// How much of a fish a leaf hides.
const UNDER_LEAVES: f32 = 0.86;
/// The fastest that a body turns, in radians a tick. Other steerings bounce and jitter.
const MOST_TURN: f32 = 0.3;
/// Of more than this many, a terminal gives hard edges: it is sent each cell that changes.
const MOST_SMOOTH_IN_A_TERMINAL: usize = 20;

#[derive(Clone, Copy)]
struct Fish {
    pose: Pose,
    /// It follows the runner's, so that a fish is seen to grow.
    radius: f32,
    /// How far it has turned to gold, and has come into view, from 0 to 1. A winner has gold to spare.
    gold: f32,
    opacity: f32,
    /// How deep it swims, from 0 to 1. It comes up for speed.
    depth: f32,
}

impl Fish {
    fn new(index: usize, runner: &Runner) -> Self {
        let heading = Vec2::from(runner.velocity).normalize_or(direction(2.4 * index as f32));
        let pose = Pose { heading, bend: 0.0, beat: 0.37 * index as f32, effort: 0.0 };
        let gold = f32::from(runner.role == Role::Escapist);
        Self { pose, radius: runner.radius, gold, opacity: 1.0, depth: 0.5 }
    }

    fn advance(&mut self, runner: &Runner, top_speed: f32, usual_depth: f32) {
        let (pose, velocity) = (&mut self.pose, Vec2::from(runner.velocity));
        let (speed, was) = (velocity.length(), pose.heading);
        let wanted = math::atan2(was.perp_dot(velocity), was.dot(velocity));
        let turn = (0.5 * wanted).clamp(-MOST_TURN, MOST_TURN) * (3.0 * speed).min(1.0);
        pose.heading = direction(turn).rotate(was).normalize();
        let bend = (turn * self.radius / speed.max(1.0)).clamp(-MOST_BEND, MOST_BEND);
        pose.bend += 0.12 * (bend - pose.bend);
        pose.effort += 0.15 * (speed / top_speed - pose.effort);
        pose.beat = (pose.beat + 0.008 + 0.052 * pose.effort).fract();
        self.depth += 0.04 * (usual_depth * math::ease(3.0 - 3.5 * pose.effort) - self.depth);
        self.radius += 0.03 * (runner.radius - self.radius);
        let gilding = if runner.role == Role::Escapist { 0.05 } else { -0.012 };
        self.gold = (self.gold + gilding).clamp(0.0, self.gold.max(1.0));
        self.opacity = (self.opacity + 0.02).min(1.0);
    }

    fn markings(&self, index: usize) -> Markings {
        let [ground, patches] = BREEDS[index % BREEDS.len()].map(tone);
        // The water's own light is blue, so gold has to be given less of that.
        let [gold, amber] = [(LAMPLIGHT, 0.55), (ACCENT, 0.35)]
            .map(|(tone, blue)| tone * Tone::new(1.4, 0.92, blue));
        let pattern = (index as f32 * 0.618_034).fract();
        // Water takes the red first.
        let clarity = 1.0 - Tone::new(0.46, 0.24, 0.1) * (0.15 + 0.85 * self.depth);
        Markings {
            ground: mix_tones(ground * clarity, gold, self.gold),
            patches: mix_tones(patches * clarity, amber, self.gold),
            pattern,
            plainness: 0.5 * (5.0 * pattern).fract() - 0.15,
        }
    }
}

#[derive(Default)]
pub(super) struct School(Vec<Fish>);

impl School {
    pub(super) fn advance(&mut self, state: &State<'_>, events: &[Event]) {
        let are_new = events.contains(&Event::Refresh);
        if are_new || self.0.len() != state.runners.len() {
            let opacity = f32::from(!are_new);
            let fresh = |(index, runner)| Fish { opacity, ..Fish::new(index, runner) };
            self.0.clear();
            self.0.extend(state.runners.iter().enumerate().map(fresh));
        }
        for (index, (fish, runner)) in self.0.iter_mut().zip(state.runners).enumerate() {
            fish.advance(
                runner,
                state.max_speed,
                0.5 + 0.5 * wave(state.tick, 1300, 2.4 * index as f32),
            );
        }
        for event in events {
            if let Event::Catch { catcher, escapist, .. } = *event {
                // The gold passes to the winner, and lingers there.
                (self.0[catcher].gold, self.0[escapist].gold) = (1.9, 0.6);
            }
        }
    }

    /// Each runner's number, place and fish. One that has not been followed swims straight.
    fn all<'a>(&'a self, state: &State<'a>) -> impl Iterator<Item = (usize, Vec2, Fish)> + use<'a> {
        state.runners.iter().take(MOST_IN_DETAIL).enumerate().map(|(index, runner)| {
            let fish = self.0.get(index).copied().unwrap_or_else(|| Fish::new(index, runner));
            (index, place(runner), Fish { gold: fish.gold.min(1.0), ..fish })
        })
    }

    pub(super) fn lights<'a>(
        &'a self,
        state: &State<'a>,
        view: View,
    ) -> impl Iterator<Item = PondLight> + use<'a> {
        // In radii for any fish, and in units for the gold one. Each lit pixel costs power.
        let (own, gold) = match view.quality {
            Quality::Coarse | Quality::Low => (0.0, 70.0),
            Quality::Medium => (0.0, 80.0),
            Quality::High | Quality::Full => (5.5, 130.0),
        };
        let (scale, unit) = (scale(state, view), true_unit(view));
        self.all(state).map(move |(index, at, fish)| {
            let Markings { ground, patches, .. } = Fish { gold: 0.0, ..fish }.markings(index);
            let cool = ground.min(patches) + 0.3;
            PondLight {
                centre: (at - fish.pose.heading * 1.5 * fish.radius) * scale,
                reach: math::lerp(own * fish.radius * scale.x, gold * unit, math::ease(fish.gold)),
                colour: from_tone(mix_tones(cool, mix_tones(ACCENT, LAMPLIGHT, 0.55), fish.gold)),
                strength: math::lerp(0.4 - 0.2 * fish.depth, 0.55, fish.gold) * fish.opacity,
            }
        })
    }

    pub(super) fn draw(&self, state: &State<'_>, surface: &mut Surface<'_>) {
        let Surface { view, scale, unit, shadows, cover, .. } = *surface;
        let koi = |index: usize, at: Vec2, fish: Fish| {
            // Among a terminal's few pixels all are drawn larger.
            let least = if view.is_coarse() { 2.1 } else { 1.2 };
            let size = (SIZE * scale.min_element()).max(least / state.start_radius);
            Koi::new(at * scale, fish.radius * size, fish.pose, fish.markings(index))
        };
        let dark = from_tone(DAY[5].zenith * 0.6);
        for (index, at, fish) in self.all(state).take_while(|_| view.quality > Quality::Low) {
            let shadow = koi(index, at, fish).shadow(shadows * (17.0 - 9.0 * fish.depth) * unit);
            surface.draw(shadow, Coat::paint(dark, 0.62 * fish.opacity));
        }
        let is_hard = view.is_coarse() && state.runners.len() > MOST_SMOOTH_IN_A_TERMINAL;
        let mut canvas = surface.canvas.reborrow().with_hard_edges(is_hard);
        for are_gold in [false, true] {
            for (index, at, fish) in self.all(state).filter(|it| (it.2.gold > 0.0) == are_gold) {
                let hidden = if view.is_coarse() { 0.0 } else { UNDER_LEAVES - 0.25 * fish.gold };
                canvas.draw(
                    cover.over(koi(index, at, fish), hidden),
                    Coat::paint(dark, fish.opacity * (1.0 - 0.12 * fish.depth * (1.0 - fish.gold))),
                );
            }
        }
    }
}
