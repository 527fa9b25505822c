//! Maths that gives the same bits on every platform. Angles are in radians.
//!
//! `f32::sin` and its kin call the system's library, and systems disagree in the last digit.

macro_rules! portable {
    ($($(#[$doc:meta])* $name:ident($($argument:ident),+) -> $result:ty = $libm:ident;)+) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name($($argument: f32),+) -> $result {
            libm::$libm($($argument),+)
        }
    )+};
}

portable! {
    /// The sine.
    sin(angle) -> f32 = sinf;
    /// The cosine.
    cos(angle) -> f32 = cosf;
    /// The sine and the cosine.
    sin_cos(angle) -> (f32, f32) = sincosf;
    /// The angle of the point `(x, y)`, from -π to π.
    atan2(y, x) -> f32 = atan2f;
    /// e to the power `x`.
    exp(x) -> f32 = expf;
    /// The natural logarithm.
    ln(x) -> f32 = logf;
    /// `base` to the power `exponent`.
    pow(base, exponent) -> f32 = powf;
    /// The square root.
    sqrt(x) -> f32 = sqrtf;
    /// The nearest whole number at or below `x`.
    floor(x) -> f32 = floorf;
    /// The nearest whole number, halves away from zero.
    round(x) -> f32 = roundf;
}

/// The point a fraction `t` of the way from `from` to `to`.
#[inline]
pub fn lerp(from: f32, to: f32, t: f32) -> f32 {
    from + (to - from) * t
}

/// An S-curve from 0 to 1 that starts and ends at rest. `t` is clamped to that range.
#[inline]
pub fn ease(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
