use super::{Colour, mix};

/// Two or more evenly spaced colours, and all that lie between them.
#[derive(Clone, Copy, Debug)]
pub struct Ramp<'a>(pub &'a [Colour]);

impl Ramp<'_> {
    /// The colour a share of the way along, from 0 to 1.
    #[inline]
    pub fn at(self, share: f32) -> Colour {
        self.at_step(share * (self.0.len() - 1) as f32)
    }

    /// The colour at a place that is counted in colours: 1.5 is between the second and third.
    #[inline]
    pub fn at_step(self, place: f32) -> Colour {
        let step = (place as usize).min(self.0.len() - 2);
        mix(self.0[step], self.0[step + 1], place - step as f32)
    }
}

#[test]
fn a_ramp_passes_through_its_colours_and_stops_at_its_ends() {
    let colours = super::hexes([0x00_0000, 0x00_0080, 0x80_0080]);
    let found = [-1.0, 0.25, 0.5, 0.75, 9.0].map(|share| Ramp(&colours).at(share));
    assert_eq!(found, super::hexes([0, 0x40, 0x80, 0x40_0080, 0x80_0080]));
}
