//! Turns frames into what a terminal must be sent, given what it already shows.

mod cell_style;
mod cells;
mod draft;
mod exposure;
mod interface;
mod kitty;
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
        Medium::Cells(style) => Box::new(cells::Cells::new(style, plan.frame, fps)),
        Medium::Pixels(protocol) => Box::new(tiles::Tiles::new(protocol, plan, fps)),
    }
}
