//! Who wears what.

use raster::colour::{self, Colour, hex, hexes, hsv};
use skeleton_tree::{Dancer, Part};

/// The colour of outlines.
pub const INK: Colour = hex(0x16_1026);
const CREAM: Colour = hex(0xff_f6e6);

/// Shirt, trousers and skin.
const OUTFITS: [[Colour; 3]; 6] = [
    hexes([0xff_c928, 0x2f_7bf5, 0xff_d0a6]),
    hexes([0xff_5c8a, 0xf1_ecff, 0xb0_7448]),
    hexes([0x2f_e0b0, 0x9a_62f5, 0xe8_ac7c]),
    hexes([0xff_8438, 0x22_b8c8, 0x94_5e3c]),
    hexes([0x5c_c8ff, 0xf0_4a54, 0xff_dcc0]),
    hexes([0xb8_ec48, 0xe0_58c8, 0xcc_8e5e]),
];

/// The colour of a figure that is no person.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colouring {
    hue: f32,
    saturation: f32,
    /// How far apart the hues of its variations are.
    spread: f32,
}

impl Colouring {
    /// That of a built-in figure's name or a file's. A cat keeps its colour as `cat-2.ron`.
    pub fn of(name: &str) -> Self {
        let file = name.rsplit(['/', '\\']).next().unwrap_or_default();
        let (hue, saturation, spread) = match file.split(['.', '-']).next().unwrap_or_default() {
            "flamingo" => (0.94, 0.52, 0.05),
            "octopus" => (0.77, 0.55, 0.3),
            "cat" => (0.1, 0.72, 0.47),
            "crab" => (0.015, 0.74, 0.05),
            _ => (0.07, 0.66, 0.42),
        };
        Self { hue, saturation, spread }
    }
}

/// The colour of each part of a dancer.
#[derive(Clone, Copy, PartialEq)]
pub struct Costume {
    top: Colour,
    legs: Colour,
    skin: Colour,
    /// Gloves and shoes.
    extremities: Colour,
    trim: Colour,
    /// Whether it is built like a person, and so has hair and clothes.
    pub(super) is_person: bool,
}

impl Costume {
    /// `variation` tells apart dancers who have the same figure.
    pub fn new(dancer: &Dancer<'_>, colouring: Colouring, variation: usize) -> Self {
        let has_line = |wanted: Part| {
            let mut segments = dancer.parts.iter().zip(dancer.figure.segments());
            segments.any(|(&part, segment)| part == wanted && segment.length > 0.0)
        };
        if [Part::Body, Part::Arm, Part::Neck].into_iter().all(has_line) && !has_many_legs(dancer) {
            let [top, legs, skin] = OUTFITS[variation % OUTFITS.len()];
            return Self { top, legs, skin, extremities: CREAM, trim: top, is_person: true };
        }
        let Colouring { hue, saturation, spread } = colouring;
        let turn = variation.div_ceil(2) as f32 * if variation % 2 == 1 { 1.0 } else { -0.6 };
        let hue = hue + turn * spread;
        let coat = hsv(hue, saturation, 1.0);
        Self {
            top: coat,
            legs: hsv(hue - 0.01, saturation + 0.06, 0.9),
            skin: coat,
            extremities: colour::mix(coat, CREAM, 0.7),
            trim: colour::mix(coat, CREAM, 0.25),
            is_person: false,
        }
    }

    pub(super) fn colour(&self, part: Part, is_circle: bool) -> Colour {
        match part {
            Part::Arm if is_circle && self.is_person => self.extremities,
            Part::Foot => self.extremities,
            Part::Leg => self.legs,
            Part::Neck | Part::Head => self.skin,
            Part::Trim => self.trim,
            _ => self.top,
        }
    }
}

/// Whether it stands on more than two legs, and so is no person even with arms.
pub(super) fn has_many_legs(dancer: &Dancer<'_>) -> bool {
    let segments = dancer.parts.iter().zip(dancer.figure.segments());
    let starts_leg = segments.filter(|&(&part, segment)| {
        part == Part::Leg && segment.parent.is_some_and(|up| dancer.parts[up] != Part::Leg)
    });
    starts_leg.count() > 2
}
