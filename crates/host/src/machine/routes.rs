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
        route.warning().into_iter().for_each(|warning| self.warn(warning.at(path)));
        Ok(route.holds)
    }
}
