//! A stained-glass flower: rings of petals, with lead between them.

use std::f32::consts::TAU;

use glam::Vec2;
use raster::colour::{self, Colour, Ramp, WHITE, hex, hexes};
use raster::{Image, Ink};
use sim_kit::{Rng, math};

use super::pick::pick;

const LEAD: Colour = hex(0x1c_1824);

/// From the centre outward.
const PALETTES: [[Colour; 7]; 3] = [
    hexes([0xfff3b0, 0xffc531, 0xf9702e, 0xd42a5b, 0x7b2ea8, 0x2c55c9, 0x17a2c4]),
    hexes([0xfffbe0, 0xffd85c, 0x8fd14a, 0x16a88a, 0x1a72c8, 0x5b3fc0, 0xc2409a]),
    hexes([0xffffff, 0xa8ecff, 0x38aee8, 0x3f55d6, 0xa83cc4, 0xee4f6a, 0xffa53c]),
];

pub(super) fn draw([width, height]: [u32; 2], coarse: bool, rng: &mut Rng) -> Image {
    let size = Vec2::new(width as f32, height as f32);
    let centre = size * Vec2::new(rng.between(0.3, 0.7), rng.between(0.35, 0.65));
    let reach = centre.max(size - centre).length();
    let palette = pick(&PALETTES, rng);
    let (rings, petals) = if coarse { (7, 8) } else { (13, 10 + 2 * rng.below(3)) };
    let twist = rng.between(0.0, TAU);
    let lead = (reach / 230.0).max(0.5);

    let mut image = Image::new(width, height);
    let mut pen = image.pen();
    // From the outside in, so that each ring of petals laps over the roots of the last.
    for ring in (1..=rings).rev() {
        let share = ring as f32 / rings as f32;
        let radius_at = |share: f32| 1.22 * reach * share * (0.55 + 0.45 * share);
        let (tip, root) =
            (radius_at(share), radius_at((ring as f32 - 2.1).max(0.0) / rings as f32));
        let count = petals * [1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 3][ring - 1];
        let half = TAU / count as f32 / 2.0;
        for petal in 0..count {
            let angle = twist + half * (2 * petal + ring as u32 % 2) as f32;
            let at = |radius: f32, turn: f32| {
                let (sin, cos) = math::sin_cos(angle + turn * half);
                (centre + Vec2::new(cos, sin) * radius).to_array()
            };
            let shade = (share * 7.2 - 0.6 + rng.between(-0.45, 0.45)).clamp(0.0, 5.999);
            let tint = Ramp(&palette).at_step(shade);
            // Each petal is two panes, one a little darker, meeting on its midrib.
            for side in [-1.0, 1.0] {
                let edge = (0..=10).map(|step| {
                    let t = step as f32 / 10.0;
                    at(math::lerp(root, tip, t), side * 1.04 * (1.0 - t * t * t))
                });
                let pane: Vec<_> =
                    [at(root, 0.0)].into_iter().chain(edge).chain([at(root, 0.0)]).collect();
                let tint = colour::mix(tint, LEAD, 0.07 + 0.07 * side + rng.between(0.0, 0.08));
                let glow = [colour::mix(tint, LEAD, 0.6), tint, colour::mix(tint, WHITE, 0.4)];
                pen.polygon(&pane, Ink::gradient(at(root, 0.0), at(tip, 0.0), Ramp(&glow)));
                if !coarse {
                    pen.line(&pane[1..12], lead, LEAD);
                    pen.line(&pane[11..], lead * 0.3, LEAD);
                }
            }
        }
    }
    let heart = reach * 0.3 / rings as f32;
    pen.disc(centre.to_array(), heart + lead, LEAD);
    pen.disc(centre.to_array(), heart, palette[1]);
    image
}
