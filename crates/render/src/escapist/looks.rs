//! The settings of the picture.

use crate::Look;

sim_kit::settings! {
    /// How a chase is shown.
    pub struct Looks {
        /// The style of the picture.
        #[label("Look", first)]
        look: Look = Look::Modern => { Original: Look::Original };
        /// The style in which the runners paint the screen; auto is off (deluxe: random).
        #[label("Painting style", first)]
        paint: Option<Paint> = None;
    }
}

sim_kit::editions!(Looks);

sim_kit::choices! {
    /// Whether the runners paint, and how.
    pub enum Paint {
        /// They do not.
        Off = "off",
        /// Another style for each painting.
        Random = "random",
        /// Veils of fine, glowing strands.
        Silk = "silk",
        /// Strands mirrored around the middle.
        Mandala = "mandala",
        /// Straight threads stretched between runners.
        Strings = "strings",
        /// Washes that bleed into each other.
        Watercolour = "watercolour",
        /// Thick brush strokes that swirl around each catch.
        Oil = "oil",
        /// Discs that pack ever more tightly.
        Pebbles = "pebbles",
        /// Panes that light up as runners cross them.
        Glass = "glass",
        /// Traces and pads that never cross.
        Circuit = "circuit",
    }
}
