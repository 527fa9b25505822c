//! A screen of character cells.
//!
//! A cell that is wrong runs up a debt: how wrong it looks, for every frame that it stays so. When
//! a frame has more changes than there is room for, the largest debts are paid first. So what
//! moves keeps moving, and faint changes follow a little later.

use std::cmp::Reverse;

use raster::{Frame, Rect};

use super::cell_style::{Cell, CellMaker};
use super::interface::Screen;
use super::palette::{CellColour, push_colour};
use super::sequences::{push_move, push_number};
use crate::medium::CellStyle;

/// Bytes a second above which faint changes wait, however fast the link.
const SOFT_BYTE_RATE: usize = 200_000;
const MOST_DEBT: usize = 1023;

pub(super) struct Cells {
    maker: CellMaker,
    columns: usize,
    wanted: Vec<Cell>,
    shown: Vec<Cell>,
    debts: Vec<u16>,
    /// The rows in which a cell may be wrong.
    unsettled: Vec<bool>,
    /// The pixels under the last frame's text.
    labelled: Vec<Rect>,
    is_new: bool,
    /// Whether the last frame differed from the one before.
    is_moving: bool,
    soft_room: usize,
    /// The debt from which a cell no longer counts as faintly wrong.
    visible_debt: u16,
    /// What a cell has cost of late.
    cell_bytes: usize,
    /// Where the last frame ran out of room.
    first_row: usize,
}

impl Cells {
    pub(super) fn new(style: CellStyle, [width, height]: [u32; 2], fps: u32) -> Self {
        let (columns, rows) = (width as usize, height as usize / 2);
        Self {
            maker: CellMaker::new(style),
            columns,
            wanted: vec![Cell::UNKNOWN; columns * rows],
            shown: vec![Cell::UNKNOWN; columns * rows],
            debts: vec![0; columns * rows],
            unsettled: vec![true; rows],
            labelled: Vec::new(),
            is_new: true,
            is_moving: true,
            soft_room: SOFT_BYTE_RATE / fps as usize,
            // In a small window a cell is much of the picture, and all of them cost little.
            visible_debt: (columns * rows / 300).clamp(6, 32) as u16,
            cell_bytes: 30,
            first_row: 0,
        }
    }

    fn take_pixels(&mut self, frame: &Frame, area: Rect) {
        for row in area.rows().start / 2..area.rows().end.div_ceil(2) {
            let [upper, lower] =
                [0, 1].map(|half| &frame.image.row(row * 2 + half)[area.columns()]);
            let cells = &mut self.wanted[row * self.columns..][area.columns()];
            self.unsettled[row] = true;
            self.is_moving |= self.maker.picture(upper, lower, cells);
        }
    }

    fn take_labels(&mut self, frame: &Frame) {
        for label in &frame.labels.shown {
            let length = label.text.chars().count() as u32;
            let area = Rect::new(label.column, label.row.saturating_mul(2), length, 2)
                .intersect(frame.image.bounds());
            if area.is_empty() {
                continue;
            }
            let row = label.row as usize;
            let visible = label.text.chars().skip(area.left.abs_diff(label.column) as usize);
            for (column, character) in area.columns().zip(visible) {
                let behind = [0, 1].map(|half| frame.image.row(row * 2 + half)[column]);
                self.wanted[row * self.columns + column] =
                    self.maker.text(character, label.colour, behind);
            }
            self.unsettled[row] = true;
            self.labelled.push(area);
        }
    }

    /// Adds this frame's debts, and gives the least that is to be paid now, with how many of that
    /// very size there is room for.
    fn add_debts(&mut self, room: usize) -> (u16, usize) {
        let mut counts = [0_u32; MOST_DEBT + 1];
        for (row, unsettled) in self.unsettled.iter_mut().enumerate().filter(|row| *row.1) {
            let cells = row * self.columns..(row + 1) * self.columns;
            let pairs = self.wanted[cells.clone()].iter().zip(&self.shown[cells.clone()]);
            *unsettled = false;
            for ((wanted, shown), debt) in pairs.zip(&mut self.debts[cells]) {
                if wanted == shown {
                    *debt = 0;
                } else {
                    *debt = debt.saturating_add(wanted.difference(shown)).min(MOST_DEBT as u16);
                    counts[usize::from(*debt)] += 1;
                    *unsettled = true;
                }
            }
        }
        let least_that_fits = |room: usize| {
            let mut cells = room.div_ceil(self.cell_bytes);
            for debt in (1..=MOST_DEBT).rev() {
                match cells.checked_sub(counts[debt] as usize) {
                    Some(left) => cells = left,
                    None => return (debt as u16, cells),
                }
            }
            (1, usize::MAX)
        };
        let soft = least_that_fits(if self.is_moving { self.soft_room } else { room });
        let soft = if soft.0 < self.visible_debt { soft } else { (self.visible_debt, usize::MAX) };
        std::cmp::max_by_key(least_that_fits(room), soft, |&(debt, cells)| (debt, Reverse(cells)))
    }
}

impl Screen for Cells {
    fn take(&mut self, frame: &Frame) {
        self.is_moving = false;
        if std::mem::take(&mut self.is_new) | self.maker.adapt(&frame.image) {
            self.take_pixels(frame, frame.image.bounds());
        } else {
            frame.damage.rects().for_each(|area| self.take_pixels(frame, area));
        }
        // Text is taken off and put back at every frame, which is no movement.
        let is_moving = self.is_moving;
        while let Some(area) = self.labelled.pop() {
            self.take_pixels(frame, area);
        }
        self.take_labels(frame);
        self.is_moving = is_moving;
    }

    fn write(&mut self, room: usize, out: &mut Vec<u8>) {
        let (least_debt, mut spare_cells) = self.add_debts(room);
        let (start, mut sent) = (out.len(), 0);
        let mut pen = Pen::default();
        let rows = self.unsettled.len();
        'rows: for row in (self.first_row..rows).chain(0..self.first_row) {
            if !self.unsettled[row] {
                continue;
            }
            let mut owes = false;
            let cells = row * self.columns..(row + 1) * self.columns;
            for (column, index) in cells.enumerate() {
                let debt = self.debts[index];
                if debt < least_debt || debt == least_debt && spare_cells == 0 {
                    owes |= debt > 0;
                    continue;
                }
                if debt == least_debt {
                    spare_cells -= 1;
                    self.first_row = if spare_cells == 0 { row } else { self.first_row };
                }
                if out.len() - start >= room {
                    self.first_row = row;
                    break 'rows;
                }
                pen.write(self.wanted[index], [column, row], &self.maker, out);
                (self.shown[index], self.debts[index]) = (self.wanted[index], 0);
                sent += 1;
            }
            self.unsettled[row] = owes;
        }
        if sent >= 20 {
            self.cell_bytes = (out.len() - start).div_ceil(sent);
        }
    }

    fn is_settled(&self) -> bool {
        !self.unsettled.contains(&true)
    }

    fn forget(&mut self) {
        self.shown.fill(Cell::UNKNOWN);
        self.unsettled.fill(true);
        self.first_row = 0;
    }

    fn erase_sequence(&self) -> String {
        String::new()
    }
}

/// The terminal's cursor and colours, as far as this frame has set them.
#[derive(Default)]
struct Pen {
    place: Option<[usize; 2]>,
    foreground: Option<CellColour>,
    background: Option<CellColour>,
}

impl Pen {
    fn write(
        &mut self,
        cell: Cell,
        [column, row]: [usize; 2],
        maker: &CellMaker,
        out: &mut Vec<u8>,
    ) {
        match self.place.replace([column + 1, row]) {
            Some(place) if place == [column, row] => {}
            Some([from, same_row]) if same_row == row => {
                out.extend_from_slice(b"\x1b[");
                if column - from > 1 {
                    push_number(out, column - from);
                }
                out.push(b'C');
            }
            _ => push_move(out, [column, row]),
        }
        if let Some(depth) = maker.depth() {
            let new_foreground = cell.glyph != ' '
                && self.foreground.replace(cell.foreground) != Some(cell.foreground);
            let new_background = self.background.replace(cell.background) != Some(cell.background);
            if new_foreground || new_background {
                out.extend_from_slice(b"\x1b[");
                if new_foreground {
                    push_colour(depth, cell.foreground, false, out);
                    out.push(if new_background { b';' } else { b'm' });
                }
                if new_background {
                    push_colour(depth, cell.background, true, out);
                    out.push(b'm');
                }
            }
        }
        let mut bytes = [0; 4];
        let length = out.len() + cell.glyph.encode_utf8(&mut bytes).len();
        out.extend_from_slice(&bytes);
        out.truncate(length);
    }
}
