//! Gives the module a quicker minimum and maximum of floats.
//!
//! `fearless_simd` leaves open what its `min` and `max` make of a NaN or a negative zero, and CPUs
//! differ there, so none of our results depends on it. On wasm32 it picks the instructions that do
//! define it, and x86 needs some ten of its own for each. The "pseudo" ones need one.

use anyhow::Result;
use wasmparser::{Operator, Parser, Payload};

/// The second of the three bytes of `f32x4.pmin` and `f32x4.pmax`. The others stay as they are.
const PSEUDO_MIN: u8 = 0xea;
const PSEUDO_MAX: u8 = 0xeb;

pub(super) fn quicken(module: &[u8]) -> Result<Vec<u8>> {
    let mut quicker = module.to_vec();
    for payload in Parser::new(0).parse_all(module) {
        let Payload::CodeSectionEntry(body) = payload? else { continue };
        for found in body.get_operators_reader()?.into_iter_with_offsets() {
            match found? {
                (Operator::F32x4Min, at) => quicker[at as usize + 1] = PSEUDO_MIN,
                (Operator::F32x4Max, at) => quicker[at as usize + 1] = PSEUDO_MAX,
                _ => {}
            }
        }
    }
    Ok(quicker)
}

#[test]
fn instructions_change_and_a_constant_with_the_same_bytes_does_not() {
    let module = |min: u8, max: u8| {
        // No locals, `f32.const`, the two instructions and `end`.
        let body = [0, 0x43, 0xfd, 0xe8, 1, 0, 0xfd, min, 1, 0xfd, max, 1, 0x0b];
        let sections = [1, 4, 1, 0x60, 0, 0, 3, 2, 1, 0, 10, 15, 1, 13];
        [&b"\0asm\x01\0\0\0"[..], &sections, &body].concat()
    };
    assert_eq!(quicken(&module(0xe8, 0xe9)).unwrap(), module(0xea, 0xeb));
}
