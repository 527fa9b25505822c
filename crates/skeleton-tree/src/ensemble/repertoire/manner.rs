//! What a style is. A move is a bar of four keys or eight, from its first beat on. One of two keys
//! is danced twice.

use crate::ensemble::key::Key;

pub(in crate::ensemble) type Move = &'static [Key];

pub(in crate::ensemble) struct Manner {
    /// The share of the time between two keys that it takes to get there.
    pub(in crate::ensemble) glide: f32,
    /// How far joints swing on past a key: from 0, with none, to 1.
    pub(in crate::ensemble) looseness: f32,
    /// How far the hips sink on each beat.
    pub(in crate::ensemble) bounce: f32,
    /// How far toes and knees point outwards, in degrees.
    pub(in crate::ensemble) turnout: f32,
    /// For waiting, and for quiet passages.
    pub(in crate::ensemble) groove: Move,
    pub(in crate::ensemble) walk: Move,
    pub(in crate::ensemble) moves: &'static [Move],
    /// For solos, drops and the ends of phrases.
    pub(in crate::ensemble) showpieces: &'static [Move],
    /// A pose to hold.
    pub(in crate::ensemble) freeze: Key,
}

/// Some keys, and then the same to the other side.
macro_rules! both_ways {
    ($($key:expr),+) => { &[$($key,)+ $($key.mirrored()),+] };
}
pub(super) use both_ways;
