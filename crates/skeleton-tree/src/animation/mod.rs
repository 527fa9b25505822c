//! Several figures, in colour, through up to a thousand frames.

mod checks;
mod parts;
mod stored;
mod timing;
mod whole;

pub use parts::{Actor, Easing, Keyframe, Spin, Stroke};
pub use whole::Animation;
