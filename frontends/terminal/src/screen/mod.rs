//! Turns frames into what a terminal must be sent, given what it already shows.

mod cells;
mod draft;
mod exposure;
mod interface;
mod kitty;
mod look;
mod palette;
mod sequences;
mod sixel;
#[cfg(test)]
mod tests;
mod tiles;

pub(crate) use interface::Screen;

use crate::medium::Medium;
use crate::plan::Plan;

pub(crate) fn new(plan: &Plan, fps: u32) -> Box<dyn Screen> {
    match plan.medium {
        Medium::Cells(look) => Box::new(cells::Cells::new(look, plan.frame, fps)),
        Medium::Pixels(protocol) => Box::new(tiles::Tiles::new(protocol, plan, fps)),
    }
}
