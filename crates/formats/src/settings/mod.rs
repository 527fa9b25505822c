//! The settings file, and settings as they are typed anywhere.

mod edit;
mod group;
mod mend;
mod number;
mod read;
mod value;

pub use edit::{Change, apply, differences};
pub use mend::document;
pub use number::{doubt, parse_seed};
pub(crate) use read::read_values;
pub use read::{LIMIT, VERSION, parse};
pub use value::{Paths, is_path, set};
