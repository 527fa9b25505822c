use crate::rng::{GOLDEN_RATIO, Rng, scramble};

/// A 64-bit hash of numbers, for telling two runs apart. It is not for security.
///
/// It takes values and never memory, so word size and byte order do not matter. Hash a list's
/// length before its items, or two lists side by side could trade items unnoticed.
#[derive(Clone, Debug, Default)]
pub struct StateHasher {
    state: u64,
}

impl StateHasher {
    /// A hash of nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an unsigned number or a `bool`.
    #[inline]
    pub fn unsigned(&mut self, value: impl Into<u64>) {
        // Each step is one-to-one, so a single changed value always changes the hash.
        let mixed = (self.state ^ value.into()).wrapping_add(GOLDEN_RATIO);
        self.state = mixed.wrapping_mul(0xd134_2543_de82_ef95).rotate_left(29);
    }

    /// Adds a signed number.
    #[inline]
    pub fn signed(&mut self, value: impl Into<i64>) {
        self.unsigned(value.into().cast_unsigned());
    }

    /// Adds a float. Both zeros count as one value, and so do all NaNs.
    #[inline]
    pub fn float(&mut self, value: impl Into<f64>) {
        let value: f64 = value.into();
        self.unsigned(if value.is_nan() { u64::MAX } else { (value + 0.0).to_bits() });
    }

    /// Adds the parts of a vector, or any floats whose count is fixed.
    #[inline]
    pub fn floats(&mut self, values: &[f32]) {
        for &value in values {
            self.float(value);
        }
    }

    /// Adds bytes and their count.
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.unsigned(bytes.len() as u64);
        let (words, rest) = bytes.as_chunks::<8>();
        for &word in words {
            self.unsigned(u64::from_le_bytes(word));
        }
        for &byte in rest {
            self.unsigned(byte);
        }
    }

    /// Adds a generator's position in its sequence.
    pub fn rng(&mut self, rng: &Rng) {
        let mut ahead = rng.clone();
        self.unsigned(ahead.next_u64());
        self.unsigned(ahead.next_u64());
    }

    /// The hash of all that was added.
    pub fn finish(&self) -> u64 {
        scramble(self.state)
    }
}
