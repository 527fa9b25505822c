//! A screen of real pixels, sent in tiles of whole character cells.
//!
//! When more moves than the terminal can take at the frame rate, tiles go as drafts, at half the
//! resolution. They are sent again in full once the picture calms down.

use std::ops::Range;

use raster::{Frame, Image, Rect};

use super::interface::Screen;
use super::sequences::push_move;
use super::{kitty, sixel};
use crate::link::FRAME_TIME;
use crate::medium::Protocol;
use crate::plan::Plan;

/// Black margins, and nothing of what was there before.
const CLEAR: &[u8] = b"\x1b[48;5;16m\x1b[2J";

enum Encoder {
    Kitty(kitty::Encoder),
    Sixel(Box<sixel::Encoder>),
}

pub(super) struct Tiles {
    encoder: Encoder,
    /// The last frame.
    picture: Image,
    cell: [u32; 2],
    tile: [u32; 2],
    columns: usize,
    /// How many tiles side by side may go as one image.
    longest_run: usize,
    unsent: Vec<bool>,
    /// The tiles that the terminal has only as drafts.
    drafted: Vec<bool>,
    is_drafting: bool,
    /// What a tile in full has cost of late.
    tile_bytes: usize,
    /// How many frames share the link's room, at the frame rate.
    frames_in_room: f32,
    /// Where the last frame ran out of room.
    first_tile: usize,
    is_new: bool,
    is_cleared: bool,
    tmux_corner: Option<[u32; 2]>,
}

impl Tiles {
    pub(super) fn new(protocol: Protocol, plan: &Plan, fps: u32) -> Self {
        let Plan { frame, cell, tmux_corner, .. } = *plan;
        let at_least = |pixels: u32, axis: usize| pixels.next_multiple_of(cell[axis]);
        // So that a draft is exactly half the size.
        let even =
            |pixels: u32, axis: usize| pixels.next_multiple_of(cell[axis] << (cell[axis] % 2));
        let (encoder, tile, widest) = match protocol {
            Protocol::Kitty => {
                (Encoder::Kitty(kitty::Encoder::default()), [even(80, 0), even(64, 1)], 0)
            }
            Protocol::Sixel { colours, widest } => {
                // Whole bands of six pixels, as well as whole cells.
                let mut heights = (at_least(36, 1)..).step_by(cell[1] as usize);
                let height = heights.find(|height| height % 6 == 0).unwrap_or_default();
                (
                    Encoder::Sixel(Box::new(sixel::Encoder::new(colours))),
                    [even(32, 0), height],
                    widest,
                )
            }
        };
        let [columns, rows] = [0, 1].map(|axis| frame[axis].div_ceil(tile[axis]) as usize);
        Self {
            encoder,
            picture: Image::new(frame[0], frame[1]),
            cell,
            tile,
            columns,
            longest_run: (widest / tile[0]).max(1) as usize,
            unsent: vec![true; columns * rows],
            drafted: vec![false; columns * rows],
            is_drafting: false,
            tile_bytes: 0,
            frames_in_room: (FRAME_TIME.as_secs_f32() * fps as f32).max(1.0),
            first_tile: 0,
            is_new: true,
            is_cleared: false,
            tmux_corner,
        }
    }

    /// Copies an area, and notes the tiles in which it truly differs.
    fn take_pixels(&mut self, image: &Image, area: Rect) {
        let [width, height] = self.tile.map(|side| side as usize);
        let Range { start: left, end: right } = area.columns();
        for y in area.rows() {
            let (new, kept) = (image.row(y), self.picture.row_mut(y));
            for column in left / width..right.div_ceil(width) {
                let span = left.max(column * width)..right.min((column + 1) * width);
                let unsent = &mut self.unsent[y / height * self.columns + column];
                *unsent = *unsent || new[span.clone()] != kept[span];
            }
            kept[left..right].copy_from_slice(&new[left..right]);
        }
    }

    fn area(&self, tiles: &Range<usize>) -> Rect {
        let [width, height] = self.tile;
        let [column, row] = [tiles.start % self.columns, tiles.start / self.columns];
        let [left, top] = [column as u32 * width, row as u32 * height].map(|at| at as i32);
        Rect::new(left, top, tiles.len() as u32 * width, height).intersect(self.picture.bounds())
    }

    /// Decides between drafts and tiles in full, and does not waver at the boundary.
    fn choose_quality(&mut self, room: usize) {
        let bytes = self.unsent.iter().filter(|&&unsent| unsent).count() * self.tile_bytes;
        let share = bytes as f32 * self.frames_in_room / room as f32;
        // The room is the terminal at its best, and drawing needs part of each frame's time too.
        self.is_drafting = share > if self.is_drafting { 0.12 } else { 0.5 };
    }

    /// Sends as many tiles of a run as go in one image.
    fn write_image(&mut self, mut tiles: Range<usize>, draft: bool, out: &mut Vec<u8>) {
        let area = self.area(&tiles);
        let corner = [area.left as u32, area.top as u32];
        let origin = self.tmux_corner.unwrap_or_default();
        let start = out.len();
        push_move(out, [0, 1].map(|axis| (origin[axis] + corner[axis] / self.cell[axis]) as usize));
        match &mut self.encoder {
            Encoder::Kitty(encoder) => {
                let cells = [area.width() / self.cell[0], area.height() / self.cell[1]];
                encoder.write(&self.picture, area, tiles.start, cells, draft, out);
            }
            Encoder::Sixel(encoder) => {
                let width = encoder.write(&self.picture, area, self.tile[0], draft, out);
                tiles.end = tiles.start + width.div_ceil(self.tile[0]) as usize;
            }
        }
        if self.tmux_corner.is_some() {
            // tmux does not know that we move the real cursor, so it is saved and put back.
            let image = [b"\x1b7", &out[start..], b"\x1b8"].concat();
            out.truncate(start);
            out.extend_from_slice(b"\x1b[H");
            out.extend(through_tmux(&image));
        }
        if !draft {
            self.tile_bytes = (7 * self.tile_bytes + (out.len() - start) / tiles.len()) / 8;
        }
        self.drafted[tiles.clone()].fill(draft);
        self.unsent[tiles].fill(false);
    }
}

impl Screen for Tiles {
    fn take(&mut self, frame: &Frame) {
        if std::mem::take(&mut self.is_new) {
            self.take_pixels(&frame.image, frame.image.bounds());
        } else {
            frame.damage.rects().for_each(|area| self.take_pixels(&frame.image, area));
        }
    }

    fn write(&mut self, room: usize, out: &mut Vec<u8>) {
        let end = out.len() + room;
        if !std::mem::replace(&mut self.is_cleared, true) {
            out.extend_from_slice(CLEAR);
        }
        self.choose_quality(room);
        let is_due =
            |this: &Self, tile: usize| this.unsent[tile] || this.drafted[tile] && !this.is_drafting;
        for first in (self.first_tile..self.unsent.len()).chain(0..self.first_tile) {
            if !is_due(self, first) {
                continue;
            }
            if out.len() >= end {
                self.first_tile = first;
                return;
            }
            // A busy picture takes about two bytes a pixel, and a draft a quarter of that.
            let pixels = (self.tile[0] * self.tile[1]) as usize;
            let affordable =
                (end - out.len()) / if self.is_drafting { pixels / 2 } else { pixels * 2 };
            let longest = self.longest_run.min(self.columns - first % self.columns);
            let run =
                (first..first + affordable.clamp(1, longest)).take_while(|&t| is_due(self, t));
            self.write_image(first..first + run.count(), self.is_drafting, out);
        }
        self.first_tile = 0;
    }

    fn is_settled(&self) -> bool {
        !self.unsent.contains(&true) && !self.drafted.contains(&true)
    }

    fn forget(&mut self) {
        self.unsent.fill(true);
        self.is_cleared = false;
    }

    fn erase_sequence(&self) -> String {
        let erase_sequence = match (&self.encoder, self.tmux_corner) {
            (Encoder::Kitty(_), None) => kitty::ERASE_ALL.to_vec(),
            (Encoder::Kitty(_), Some(_)) => through_tmux(kitty::ERASE_ALL),
            (Encoder::Sixel(_), _) => b"\x1b[m\x1b[2J".to_vec(),
        };
        String::from_utf8_lossy(&erase_sequence).into()
    }
}

/// Bytes that tmux is to hand to the real terminal as they are.
fn through_tmux(bytes: &[u8]) -> Vec<u8> {
    let mut wrapped = b"\x1bPtmux;".to_vec();
    for piece in bytes.split_inclusive(|&byte| byte == 0x1b) {
        wrapped.extend_from_slice(piece);
        wrapped.extend(piece.last().filter(|&&byte| byte == 0x1b));
    }
    wrapped.extend_from_slice(b"\x1b\\");
    wrapped
}
