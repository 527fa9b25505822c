//! Climbing routes, from CSV files.

use std::path::Path;

use formats::routes;
use stage::outside::{Outside, RouteHold, Routes};

use super::Machine;
use crate::{Error, files};

impl Routes for Machine {
    fn route(&mut self, path: &str) -> Result<Vec<RouteHold>, Error> {
        let route = routes::parse(path, &files::read_text(Path::new(path), routes::LIMIT)?)?;
        self.depend_on(Path::new(path));
        if !route.ignored.is_empty() {
            let cause =
                format!("only x, y and kind are read, and not {}", route.ignored.join(", "));
            self.warn(Error::input(cause).at(path));
        }
        Ok(route.holds)
    }
}
