//! Beds of lily pads, and their flowers.

use std::f32::consts::TAU;

use glam::Vec2;
use raster::colour::{Colour, Tone, hexes, mix_tones};
use raster::two_d::Disc;
use sim_kit::Rng;

use super::planner::{GREENS, Planner};
use crate::escapist::geometry::{any_direction, direction};
use crate::escapist::pond::things::{Form, Layer, Thing};

/// The grown pads and the flowers in each bed.
const BEDS: [(u32, usize); 3] = [(11, 2), (7, 1), (4, 1)];
/// The small pads that stray from each.
const YOUNG: u32 = 3;
const WITHERED: [Colour; 2] = hexes([0x4a7a3c, 0xb08a4a]);
/// Petals are brighter than white, to hold their own in moonlight.
const PALE: Tone = Tone::new(1.2, 1.04, 1.0);
const GOLD: Tone = Tone::new(1.5, 1.15, 0.4);

impl Planner {
    /// A bed near each of some places on the bank.
    pub(super) fn lilies(&mut self, banks: [Vec2; 3]) {
        let middle = self.water.size / 2.0;
        // No pad may hide the moon.
        let mut taken = vec![Disc { centre: self.water.moon, radius: 80.0 }];
        for (bank, (grown, _)) in banks.into_iter().zip(BEDS) {
            let heart = bank.lerp(middle, self.rng.between(0.03, 0.12));
            for number in 0..grown {
                let radius =
                    self.rng.between(0.8, 1.1) * (52.0 - 28.0 * number as f32 / grown as f32);
                let room = self.rng.between(0.82, 1.1);
                self.pad(heart, radius, room, &mut taken);
            }
            for _ in 0..YOUNG {
                let radius = self.rng.between(11.0, 20.0);
                self.pad(heart, radius, 1.5, &mut taken);
            }
        }
        for (bank, (_, flowers)) in banks.into_iter().zip(BEDS) {
            self.flowers(bank.lerp(middle, 0.16), flowers, &mut taken[1..]);
        }
    }

    /// A pad as near to `heart` as it can lie. At a `room` of 1 it just touches others.
    fn pad(&mut self, heart: Vec2, radius: f32, room: f32, taken: &mut Vec<Disc>) {
        let mut tries = (0..200).map(|far| heart + any_direction(&mut self.rng) * far as f32 * 2.0);
        let is_clear = |at: &Vec2| {
            taken.iter().all(|other| at.distance(other.centre) > (radius + other.radius) * room)
        };
        let Some(centre) = tries.find(is_clear) else { return };
        taken.push(Disc { centre, radius });
        let brightness = self.rng.between(0.8, 1.1);
        let colours = if self.rng.chance(0.15) { &[WITHERED][..] } else { &GREENS };
        let veins = (radius * self.scale / 20.0 - 0.3).clamp(0.0, 1.0);
        let pad = Thing {
            form: Form::Pad { notch: self.rng.between(0.05, 0.2), veins },
            layer: Layer::Afloat,
            centre,
            axis: any_direction(&mut self.rng),
            half: Vec2::new(1.04, 0.97) * radius,
            colours: self.shade_of(colours, brightness),
            blur: 0.0,
        };
        self.cast_shadow(&pad, 0.62);
        self.float(pad, 4.0, 0.6);
    }

    /// Flowers at the rims of pads that lie near a place.
    fn flowers(&mut self, near: Vec2, count: usize, pads: &mut [Disc]) {
        pads.sort_by(|a, b| a.centre.distance(near).total_cmp(&b.centre.distance(near)));
        for (number, pad) in pads.iter().step_by(3).take(count).enumerate() {
            let outward = (pad.centre - pads[0].centre).normalize_or(Vec2::X);
            let radius = if number == 0 {
                self.rng.between(36.0, 44.0)
            } else {
                self.rng.between(25.0, 32.0)
            };
            let reach = if number == 0 { 0.2 } else { 0.8 };
            self.flower(pad.centre + outward * pad.radius * reach, radius);
        }
    }

    fn flower(&mut self, centre: Vec2, radius: f32) {
        let hue = mix_tones(self.blossom * self.blossom * 1.15, PALE, self.rng.between(0.0, 0.2));
        let petals = |paler: f32| {
            [mix_tones(hue, PALE, paler * 0.3) * 0.85, mix_tones(hue, PALE, 0.3 + paler * 0.55)]
        };
        // From the outside in: how many blades, their length, half width and shadow, and colours.
        let rings = [
            (11, 1.0, 0.19, 0.5, petals(0.0)),
            (11, 0.84, 0.17, 0.26, petals(0.4)),
            (8, 0.64, 0.15, 0.22, petals(0.8)),
            (7, 0.46, 0.12, 0.2, petals(1.0)),
            (17, 0.29, 0.035, 0.08, [GOLD * Tone::new(0.9, 0.6, 0.4), GOLD]),
            (9, 0.16, 0.04, 0.08, [GOLD * 0.8, GOLD * 1.1]),
        ];
        let mut turn = self.rng.unit();
        for (count, length, width, shadow, colours) in rings {
            turn += 0.5 / count as f32;
            for petal in 0..count {
                let outward =
                    self.astray(direction((turn + petal as f32 / count as f32) * TAU), 0.06);
                let along = outward * length * radius * self.rng.between(0.93, 1.05);
                let petal = Thing::blade(centre, along, width * radius, 0.0, 0.35, colours);
                self.float(petal, radius * 0.09, shadow);
            }
        }
    }
}

/// A pad that is no part of any plan. For a place in units from its middle, it gives how far that
/// is inside it, and its colour by a moon that is straight ahead.
pub(in crate::escapist) fn loose_pad(
    radius: f32,
    rng: &mut Rng,
) -> impl Fn(Vec2) -> (f32, Tone) + use<> {
    let (notch, axis) = (rng.between(0.08, 0.2), any_direction(rng));
    let pad = Thing {
        form: Form::Pad { notch, veins: 1.0 },
        layer: Layer::Afloat,
        centre: Vec2::ZERO,
        axis,
        half: Vec2::splat(radius),
        colours: GREENS[rng.below(GREENS.len() as u32) as usize].map(Colour::tone),
        blur: 0.0,
    };
    move |at| {
        let spot = pad.on_pad(Vec2::new(axis.x, -axis.y).rotate(at) / radius, 0.0, notch, 0.9);
        let facing = 0.88 - 0.62 * axis.rotate(spot.slope).y;
        (
            spot.inside,
            spot.colour * facing * Tone::new(0.42, 0.5, 0.66) + Tone::new(0.03, 0.05, 0.11),
        )
    }
}
