//! The cave's course: where each cross-section lies, and how large it is.

use alloc::vec::Vec;

use glam::Vec3;
use sim_kit::{Rng, math};

use crate::heading::{facing, left_of};
use crate::route::Route;

/// The tunnel never turns further from its axis than this, so it cannot meet itself.
const WIDEST_HEADING: f32 = 1.05;
/// The sections at each end that run straight and level.
const STRAIGHT_SECTIONS: usize = 26;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stretch {
    Passage,
    Narrows,
    Chamber,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Section {
    pub(super) stretch: Stretch,
    /// The middle of the floor.
    pub(super) centre: Vec3,
    pub(super) heading: f32,
    pub(super) half_width: f32,
    pub(super) height: f32,
    pub(super) slope: f32,
}

impl Section {
    pub(super) fn left(&self) -> Vec3 {
        left_of(facing(self.heading))
    }
}

/// `count` sections, `Route::SPACING` apart, that start at `start` and wind along z.
pub(super) fn plan(count: usize, start: Vec3, rng: &mut Rng) -> Vec<Section> {
    let mut sections = stretches(count, rng);
    for _ in 0..24 {
        soften(&mut sections);
    }
    lay_out(&mut sections, start, rng);
    sections
}

fn stretches(count: usize, rng: &mut Rng) -> Vec<Section> {
    let mut sections = Vec::with_capacity(count);
    let mut stretch = Stretch::Passage;
    while sections.len() < count {
        let (length, half_width, height) = match stretch {
            Stretch::Passage => (rng.between(14.0, 24.0), rng.between(2.2, 2.9), 4.4),
            Stretch::Narrows => (rng.between(13.0, 18.0), rng.between(1.35, 1.55), 3.3),
            Stretch::Chamber => (rng.between(20.0, 28.0), rng.between(5.0, 6.8), 7.2),
        };
        let height = height * rng.between(0.97, 1.15);
        let slope = rng.between(-0.13, 0.13) * if stretch == Stretch::Chamber { 0.3 } else { 1.0 };
        let section =
            Section { stretch, centre: Vec3::ZERO, heading: 0.0, half_width, height, slope };
        sections.extend(core::iter::repeat_n(section, (length / Route::SPACING) as usize));
        stretch = match (stretch, rng.chance(0.6)) {
            (Stretch::Passage | Stretch::Narrows, true) => Stretch::Chamber,
            (Stretch::Passage, false) | (Stretch::Chamber, false) => Stretch::Narrows,
            _ => Stretch::Passage,
        };
    }
    sections.truncate(count);
    for end in [0..STRAIGHT_SECTIONS, count - STRAIGHT_SECTIONS..count] {
        for section in &mut sections[end] {
            let stretch = Stretch::Passage;
            *section = Section { stretch, half_width: 2.4, height: 4.2, slope: 0.0, ..*section };
        }
    }
    sections
}

/// Blends each section's size and slope with its neighbours'.
fn soften(sections: &mut [Section]) {
    let mut before = sections[0];
    for index in 1..sections.len() - 1 {
        let (here, after) = (sections[index], sections[index + 1]);
        let mean = |of: fn(&Section) -> f32| (of(&before) + of(&here) + of(&after)) / 3.0;
        sections[index] = Section {
            half_width: mean(|section| section.half_width),
            height: mean(|section| section.height),
            slope: mean(|section| section.slope),
            ..here
        };
        before = here;
    }
}

fn lay_out(sections: &mut [Section], start: Vec3, rng: &mut Rng) {
    let (mut centre, mut heading, mut curvature) = (start, 0.0_f32, 0.0);
    let (mut goal, mut leg) = (0.0_f32, STRAIGHT_SECTIONS as u32);
    let last_bend = sections.len() - 2 * STRAIGHT_SECTIONS;
    for (index, section) in sections.iter_mut().enumerate() {
        (section.centre, section.heading) = (centre, heading);
        if leg == 0 {
            // Bends alternate, except to come back toward the axis.
            let side = if centre.x.abs() > 14.0 { -centre.x.signum() } else { -goal.signum() };
            goal = side * rng.between(0.25, WIDEST_HEADING);
            leg = 14 + rng.below(if section.stretch == Stretch::Narrows { 6 } else { 22 });
        }
        leg -= 1;
        // On a tighter bend the inner wall would fold over.
        let tightest = 0.5 / (section.half_width + 0.6);
        let wanted = if index > last_bend { 0.0 } else { goal };
        let wanted = ((wanted - heading) * 0.3).clamp(-tightest, tightest);
        curvature = math::lerp(curvature, wanted, 0.35);
        heading += curvature * Route::SPACING;
        centre += facing(heading).with_y(section.slope) * Route::SPACING;
    }
}
