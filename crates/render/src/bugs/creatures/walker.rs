//! A beetle that walks after a bug. The bug hops from cell to cell, and the beetle has to turn.

use glam::Vec2;
use pixel_bugs::Bug;
use raster::Canvas;
use raster::colour::{Tone, from_tone, mix_tones, tone};
use raster::curves::sine;
use raster::two_d::{Coat, Disc, Glow};
use sim_kit::math;

use super::beetle::Beetle;
use crate::bugs::divided_picture::{Placement, place_of};
use crate::daylight::{ACCENT, DAY};

const CRUISER: Tone = tone(0x9c_ccf0);
const TWIRLER: Tone = tone(0xf0_78b8);

/// A bug as it was seen in one tick. Places and lengths are in cells.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    pub(super) at: Vec2,
    pub(super) is_scout: bool,
    pub(super) turns: Option<[f32; 8]>,
    pub(super) has_beetle: bool,
}

impl Sighting {
    pub(super) fn of(Bug { position, scout, turns, .. }: Bug) -> Self {
        Self { at: place_of(position), is_scout: scout, turns, has_beetle: false }
    }

    /// Amber if it jitters, blue as far as it goes straight, and pink as far as it turns one way.
    pub(super) fn shell(&self) -> Tone {
        let Some(odds) = self.turns.filter(|_| !self.is_scout) else {
            return if self.is_scout { CRUISER } else { ACCENT };
        };
        let twirl = (odds[1..4].iter().sum::<f32>() - odds[5..].iter().sum::<f32>()).abs();
        mix_tones(
            mix_tones(ACCENT, TWIRLER, math::ease(3.0 * twirl - 0.7)),
            CRUISER,
            math::ease(3.3 * odds[0] - 0.9),
        )
    }
}

#[derive(Clone, Copy)]
pub(super) struct Walker {
    /// Its bug as last seen, and where that was in the list.
    pub(super) bug: Sighting,
    pub(super) slot: usize,
    pub(super) at: Vec2,
    pub(super) heading: Vec2,
    /// In strides.
    gait: f32,
    /// Its share of the full length.
    pub(super) growth: f32,
}

impl Walker {
    pub(super) fn new(bug: Sighting, slot: usize, growth: f32) -> Self {
        let heading = Vec2::from(math::sin_cos(2.4 * slot as f32));
        Self { bug, slot, at: bug.at, heading, gait: 0.0, growth }
    }

    /// `aside` is how far the crowd pushes it from its bug, and `length` a grown beetle's.
    pub(super) fn advance(&mut self, aside: Vec2, length: f32) {
        let way = (self.bug.at + aside - self.at) / length;
        let distance = way.length();
        let most = 0.02 + 0.16 * distance.min(2.0);
        let turn = math::atan2(self.heading.perp_dot(way), self.heading.dot(way));
        let turn = (0.2 * turn).clamp(-most, most);
        let (sin, cos) = math::sin_cos(turn);
        self.heading = self.heading.rotate(Vec2::new(cos, sin)).normalize();
        // It never quite stands still: it mills about its bug.
        let step = 0.006 + self.heading.dot(way).max(0.0) * (0.035 + 0.02 * distance).min(0.5);
        self.at += self.heading * step * length;
        self.gait = (self.gait + (3.0 * step + 0.5 * turn.abs()).min(0.14)).fract();
        self.growth = (self.growth + 0.004).min(1.0);
    }

    /// `length` is a grown beetle's, in pixels.
    pub(super) fn beetle(&self, placement: Placement, length: f32) -> Beetle {
        Beetle {
            centre: placement.pixel(self.at),
            heading: self.heading,
            size: 0.5 * length * self.growth,
            swing: sine(self.gait),
            legs: 1.0,
            shell: self.bug.shell(),
        }
    }
}

/// Draws a beetle's shadow, which parts it from the picture.
pub(super) fn draw_shadow(
    &Beetle { centre, size, .. }: &Beetle,
    opacity: f32,
    canvas: &mut Canvas<'_>,
) {
    let shadow = Disc { centre: centre + Vec2::new(0.15, 0.2) * size, radius: 1.2 * size };
    canvas.draw(Glow(shadow), Coat::paint(from_tone(DAY[5].zenith), 0.6 * opacity));
}
