//! Turns frames into what a terminal must be sent, given what it already shows.

mod cells;
mod exposure;
mod kitty;
mod look;
mod palette;
mod sixel;
#[cfg(test)]
mod tests;
mod tiles;

use render::Frame;

pub(crate) use look::Look;
pub(crate) use palette::Depth;
pub(crate) use tiles::Protocol;

use crate::plan::{Medium, Plan};

/// A record of what the terminal shows, and of what it should.
pub(crate) trait Screen {
    /// Takes in what has changed in a frame of the plan's size; the first time, all of it.
    fn take(&mut self, frame: &Frame);

    /// Appends about `room` bytes at most of what the terminal lacks. The rest waits its turn.
    fn write(&mut self, room: usize, out: &mut Vec<u8>);

    /// Whether the terminal has been sent all of the last frame.
    fn is_settled(&self) -> bool;

    /// Stops trusting what the terminal shows.
    fn forget(&mut self);

    /// What takes away anything that text would not write over.
    fn erasure(&self) -> String;
}

pub(crate) fn new(plan: &Plan, fps: u32) -> Box<dyn Screen> {
    match plan.medium {
        Medium::Cells(look) => Box::new(cells::Cells::new(look, plan.frame, fps)),
        Medium::Pixels(protocol) => Box::new(tiles::Tiles::new(protocol, plan, fps)),
    }
}

/// Appends a number in decimal. Numbers are most of what we send, and `write!` is far slower.
#[inline(always)]
fn push_number(out: &mut Vec<u8>, number: usize) {
    let digit = |number: usize| b'0' + (number % 10) as u8;
    match number {
        ..10 => out.push(digit(number)),
        10..100 => out.extend_from_slice(&[digit(number / 10), digit(number)]),
        100..1000 => {
            out.extend_from_slice(&[digit(number / 100), digit(number / 10), digit(number)])
        }
        _ => out.extend_from_slice(number.to_string().as_bytes()),
    }
}

/// Moves the cursor to a column and row, counted from 0.
fn push_move(out: &mut Vec<u8>, [column, row]: [usize; 2]) {
    out.extend_from_slice(b"\x1b[");
    push_number(out, row + 1);
    out.push(b';');
    push_number(out, column + 1);
    out.push(b'H');
}
