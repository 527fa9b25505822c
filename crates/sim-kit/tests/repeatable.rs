//! The generator and the hash, held to published algorithms worked out the slow way.

use sim_kit::{Rng, StateHasher};

fn splitmix(value: u64) -> u64 {
    let z = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

/// PCG-XSH-RR with 64 bits of state.
fn pcg32(seed: u64, stream: u64) -> impl FnMut() -> u32 {
    let increment = stream << 1 | 1;
    let advance = move |s: u64| s.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(increment);
    let mut state = advance(seed.wrapping_add(increment));
    move || {
        let old = state;
        state = advance(old);
        ((((old >> 18) ^ old) >> 27) as u32).rotate_right((old >> 59) as u32)
    }
}

#[test]
fn numbers_are_pinned_to_pcg32() {
    assert_eq!(splitmix(0), 0xe220_a839_7b1d_cdaf, "SplitMix64's published first output");
    assert_eq!(pcg32(42, 54)(), 0xa15c_02b7, "PCG32's published first output");
    for (seed, stream) in [(0, 0), (7, 3), (u64::MAX, 1)] {
        let mut model = pcg32(splitmix(seed ^ splitmix(stream)), stream);
        let mut rng = Rng::new(seed, stream);
        for bound in [0, 1, 10, u32::MAX] {
            assert_eq!(rng.next_u32(), model());
            assert_eq!(f64::from(rng.unit()), f64::from(model() >> 8) / 16_777_216.0);
            let wide = u128::from(model()) + (u128::from(model()) << 32);
            assert_eq!(u128::from(rng.below(bound)), wide * u128::from(bound) / (1 << 64));
        }
    }
}

fn hash(add: impl FnOnce(&mut StateHasher)) -> u64 {
    let mut hasher = StateHasher::new();
    add(&mut hasher);
    hasher.finish()
}

#[test]
fn there_is_one_zero_and_one_nan() {
    assert_eq!(hash(|h| h.float(0.0)), hash(|h| h.float(-0.0)));
    assert_eq!(hash(|h| h.float(f32::NAN)), hash(|h| h.float(-f32::NAN)));
    assert_ne!(hash(|h| h.float(1.0)), hash(|h| h.float(-1.0)));
}

#[test]
fn order_count_and_generator_position_all_matter() {
    assert_ne!(hash(|h| h.floats(&[1.0, 2.0])), hash(|h| h.floats(&[2.0, 1.0])));
    assert_ne!(hash(|h| h.floats(&[0.0])), hash(|h| h.floats(&[0.0, 0.0])));
    assert_ne!(hash(|h| h.bytes(&[0; 8])), hash(|h| h.bytes(&[0; 9])));
    let mut rng = Rng::new(1, 0);
    let before = hash(|h| h.rng(&rng));
    rng.next_u32();
    assert_ne!(hash(|h| h.rng(&rng)), before);
}
