pub use climber_ik::{RouteHold, Shape};

use super::nowhere::{Nowhere, unavailable};
use crate::Error;

/// Where climbing routes come from.
pub trait Routes {
    /// The holds in a CSV file.
    fn route(&mut self, path: &str) -> Result<Vec<RouteHold>, Error> {
        Err(unavailable(path))
    }
}

impl Routes for Nowhere {}
