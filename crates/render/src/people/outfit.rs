//! What people wear.

use raster::Colour;
use raster::colour::{Tone, from_tone, tone};

use crate::daylight::ACCENT;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cut {
    Trousers,
    /// Wide trousers, and sleeves to match.
    Loose,
    Skirt,
    Coat,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Headwear {
    Fedora,
    Cap,
    Bun,
    Ponytail,
    Curls,
    WideBrim,
}

#[derive(Clone, Copy)]
pub(crate) struct Outfit {
    pub(super) cut: Cut,
    pub(super) headwear: Headwear,
    /// Whoever the scene is about wears the accent, and a scarf.
    pub(crate) is_lead: bool,
    top: Tone,
    bottom: Tone,
    skin: Tone,
}

/// An outfit's colours in some light.
#[derive(Clone, Copy)]
pub(crate) struct Dyes {
    pub(crate) top: Colour,
    pub(crate) bottom: Colour,
    pub(crate) skin: Colour,
    /// Hair, hats and shoes.
    pub(crate) dark: Colour,
    pub(crate) scarf: Colour,
}

#[rustfmt::skip]
const OUTFITS: [(Cut, Headwear, [u32; 3]); 6] = [
    (Cut::Trousers, Headwear::Fedora, [0x8f_a6d8, 0x3a_4470, 0xc8_9878]),
    (Cut::Skirt, Headwear::Ponytail, [0x4f_a8a8, 0x3c_8c98, 0xe0_b090]),
    (Cut::Loose, Headwear::Cap, [0x80_70c0, 0x40_4878, 0x98_6848]),
    (Cut::Skirt, Headwear::Bun, [0xb0_78b0, 0x90_5ca0, 0xb8_8060]),
    (Cut::Trousers, Headwear::Curls, [0x68_a0d0, 0x50_5890, 0x88_5c40]),
    (Cut::Coat, Headwear::WideBrim, [0x58_78b0, 0x38_3c60, 0xd8_a888]),
];

impl Outfit {
    /// One of six. Those with neighbouring numbers differ in outline.
    pub(crate) fn numbered(number: usize, is_lead: bool) -> Self {
        let (cut, headwear, colours) = OUTFITS[number % OUTFITS.len()];
        let [top, bottom, skin] = colours.map(tone);
        Self { cut, headwear, is_lead, top, bottom, skin }
    }

    /// Trousers, short sleeves and a ponytail, with no scarf to catch in anything.
    pub(crate) fn for_sport() -> Self {
        Self { headwear: Headwear::Ponytail, ..Self::numbered(4, false) }
    }

    /// Its colours under a light. The accent glows a little by itself.
    pub(crate) fn under(&self, light: Tone) -> Dyes {
        let glowing = |share: f32| ACCENT * (light * 0.7 + share).min(Tone::ONE);
        let warm_bottom = self.is_lead && self.cut == Cut::Skirt;
        Dyes {
            top: from_tone(if self.is_lead {
                glowing(0.7) * Tone::new(1.0, 0.74, 0.7)
            } else {
                self.top * light
            }),
            bottom: from_tone(if warm_bottom {
                glowing(0.64) * Tone::new(1.0, 0.64, 0.66)
            } else {
                self.bottom * light
            }),
            skin: from_tone(self.skin * light * Tone::new(0.62, 0.6, 0.85)),
            dark: from_tone(tone(0x38_3458) * light),
            scarf: from_tone(glowing(0.85) + Tone::new(0.0, 0.14, 0.08)),
        }
    }
}

impl Dyes {
    /// With nothing so dark that it would be lost on a dark ground.
    pub(crate) fn plain(self) -> Self {
        let lifted = |colour| raster::colour::mix(colour, self.top, 0.55);
        Self { bottom: lifted(self.bottom), dark: lifted(self.dark), ..self }
    }
}
