//! All arithmetic on colours: packed in a word, as fractions, along a ramp, and eight at a time.

pub mod eight;
mod packed;
mod ramp;
mod tone;

pub use packed::{
    BLACK, CLEAR, Colour, WHITE, Weight, blend, channels, hex, hexes, hsv, mean, mix, nearest,
    over, rgb, to_rgba,
};
pub use ramp::Ramp;
pub use tone::{Tone, from_tone, mix_tones, tone};
