//! The numbers of one game: the config with its preset filled in, and what a start drew by lot.

use glam::Vec2;
use sim_kit::{Rng, StateHasher, math};

use crate::{Config, Preset, Runner, Steering};

const CLASSIC_AREA: f32 = 1280.0 * 720.0;
const CLASSIC_SPEED: f32 = 5.0;
const MOST_CLASSIC_RUNNERS: u32 = 40;
const LONGEST_ASPECT: f32 = 1024.0;
/// From this many runners on, they flock.
const CROWD: usize = 200;

// Radii, as multiples of the starting one.
const SMALLEST: f32 = 0.6;
const LARGEST: f32 = 1.8;
const GROWTH: f32 = 0.14;
/// The share of the way back to the starting radius that a tick covers.
const RADIUS_DRIFT: f32 = 1.0 / 6000.0;
/// The share of its speed that the largest runner loses under `size_slows`.
const SIZE_HANDICAP: f32 = 0.45;

#[derive(Clone, Debug)]
pub(crate) struct Rules {
    pub(crate) runners: usize,
    pub(crate) escapists: usize,
    pub(crate) max_speed: f32,
    pub(crate) moods: bool,
    pub(crate) tag: bool,
    pub(crate) steering: Steering,
    pub(crate) pointer: bool,
    size_slows: bool,
    size_drifts: bool,
    pub(crate) start_radius: f32,
    /// The world's size against the classic one, side for side.
    pub(crate) zoom: f32,
    /// What every nudge is multiplied by, so that paths keep their shape at any speed and zoom.
    pub(crate) agility: f32,
    pub(crate) aspect: f32,
    pub(crate) world: Vec2,
}

impl Rules {
    pub(crate) fn draw(config: &Config, aspect: f32, rng: &mut Rng) -> Self {
        let mut between = |fewest: u32, most: u32| fewest + rng.below(most + 1 - fewest);
        // More fish than this are hard to follow.
        let [fewest, most] =
            if config.steering == Steering::Swimming { [7, 14] } else { [2, MOST_CLASSIC_RUNNERS] };
        let (runners, escapists, max_speed, moods) = match config.preset {
            Preset::Classic => (between(fewest, most), 1, CLASSIC_SPEED, false),
            Preset::Deluxe => (between(12, MOST_CLASSIC_RUNNERS), 3, 7.0, false),
            Preset::Swarm => (20_000, 4, 30.0, true),
        };
        let runners = config.runners.unwrap_or(runners);
        let max_speed = config.max_speed.unwrap_or(max_speed);
        // The area grows a little more slowly than the count, so a crowd looks like one.
        let zoom = math::pow(runners as f32 / MOST_CLASSIC_RUNNERS as f32, 0.4).max(1.0);
        let pace = max_speed / CLASSIC_SPEED;
        let steering = match config.steering {
            Steering::Swimming if runners as usize >= CROWD => Steering::Smooth,
            steering => steering,
        };
        // A fish needs some size to be more than a speck.
        let least_radius = if steering == Steering::Swimming { 10.0 } else { 7.0 };
        let mut rules = Self {
            runners: runners as usize,
            // Somebody has to do the chasing.
            escapists: config.escapists.unwrap_or(escapists).min(runners - 1) as usize,
            max_speed,
            moods: config.moods.unwrap_or(moods),
            tag: config.tag,
            steering,
            pointer: config.pointer,
            size_slows: config.size_slows,
            size_drifts: config.size_drifts,
            start_radius: rng.between(least_radius, 11.0),
            zoom,
            agility: pace * (pace / zoom).clamp(0.5, 2.0),
            aspect,
            world: Vec2::ZERO,
        };
        rules.reshape(aspect);
        rules
    }

    pub(crate) fn reshape(&mut self, aspect: f32) {
        self.aspect = aspect.clamp(1.0 / LONGEST_ASPECT, LONGEST_ASPECT);
        let height = math::sqrt(CLASSIC_AREA / self.aspect) * self.zoom;
        self.world = Vec2::new(height * self.aspect, height);
    }

    pub(crate) fn flocks(&self) -> bool {
        self.runners >= CROWD && self.steering == Steering::Smooth
    }

    /// How many times as fast as in the classic game things happen.
    pub(crate) fn pace(&self) -> f32 {
        self.max_speed / CLASSIC_SPEED
    }

    /// The nearest place in the world to one from outside, unless that is no place at all.
    pub(crate) fn pointed_at(&self, place: Option<[f32; 2]>) -> Option<Vec2> {
        let place = Vec2::from(place.filter(|_| self.pointer)?);
        let (low, high) = self.bounds(LARGEST * self.start_radius);
        place.is_finite().then(|| place.clamp(low, high))
    }

    pub(crate) fn top_speed(&self, radius: f32) -> f32 {
        if !self.size_slows {
            return self.max_speed;
        }
        let bigness = (radius / self.start_radius - SMALLEST) / (LARGEST - SMALLEST);
        self.max_speed * (1.0 - SIZE_HANDICAP * bigness.max(0.0))
    }

    /// The corners of the box that a centre stays in. It leaves room to grow after a catch.
    pub(crate) fn bounds(&self, radius: f32) -> (Vec2, Vec2) {
        let margin = radius.max(self.start_radius) + GROWTH * self.start_radius;
        let low = Vec2::splat(margin).min(self.world / 2.0);
        (low, self.world - low)
    }

    pub(crate) fn drifted(&self, radius: f32) -> f32 {
        if self.size_drifts { math::lerp(radius, self.start_radius, RADIUS_DRIFT) } else { radius }
    }

    pub(crate) fn grow(&self, runner: &mut Runner) {
        let start = self.start_radius;
        runner.radius = (runner.radius + GROWTH * start).min(LARGEST * start);
    }

    pub(crate) fn shrink(&self, runner: &mut Runner) {
        let start = self.start_radius;
        runner.radius = (runner.radius - GROWTH * start).max(SMALLEST * start);
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        hasher.unsigned(self.runners as u64);
        hasher.unsigned(self.escapists as u64);
        for variation in [self.moods, self.tag, self.size_slows] {
            hasher.unsigned(variation);
        }
        hasher.floats(&[self.max_speed, self.start_radius, self.aspect]);
        // Settings that are newer than the first release add nothing at their defaults.
        let newer = [self.steering as u8, (!self.size_drifts).into()];
        if newer != [0; 2] {
            hasher.bytes(&newer);
        }
    }
}
