use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng as _;

/// A seeded random generator whose numbers never change from one release to the next.
///
/// The bits come from PCG32. Ranges and floats are made from them here, because the `rand`
/// crates allow theirs to change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rng(Pcg32);

impl Rng {
    /// A generator for one purpose. Different `stream`s of one seed are unrelated, so
    /// decoration can draw numbers without disturbing the rules.
    pub fn new(seed: u64, stream: u64) -> Self {
        // PCG's own streams are correlated when they share a state.
        Self(Pcg32::new(scramble(seed ^ scramble(stream)), stream))
    }

    /// 32 random bits.
    #[inline]
    pub fn next_u32(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// 64 random bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        let low = u64::from(self.next_u32());
        u64::from(self.next_u32()) << 32 | low
    }

    /// A whole number from 0 up to but not including `bound`; 0 if `bound` is 0.
    /// No value is favoured by more than one part in 2³².
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u128::from(self.next_u64()) * u128::from(bound)) >> 64) as u32
    }

    /// A number from 0 up to but not including 1.
    #[inline]
    pub fn unit(&mut self) -> f32 {
        (self.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// A number from `low` to `high`.
    #[inline]
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// True with the given probability, from 0 to 1.
    #[inline]
    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }
}

pub(crate) const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// One step of SplitMix64: every bit of the input reaches every bit of the output.
pub(crate) fn scramble(value: u64) -> u64 {
    let mut z = value.wrapping_add(GOLDEN_RATIO);
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}
