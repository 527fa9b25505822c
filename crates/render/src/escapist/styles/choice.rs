//! Which style a painting gets.

use sim_kit::Rng;

use super::scheme::Scheme;
use super::style::Style;
use super::{circuit, glass, oil, pebbles, silk, strings, watercolour};
use crate::escapist::looks::Paint;

impl Paint {
    pub(in crate::escapist) const STYLES: [Self; 8] = [
        Self::Silk,
        Self::Mandala,
        Self::Strings,
        Self::Watercolour,
        Self::Oil,
        Self::Pebbles,
        Self::Glass,
        Self::Circuit,
    ];

    /// The style itself, or for `Random` any style but `last`.
    pub(in crate::escapist) fn choose(self, last: Option<Self>, rng: &mut Rng) -> Self {
        let mut chosen = self;
        while self == Self::Random && (chosen == self || Some(chosen) == last) {
            chosen = Self::STYLES[rng.below(Self::STYLES.len() as u32) as usize];
        }
        chosen
    }

    pub(in crate::escapist) fn suits_paper(self) -> bool {
        matches!(self, Self::Watercolour | Self::Strings)
    }

    pub(in crate::escapist) fn start(
        self,
        scheme: &Scheme,
        rng: &mut Rng,
    ) -> Option<Box<dyn Style>> {
        Some(match self {
            Self::Off | Self::Random => return None,
            Self::Silk => Box::new(silk::Silk::new()),
            Self::Mandala => Box::new(silk::Mandala::new(rng)),
            Self::Strings => Box::new(strings::Strings::default()),
            Self::Watercolour => Box::new(watercolour::Watercolour::new(rng)),
            Self::Oil => Box::new(oil::Oil::new()),
            Self::Pebbles => Box::new(pebbles::Pebbles::new()),
            Self::Glass => Box::new(glass::Glass::new(scheme, rng)),
            Self::Circuit => Box::new(circuit::Circuit::new(scheme)),
        })
    }
}
