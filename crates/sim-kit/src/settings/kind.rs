use core::fmt;

/// The values that a setting takes. It displays as a phrase: "a number from 0 to 1".
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Kind {
    /// `true` or `false`; also `on`, `off`, `yes`, `no`, `1` and `0`.
    Flag,
    /// A whole number.
    Whole {
        /// The least allowed.
        min: u32,
        /// The most allowed.
        max: u32,
    },
    /// A number, fractions allowed.
    Number {
        /// The least allowed.
        min: f32,
        /// The most allowed.
        max: f32,
    },
    /// One of these names, in any letter case.
    Choice(&'static [&'static str]),
    /// `#rrggbb` or `#rgb`.
    Colour,
    /// One of these names of built-in content, or else a path.
    #[doc(hidden)]
    Source(&'static [&'static str]),
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Kind::Flag => write!(f, "true or false"),
            Kind::Whole { min, max } => write!(f, "a whole number from {min} to {max}"),
            Kind::Number { min, max } => write!(f, "a number from {min} to {max}"),
            Kind::Choice(names) => write!(f, "one of {}", names.join(", ")),
            Kind::Colour => write!(f, "a colour such as #d94f30"),
            Kind::Source([]) => write!(f, "a path"),
            Kind::Source(names) => write!(f, "a path or one of {}", names.join(", ")),
        }
    }
}
