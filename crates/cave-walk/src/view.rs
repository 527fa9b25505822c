use serde::{Deserialize, Serialize};

/// A viewpoint, fixed relative to the point 1.5 m above the hero's feet. Best comes first.
///
/// The [calm](crate::Transition::Calm) camera stands further off, and only near these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum View {
    /// 3.3 m behind, raised by 0.2 radians.
    Back,
    /// 3 m ahead, raised by 0.08 radians.
    Front,
    /// 2.6 m to his left, raised by 0.1 radians.
    Left,
    /// 2.6 m to his right, raised by 0.1 radians.
    Right,
    /// 2.4 m above, raised from behind by 1.3 radians.
    Top,
    /// At the point itself, looking ahead.
    Eye,
}
