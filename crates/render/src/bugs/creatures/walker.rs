//! A firefly that follows a bug. The bug hops from cell to cell, and the firefly has to turn.

use glam::Vec2;
use pixel_bugs::Bug;
use raster::Canvas;
use raster::colour::{Tone, from_tone, mix_tones, tone};
use raster::curves::{sine, unit};
use raster::noise::speckle;
use raster::two_d::{Coat, Disc, Glow};
use sim_kit::math;

use super::firefly::Firefly;
use crate::bugs::divided_picture::{Placement, place_of};

/// The places that a tail passes through.
const TRACK: usize = 7;
/// The house accent, a little yellower, since light of that colour turns pink over a blue sky.
const AMBER: Tone = tone(0xff_a83a);
const SCOUT: Tone = tone(0xff_e8a0);
const CRUISER: Tone = tone(0x9c_ccf0);
const TWIRLER: Tone = tone(0xf0_78b8);

/// A bug as it was seen in one tick. Places and lengths are in cells.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    pub(super) at: Vec2,
    pub(super) is_scout: bool,
    pub(super) turns: Option<[f32; 8]>,
    pub(super) is_followed: bool,
}

impl Sighting {
    pub(super) fn of(Bug { position, scout, turns, .. }: Bug) -> Self {
        Self { at: place_of(position), is_scout: scout, turns, is_followed: false }
    }

    /// Pale for a scout. Otherwise amber if it jitters, blue as far as it goes straight, and
    /// pink as far as it turns one way.
    pub(super) fn lamp(&self) -> Tone {
        let Some(odds) = self.turns.filter(|_| !self.is_scout) else {
            return if self.is_scout { SCOUT } else { AMBER };
        };
        let twirl = (odds[1..4].iter().sum::<f32>() - odds[5..].iter().sum::<f32>()).abs();
        mix_tones(
            mix_tones(AMBER, TWIRLER, math::ease(3.0 * twirl - 0.7)),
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
    /// Its share of the usual size. Some are smaller, as if further off.
    build: f32,
    /// From 0 on its feet to 1 in the air.
    flight: f32,
    /// How far its light is lowered, from 0 to 1.
    pub(super) dimness: f32,
    /// In flashes of its light.
    pulse: f32,
    /// Where it has been, the latest first, and how far apart those places are.
    track: [Vec2; TRACK],
    spacing: f32,
}

impl Walker {
    pub(super) fn new(bug: Sighting, slot: usize, growth: f32) -> Self {
        let heading = Vec2::from(math::sin_cos(2.4 * slot as f32));
        Self {
            bug,
            slot,
            at: bug.at,
            heading,
            gait: 0.0,
            growth,
            build: 0.85 + 0.6 * speckle(slot as i32, 2).min(0.25),
            flight: 0.0,
            dimness: 0.0,
            pulse: 0.618 * slot as f32,
            track: [bug.at; TRACK],
            spacing: 1.0,
        }
    }

    /// `aside` is how far the crowd pushes it from its bug, and `length` a grown firefly's.
    pub(super) fn advance(&mut self, aside: Vec2, length: f32, has_footing: bool) {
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
        self.flight = unit(self.flight + if has_footing { -0.05 } else { 0.03 });
        let stride = (3.0 * step + 0.5 * turn.abs() + self.flight).min(0.14);
        self.gait = (self.gait + stride).fract();
        self.pulse = (self.pulse + 0.006).fract();
        self.spacing = 0.45 * length;
        if self.at.distance(self.track[0]) >= self.spacing {
            self.track.rotate_right(1);
            self.track[0] = self.at + self.heading.perp() * 0.15 * length * sine(self.gait);
        }
        self.growth = (self.growth + 0.004).min(1.0);
    }

    /// `length` is a grown one's, in pixels.
    pub(super) fn firefly(&self, placement: Placement, length: f32) -> Firefly {
        let wings = math::ease(self.flight);
        Firefly {
            centre: placement.pixel(self.at),
            heading: self.heading,
            size: 0.5 * length * self.growth * self.build,
            swing: sine(self.gait),
            legs: 1.0 - wings,
            wings,
            lamp: self.bug.lamp(),
            shine: (0.72 + 0.28 * sine(self.pulse)) * (1.0 - self.dimness),
        }
    }

    /// Draws the sparks that it leaves behind, if it is a scout.
    pub(super) fn draw_tail(
        &self,
        placement: Placement,
        length: f32,
        opacity: f32,
        canvas: &mut Canvas<'_>,
    ) {
        if !self.bug.is_scout {
            return;
        }
        let newest = (self.at.distance(self.track[0]) / self.spacing).min(1.0);
        for (index, &at) in self.track.iter().enumerate() {
            let left = 1.0 - (index as f32 + newest) / TRACK as f32;
            let spark = Disc { centre: placement.pixel(at), radius: (0.07 + 0.1 * left) * length };
            let strength = left * (1.0 - self.dimness) * opacity;
            canvas.draw(Glow(spark), Coat::paint(from_tone(SCOUT), strength));
        }
    }
}

/// Draws the light that a firefly sheds.
pub(super) fn draw_halo(firefly: &Firefly, opacity: f32, canvas: &mut Canvas<'_>) {
    let Firefly { size, shine, lamp, .. } = *firefly;
    let (colour, strength) = (from_tone(lamp), shine * opacity);
    let halo = |radius: f32| Glow(Disc { centre: firefly.tail(), radius: radius * size });
    canvas.draw(halo(2.3), Coat::paint(colour, 0.6 * strength));
    canvas.draw(halo(1.4), Coat::light(colour, 0.7 * strength));
}
