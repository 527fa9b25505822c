//! From a compositor's sizes to pixels.

use smithay_client_toolkit::output::OutputInfo;

/// Pixels to one of the compositor's units, in 120ths as the protocol has it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Scale(pub u32);

impl Scale {
    pub(super) const ONE: Self = Self(120);

    /// An output's scale. It states only a whole one, but its mode and size give away a fraction.
    pub(super) fn of_output(info: &OutputInfo, may_be_fraction: bool) -> Self {
        let mode = info.modes.iter().find(|mode| mode.current).filter(|_| may_be_fraction);
        let found =
            mode.zip(info.logical_size).and_then(|(it, size)| Self::between(it.dimensions, size));
        found.unwrap_or(Self(Self::ONE.0.saturating_mul(info.scale_factor.max(1) as u32)))
    }

    /// The longer sides are compared, as the output may be turned.
    fn between(pixels: (i32, i32), units: (i32, i32)) -> Option<Self> {
        let [pixels, units] = [pixels, units].map(|(width, height)| i64::from(width.max(height)));
        let scale = (120 * pixels + units / 2).checked_div(units)?;
        u32::try_from(scale).ok().filter(|&scale| scale > 0).map(Self)
    }

    pub(super) fn whole(self) -> i32 {
        (self.0 / Self::ONE.0) as i32
    }

    /// A size in pixels, with halves rounded up as the compositor rounds them, if it can be drawn.
    pub(super) fn pixels(self, size: [u32; 2]) -> Option<[u32; 2]> {
        let [width, height] = size.map(|side| (u64::from(side) * u64::from(self.0) + 60) / 120);
        formats::size::check(width, height).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_round_as_the_protocol_says() {
        assert_eq!(Scale(156).pixels([1476, 830]), Some([1919, 1079]));
        assert_eq!(Scale(156).pixels([5, 15]), Some([7, 20]));
        assert_eq!(Scale(180).pixels([100, 50]), Some([150, 75]));
        assert_eq!(Scale::ONE.pixels([0, 50]), None);
        assert_eq!(Scale(u32::MAX).pixels([u32::MAX; 2]), None);
    }

    #[test]
    fn a_fraction_is_found_on_a_turned_output_too() {
        assert_eq!(Scale::between((1920, 1080), (1476, 830)), Some(Scale(156)));
        assert_eq!(Scale::between((1200, 800), (400, 600)), Some(Scale(240)));
        assert_eq!(Scale::between((1200, 800), (0, 0)), None);
    }
}
